"""A hint at one of its stages: what it says, and what it draws on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.cells import Cell
from ..engine.challenge import Challenge
from ..engine.hints import Hint, Mistake, Stage, Unexplained
from ..engine.position import Fault, Flaw, Need
from ..engine.rules import broadsides, forbidden_shots
from ..engine.techniques import Deduction, effort_of
from ..engine.tiles import Laid
from .board import Mark, Shot, TileArt
from .reasons import Reasons


class Ghost(NamedTuple):
    kind: str  # "tried", "forced" or "move"
    art: TileArt


@dataclass
class Advice:
    sentences: list[str]
    lit: list[Mark] = field(default_factory=list)
    ghosts: list[Ghost] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    faults: list[Mark] = field(default_factory=list)
    tile: str = ""  # to light up in the tray
    way: int = 0  # which of the ways that fail is drawn, from 1
    ways: int = 0
    detail: int = 0  # which moment of that way's what-if is drawn, from 1
    details: int = 0
    clues: list[Mark] = field(default_factory=list)  # those that a ghost hides
    names: list[Mark] = field(default_factory=list)  # the letters of tiles on the board
    faded: tuple[str, ...] = ()  # laid tiles that the reason leaves aside
    takes_back: bool = False

    @property
    def previous_way(self) -> int:
        return self.way - 1 or self.ways

    @property
    def next_way(self) -> int:
        return self.way % self.ways + 1

    @property
    def next_detail(self) -> int:
        return (self.detail + 1) % (self.details + 1)


class Look(NamedTuple):
    """Which part of a reason the player has asked to see."""

    way: int = 1
    detail: int = 0


def checked(laid: int, wrong: int) -> str:
    """The answer to "right so far?"."""
    if wrong:
        return ngettext(
            "One of your tiles is not as it is in the solution.",
            "%(count)s of your tiles are not as they are in the solution.",
            wrong,
        ) % {"count": wrong}
    return ngettext("Yes: your tile is right.", "Yes: all %(count)s are right.", laid) % {
        "count": laid
    }


def advice(
    challenge: Challenge,
    placement: Sequence[Laid],
    hint: Hint,
    stage: Stage,
    look: Look | None = None,
) -> Advice:
    look = look or Look()
    if isinstance(hint, Mistake):
        others = [laid.tile for laid in placement if laid not in (*hint.others, hint.laid)]
        return _Adviser(challenge, hint.others).on_mistake(hint, stage, others, look.detail)
    adviser = _Adviser(challenge, placement)
    if stage is Stage.MOVE:
        return adviser.on_move(hint.place)
    if isinstance(hint, Unexplained):
        text = _("This board is too hard to explain, but the next hint can show a tile.")
        return Advice([text], adviser.lights(hint.place))
    return adviser.where(hint) if stage is Stage.WHERE else adviser.why(hint, look)


def _marks(cells: Iterable[Cell | None]) -> list[Mark]:
    return [Mark.on(cell, "") for cell in sorted(set(filter(None, cells)))]


class _Adviser:
    def __init__(self, challenge: Challenge, placement: Sequence[Laid]) -> None:
        self.challenge, self.placement = challenge, placement
        self.tileset = challenge.tileset
        self.say = Reasons(challenge, placement)

    def lights(self, *tiles: Laid) -> list[Mark]:
        return _marks(self.tileset.pieces(*tiles))

    def where(self, deduction: Deduction) -> Advice:
        focus = deduction.focus
        ways = deduction.place, *(flaw.laid for flaw in deduction.flaws)
        lit = _marks([focus.cell]) or self.lights(*ways)
        return Advice([self.say.where(focus)], lit, tile=focus.tile)

    def why(self, deduction: Deduction, look: Look) -> Advice:
        result = self.where(deduction)
        result.sentences = [self.say.ways(deduction)]
        if not deduction.flaws:
            result.sentences.append(self.say.no_other_fits(deduction))
            result.tile = deduction.place.tile
            return result
        flaws = sorted(deduction.flaws, key=effort_of)
        result.way, result.ways = min(max(look.way, 1), len(flaws)), len(flaws)
        flaw = flaws[result.way - 1]
        result.lit = _marks([deduction.focus.cell])
        self._haunt(result, "tried", flaw.laid)
        self._explain(result, flaw, _("Tile %(tile)s, as drawn,"), look.detail)
        return result

    def on_move(self, laid: Laid) -> Advice:
        result = Advice([self.say.move(laid)], tile=laid.tile)
        self._haunt(result, "move", laid)
        return result

    def on_mistake(
        self, mistake: Mistake, stage: Stage, also_wrong: list[str], detail: int
    ) -> Advice:
        name = {"tile": mistake.laid.tile}
        result = Advice(
            [], self.lights(mistake.laid), names=[self._name(mistake.laid)], takes_back=True
        )
        if stage is Stage.WHERE:
            result.sentences = [_("Tile %(tile)s is wrong as it lies.") % name]
        elif stage is Stage.MOVE:
            result.sentences = [_("Take tile %(tile)s back, and try it another way.") % name]
        elif clue := mistake.missed_clue:
            result.sentences = [self.say.missed(mistake.laid, clue)]
            result.faults = _marks([clue.cell])
        elif mistake.flaw:
            self._explain(result, mistake.flaw, _("Tile %(tile)s, where it lies,"), detail)
            result.faded = tuple(also_wrong)
            if also_wrong and not result.detail:
                result.sentences.append(_("Leave aside what is faded, which is wrong too."))
        else:
            result.sentences = [
                _("Tile %(tile)s breaks no rule yet, but every way on from it fails.") % name,
                _("Without it, the next hint can show a surer start."),
            ]
        return result

    def _name(self, laid: Laid) -> Mark:
        """On water if the tile has any, where the letter hides nothing."""
        pieces = self.tileset.pieces(laid)
        return Mark.on(min(pieces, key=lambda cell: (pieces[cell].stops_shots, cell)), laid.tile)

    def _haunt(self, result: Advice, kind: str, *tiles: Laid) -> None:
        for laid in tiles:
            pieces = self.tileset.pieces(laid)
            result.ghosts.append(Ghost(kind, TileArt.of(pieces)))
            result.names.append(self._name(laid))
            result.clues += [Mark.on(*clue) for clue in self.challenge.clues if clue.cell in pieces]

    def _explain(self, result: Advice, flaw: Flaw, subject: str, detail: int) -> None:
        """A what-if can be followed through: each forced tile, then each way that then fails."""
        result.details = len(flaw.forced) + len(flaw.ends)
        result.detail = min(detail, result.details)
        if not result.detail:
            result.sentences.append(self.say.flaw(flaw, subject % {"tile": flaw.laid.tile}))
            self._haunt(result, "forced", *flaw.forced)
            self._draw(flaw, result)
            return
        index = result.detail - 1
        supposed = (flaw.laid, *flaw.forced[:index])
        further = _Adviser(self.challenge, [*self.placement, *supposed])
        result.sentences = [self.say.suppose(supposed)]
        self._haunt(result, "forced", *flaw.forced[: index + 1])
        if index < len(flaw.forced):
            focus = flaw.forcing[index]
            text = _(
                "Then tile %(tile)s, as drawn, is the only way to %(aim)s with no plain fault."
            )
            result.sentences.append(
                text % {"tile": flaw.forced[index].tile, "aim": further.say.aim(focus)}
            )
        else:
            assert flaw.unmet
            focus, end = flaw.unmet, flaw.ends[index - len(flaw.forced)]
            count = ngettext(
                "Then there is one way to %(aim)s.",
                "Then there are %(count)s ways to %(aim)s.",
                len(flaw.ends),
            )
            result.sentences.append(
                count % {"count": len(flaw.ends), "aim": further.say.aim(focus)}
            )
            self._haunt(result, "tried", end.laid)
            subject = _("Tile %(tile)s, as drawn,") % {"tile": end.laid.tile}
            result.sentences.append(further.say.flaw(end, subject))
            further._draw(end, result)
        result.lit = _marks([focus.cell])

    def _draw(self, flaw: Flaw, result: Advice) -> None:
        tiles = [*self.placement, flaw.laid, *flaw.forced]
        if flaw.fault is Fault.SHOT:
            shot = forbidden_shots(self.challenge, tiles)[0]
            result.shots, result.faults = [Shot.of(shot)], _marks([shot.end])
        elif flaw.unmet:
            result.faults = _marks([flaw.unmet.cell])
            result.tile = flaw.unmet.tile or result.tile
            if flaw.unmet.need is Need.SHOOTER:  # show where the enemy's shots go instead
                assert flaw.unmet.cell
                sea = self.tileset.pieces(*self.challenge.islands, *tiles)
                side = sea[flaw.unmet.cell].side
                fired = broadsides(self.tileset, sea)
                result.shots = [Shot.of(shot) for shot in fired if sea[shot.ship].side is not side]
