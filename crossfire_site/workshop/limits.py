"""How much one person stores, and how long the site works for them. The pages state each."""

from datetime import timedelta

MAX_SETS = 10
MAX_CHALLENGES = 500
MAX_WANTED = 30
"""How many challenges one search may be asked for."""

QUICK_SECONDS = 1.0
"""For work that a page waits for. What needs more goes on as a search."""
SEARCH_SECONDS = 60
"""Of a search's own turns."""
MAX_WAIT = timedelta(minutes=15)
"""After this a search ends, however few turns it has had."""

IDLE_BOX = timedelta(days=400)
"""A guest's box is kept this long after they last opened it, as is their browser's cookie."""
