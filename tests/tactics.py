"""Playing the shipped tactics through the site, whichever positions they are."""

from cardgame.engine.foresight import whole_turns
from cardgame.engine.tactics import leading_ways, ways
from cardgame.tactics.catalogue import shipped


def url(number):
    return f"/cards/tactics/{number}/"


def whole_turn(number, steps):
    """The steps, and `end` if they leave the turn open."""
    is_over = shipped()[number - 1].after(steps).is_over
    return list(steps) if is_over else [*steps, "end"]


def right_turn(number):
    return whole_turn(number, shipped()[number - 1].solution)


def wrong_turn(number):
    """Markers after which the lead is out of reach, and then `end`."""
    tactic = shipped()[number - 1]
    for way in ways(tactic.record.replay()):
        is_open = way.after.table.turn_markers
        if is_open and not way.steps[0].card and not any(leading_ways(way.after)):
            return [*map(str, way.steps), "end"]
    raise AssertionError(f"No marker spoils tactic {number}")


def first_of(kind):
    return next(tactic for tactic in shipped() if tactic.kind == kind)


def refuted_turn(tactic):
    """A wrong turn that takes the opponent a reply to show up."""
    for way in whole_turns(tactic.record.replay(), without=["scout"]):
        verdict = tactic.judge(way.steps)
        if verdict.reply and not verdict.is_right:
            return list(map(str, way.steps))
    raise AssertionError(f"Tactic {tactic.number} has no such turn")


def play(client, number, steps):
    for step in steps:
        answer = client.post(url(number) + "step/", {"step": step})
        assert answer.status_code == 302, step


def visit(client):
    """Leave a tactic in each state, and return the addresses to look at."""
    play(client, 1, right_turn(1))
    play(client, 2, wrong_turn(2))
    hinted = client.post(url(60) + "hint/", {"hint": "ship"}).url
    shown = client.post(url(120) + "solution/").url
    hold = first_of("hold")
    play(client, hold.number, refuted_turn(hold))
    return ["/cards/tactics/", url(1), url(2), url(3), hinted, shown, url(hold.number)]
