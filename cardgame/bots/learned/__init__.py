"""The learned evaluation, the searches that use it, and its training.

Only this package imports numpy, and the rest of the site imports it at the first call.
"""

import os

# The matrices are small. More threads would only take cores from the site, or from other games.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
