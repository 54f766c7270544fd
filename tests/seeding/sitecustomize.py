"""Seeds the site's chance during a test, in the test's process and in all that it starts.

Python imports a module of this name as it starts, and the tests put this folder on PYTHONPATH.
The seeds come from a file that all those processes share. It begins with the test's name and grows
with each seed, so no two are alike, and none depends on the tests that ran before.
Keys, tokens and codes come from `secrets`, and stay random.
"""

import os
import sys
from functools import wraps
from pathlib import Path
from random import Random, SystemRandom

SEED_FILE = "CROSSFIRE_TEST_SEEDS"
PACKAGES = {"cardgame", "crossfire_site", "puzzles"}

# A worker of pytest-xdist imports this module twice, under two names.
_plain_init = getattr(Random.__init__, "__wrapped__", Random.__init__)


def install(seed_file):
    """In this process, and in those that it starts."""
    os.environ[SEED_FILE] = str(seed_file)
    folders = [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    Random.__init__ = _seeded_init


def start_test(name):
    Path(os.environ[SEED_FILE]).write_text(name)


def _next_seed():
    with Path(os.environ[SEED_FILE]).open("a+b", buffering=0) as file:
        file.write(b".")
        length = file.tell()
        file.seek(0)
        return file.read(length)


@wraps(_plain_init)
def _seeded_init(self, seed=None):
    caller = sys._getframe(1).f_globals.get("__name__", "")
    if seed is not None or caller.partition(".")[0] not in PACKAGES:
        _plain_init(self, seed)
    elif isinstance(self, SystemRandom):
        # It has no state to seed, and outlives the test, so each draw takes a seed of its own.
        _plain_init(self)
        self.random = lambda: Random(_next_seed()).random()
        self.getrandbits = lambda count: Random(_next_seed()).getrandbits(count)
    else:
        _plain_init(self, _next_seed())


if __name__ == "sitecustomize":
    Random.__init__ = _seeded_init
