"""The site's own settings and routes, with the bare request that other figures are measured by."""

from crossfire_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
