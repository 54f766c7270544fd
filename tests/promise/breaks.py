"""The promises that were broken on purpose. CHANGELOG.md tells users of each."""

DELIBERATE = {
    "manage.py fit_forecast --games 2000": "It fitted only the old bots, which are gone.",
    "manage.py arena old_admiral old_captain": "The bots of the ladder are the yardsticks now.",
    "manage.py solve - --json (UTF-16 on a pipe)": (
        "A pipe is UTF-8. Its lines are answered as they come, which is too soon to tell another."
    ),
    "POST /puzzles/<>/lay/ with tile (an oversized body)": (
        "It gets 413, which says what is wrong, where some routes gave 400."
    ),
}
"""By the question whose answer is no longer promised, the reason."""

LOST_FACTS = {
    "GET /rooms/<>/room.json (homework in play): .players[].rank is a number": (
        "In homework, a pupil sees their own results alone. A rank would tell of the others'."
    ),
    "GET /rooms/<>/room.json (homework in play): .players[].seconds is null": (
        "That was another pupil's line."
    ),
}
"""Where only a part of an answer is no longer promised."""
