"""The site's own settings, with the empty view that other figures are measured by."""

from crossfire_site.settings import *  # noqa: F403

ASGI_APPLICATION = "tests.benchmarks.asgi.application"
