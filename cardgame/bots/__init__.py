"""Players that choose a step from one seat's View, and from nothing else."""

import os

# The matrices are small. More threads would only take cores from the site, or from other games.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
