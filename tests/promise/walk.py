"""One walk through all that the user docs show, as a program would use it.

A release's answers are kept in `tests/data/released/COMMIT.json`, and today's code must give at
least those. To record a release:

1. Add it to `tests/releases.py`.
2. Add legs for what is new in its docs, and list them below with its commit.
3. Run `.venv/bin/python -m tests.promise.record COMMIT`.

If you change a leg that an earlier release walks, record that release again.
"""

from tests.promise.legs import account, armada, box, commands, hosting, puzzle, rooms
from tests.promise.site import new_site

FIRST, SECOND = "179a6ce", "78dcb04"

LEGS = [
    (FIRST, account.first_admin),
    (SECOND, account.held_form),
    (FIRST, commands.answers),
    (SECOND, commands.later_answers),
    (FIRST, commands.imports_and_exports),
    (FIRST, commands.tools),
    (SECOND, commands.later_tools),
    (FIRST, puzzle.pages),
    (SECOND, puzzle.later_pages),
    (FIRST, puzzle.boards),
    (SECOND, puzzle.boards_with_a_pencil),
    (FIRST, armada.pages),
    (SECOND, armada.paper),
    (FIRST, armada.friendly_match),
    (FIRST, armada.offers),
    (SECOND, armada.numbered_offers),
    (FIRST, armada.other_opponents),
    (SECOND, armada.coaching),
    (SECOND, armada.pass_and_play),
    (FIRST, armada.upload),
    (SECOND, armada.tactics),
    (SECOND, box.own_set),
    (SECOND, box.slips),
    (SECOND, box.search),
    (SECOND, box.shared_challenge),
    (SECOND, rooms.homework),
    (SECOND, rooms.people),
    (SECOND, rooms.race),
    (SECOND, rooms.swiss),
    (SECOND, rooms.round_robin),
    (FIRST, account.rated_match_and_deletion),
    (FIRST, account.export),
    (FIRST, hosting.settings),
    (FIRST, hosting.mail),
    (FIRST, hosting.throttles),
    (FIRST, hosting.oversized_body),
    (FIRST, hosting.passwords),
    (FIRST, hosting.backups),
]
"""In order, each after the first release that has it."""


def walk(top, folder, releases):
    """The facts of the checkout at `top`, on the legs of these releases."""
    with new_site(top, folder) as site:
        for release, leg in LEGS:
            if release in releases:
                leg(site)
    return site.facts
