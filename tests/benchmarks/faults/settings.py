"""With a quick password hash, so that a deletion can be timed to meet the end of its match."""

from tests.benchmarks.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
