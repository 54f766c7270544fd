"""No past daily changes, even one that nobody has opened."""

from datetime import date, timedelta
from hashlib import sha256

from puzzles import builtin
from puzzles.selectors.dailies import FIRST_DAY
from puzzles.services import fresh
from tests.support import vectors

LAST_DAY = date(2027, 1, 31)


def test_the_file_is_unchanged_and_has_every_day():
    assert sha256(builtin.FIXED_DAILIES.read_bytes()).hexdigest()[:16] == "7b9363b94cfc0a40"
    days = {data["day"] for data in builtin.read_lines(builtin.FIXED_DAILIES)}
    span = range((LAST_DAY - FIRST_DAY).days + 1)
    assert days == {str(FIRST_DAY + timedelta(count)) for count in span}


def test_a_day_is_served_as_the_release_served_it(site, client, set_time):
    set_time("2027-02-01T12:00")
    for day, served in vectors("released/dailies"):
        assert client.get(f"/puzzles/daily/{day}/challenge.json").json() == served


def test_two_days_that_drew_one_board_do_not_share_it(site):
    first_days = {}
    for data in builtin.read_lines(builtin.FIXED_DAILIES):
        board = str([data[key] for key in ("mode", "islands", "clues")])
        other = first_days.setdefault(board, data["day"])
        if other != data["day"]:
            break
    one, another = (fresh.daily(day=date.fromisoformat(day)) for day in (other, data["day"]))
    assert one.fingerprint != another.fingerprint
