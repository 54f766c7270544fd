"""Records what a release answers: `python -m tests.promise.record COMMIT`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.promise.walk import walk
from tests.releases import RELEASES, checkout
from tests.support import DATA

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    commit, commits = sys.argv[1], list(RELEASES)
    with TemporaryDirectory() as folder:
        facts = walk(checkout(commit), Path(folder), commits[: commits.index(commit) + 1])
    (DATA / "released" / f"{commit}.json").write_text(facts.as_json())
