"""Moves Django's clock in a site's processes, and in all that they start.

Python imports a module of this name as it starts. `processes.clock_at` puts it on PYTHONPATH.
"""

import os
from datetime import timedelta
from pathlib import Path
from runpy import run_path

from django.utils import timezone

_shift = timedelta(seconds=float(os.environ["CROSSFIRE_TEST_CLOCK_SHIFT"]))
_true_now = timezone.now
timezone.now = lambda: _true_now() + _shift

# This module hides the one that seeds chance.
run_path(str(Path(__file__).parents[2] / "seeding" / "sitecustomize.py"), run_name=__name__)
