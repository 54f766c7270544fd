"""The one judge of advice and reviews. It knows only what the player knew."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ...engine.errors import IllegalStep
from ...engine.steps import Step
from ...engine.view import View
from ..levels import by_network
from ..planning import up_to_a_scout
from .causes import Cause, Kind, Trial
from .lines import Line, closed
from .suspects import Suspect, Suspects
from .threats import threats_of

if TYPE_CHECKING:
    from .weighing import Scales

CLEAR_GAIN = 0.08
"""A note needs this much more expected score, and twice the standard error."""

NEAR_BEST = 0.03
"""A turn this close to the best at first sight is not searched any further."""

ENOUGH_GONE = 0.5
"""A cause holds if taking it away closes this share of the gap."""


class Fault(NamedTuple):
    better: tuple[Step, ...]
    gain: float  # in expected score
    reply: tuple[Step, ...]  # to the played turn, with no hidden card. The better turn foils it.
    cause: Cause
    trial: Trial | None = None  # the one that the cause passed. It is not stored.

    def as_json(self) -> dict[str, Any]:
        steps = {"steps": [*map(str, self.better)], "reply": [*map(str, self.reply)]}
        return {**steps, "gain": self.gain, **self.cause._asdict()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Fault":
        """An earlier release stored only `steps` and `gain`."""
        better, reply = (tuple(map(Step.parse, data.get(key, ()))) for key in ("steps", "reply"))
        kind = Kind(data.get("kind", Kind.POSITION))
        cause = Cause(kind, data.get("column", ""), data.get("card", ""))
        return cls(better, data["gain"], reply, cause)


class Merit(NamedTuple):
    """Of a turn with no fault. The greater of two is the one to praise."""

    is_near_best: bool
    gain: float  # over an ordinary turn


def best_turn(view: View) -> tuple[Step, ...]:
    """The admiral's, always from the same seed. So advice and a later review agree."""
    from ..network.lookahead import finished

    line = by_network.plan_turn(view, Random(0), by_network.ADMIRAL_WORK)
    return closed(view, finished(view, line))


def judge(view: View, played: Sequence[Step], is_last: bool = False) -> Fault | Merit | None:
    """None for a turn that it cannot judge. The match's last turn had no reply."""
    from ..network.lookahead import can_judge, glance
    from .weighing import Scales

    if not all(map(can_judge, played)) or not _can_be_foreseen(view, played):
        return None
    seen = glance(view, played)
    merit = Merit(seen.played >= seen.best - NEAR_BEST, round(seen.played - seen.ordinary, 2))
    if merit.is_near_best:
        return merit
    better = best_turn(view)
    if _as_advised(better) == _as_advised(played):
        return merit._replace(is_near_best=True)
    scales = Scales(view, played, better, seed=1)  # guesses that the search did not see
    if scales.gap < max(CLEAR_GAIN, 2 * scales.error):
        return merit
    return explain(scales, is_last)


def explain(scales: "Scales", is_last: bool = False) -> Fault:
    from .weighing import good_replies

    view, (played, better) = scales.view, scales.turns
    better, gain, whole = tuple(better), round(scales.gap, 2), closed(view, played)
    threats = [] if is_last else threats_of(view, whole, better, good_replies(view, played))
    suspects = Suspects(view, whole, better)
    for cause, bans, reply in threats:
        if scales.share_gone(trial := Trial(bans)) >= ENOUGH_GONE:
            # If a drain or a block is what stops the reply, that is the thing to learn.
            checked = _checked(scales, [suspects.parries()]) or (cause, trial)
            return Fault(better, gain, reply, *checked)
    # A reply that is not the cause is still worth seeing if it takes a column.
    telling = (one.reply for one in threats if one.cause.kind in (Kind.PUSHED, Kind.OVERTAKEN))
    found = _checked(scales, suspects.groups()) or (Cause(Kind.POSITION), None)
    return Fault(better, gain, next(telling, ()), *found)


def _checked(scales: "Scales", groups: Iterable[list[Suspect]]) -> Suspect | None:
    """The best of the first group in which any passes its trial."""
    for group in groups:
        shares = [scales.share_gone(trial) for _, trial in group]
        if shares and max(shares) >= ENOUGH_GONE:
            return group[shares.index(max(shares))]
    return None


def _can_be_foreseen(view: View, played: Sequence[Step]) -> bool:
    """Not if it builds or pays with a card that it has just scouted."""
    try:
        Line.of(view, played)
    except IllegalStep:
        return False
    seen = {*view.hand, *view.table.discard}
    return all(card in seen for step in played for card in (step.card, *step.payment) if card)


def _as_advised(steps: Sequence[Step]) -> list[Step]:
    return [step.in_order for step in up_to_a_scout(steps) if step.verb != "end"]
