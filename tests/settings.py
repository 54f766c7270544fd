"""The site's settings, with a throwaway data folder, seeded chance and quick password hashing."""
# ruff: noqa: E402

import atexit
import gc
import os
import shutil
import tempfile
from pathlib import Path

from tests import prepared
from tests.seeding import sitecustomize as seeding

gc.set_threshold(50_000)  # at the usual 700, collecting takes a tenth of a test's time

os.environ["CROSSFIRE_DATA"] = tempfile.mkdtemp(prefix="crossfire-tests-")
atexit.register(shutil.rmtree, os.environ["CROSSFIRE_DATA"], ignore_errors=True)
os.environ.setdefault(prepared.FOLDER, os.environ["CROSSFIRE_DATA"])
seeding.install(os.environ["CROSSFIRE_DATA"] + "/seeds")

# PDFs see only one font, whatever else the machine has. Servers inherit that.
(_pdf_fonts := Path(os.environ["CROSSFIRE_DATA"], "pdf-fonts")).mkdir()
os.environ["RL_TTFSearchPath"] = str(_pdf_fonts)  # noqa: SIM112
for _font in Path("/usr/share/fonts").rglob("DejaVuSans-Bold.ttf"):
    shutil.copy(_font, _pdf_fonts)

from crossfire_site.settings import *  # noqa: F403
from crossfire_site.settings import DATA_DIR, DATABASES, MIDDLEWARE

# It needs an event loop of its own, and Playwright holds this thread's. Real servers keep it.
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and the browser tests' server share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
