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
    name: Mark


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
    takes_back: bool = False

    @property
    def previous_way(self) -> int:
        return self.way - 1 or self.ways

    @property
    def next_way(self) -> int:
        return self.way % self.ways + 1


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
    challenge: Challenge, placement: Sequence[Laid], hint: Hint, stage: Stage, way: int = 1
) -> Advice:
    if isinstance(hint, Mistake):
        return _Adviser(challenge, hint.others).on_mistake(hint, stage)
    adviser = _Adviser(challenge, placement)
    if stage is Stage.MOVE:
        return adviser.on_move(hint.place)
    if isinstance(hint, Unexplained):
        text = _("This board is too hard to explain, but the next hint can show a tile.")
        return Advice([text], adviser.lights(hint.place))
    return adviser.where(hint) if stage is Stage.WHERE else adviser.why(hint, way)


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

    def why(self, deduction: Deduction, way: int) -> Advice:
        result = self.where(deduction)
        result.sentences = [self.say.ways(deduction)]
        if not deduction.flaws:
            result.sentences.append(self.say.no_other_fits())
            return result
        flaws = sorted(deduction.flaws, key=effort_of, reverse=True)  # the hardest to see first
        result.way, result.ways = min(max(way, 1), len(flaws)), len(flaws)
        flaw = flaws[result.way - 1]
        subject = _("Tile %(tile)s, as drawn,") % {"tile": flaw.laid.tile}
        result.sentences += [self.say.flaw(flaw, subject), self.say.rest(deduction)]
        result.lit = _marks([deduction.focus.cell])
        result.ghosts.append(self._ghost(flaw.laid, "tried"))
        self._draw(flaw, result)
        return result

    def on_move(self, laid: Laid) -> Advice:
        return Advice([self.say.move(laid)], ghosts=[self._ghost(laid, "move")], tile=laid.tile)

    def on_mistake(self, mistake: Mistake, stage: Stage) -> Advice:
        name = {"tile": mistake.laid.tile}
        result = Advice([], self.lights(mistake.laid), takes_back=True)
        if stage is Stage.WHERE:
            result.sentences = [_("Tile %(tile)s is wrong as it lies.") % name]
        elif stage is Stage.MOVE:
            result.sentences = [_("Take tile %(tile)s back, and try it another way.") % name]
        elif clue := mistake.missed_clue:
            result.sentences = [self.say.missed(mistake.laid, clue)]
            result.faults = _marks([clue.cell])
        elif mistake.flaw:
            subject = _("Tile %(tile)s, if it stayed,") % name
            result.sentences = [self.say.flaw(mistake.flaw, subject)]
            self._draw(mistake.flaw, result)
        else:
            result.sentences = [
                _("Tile %(tile)s breaks no rule yet, but every way on from it fails.") % name,
                _("Without it, the next hint can show a surer start."),
            ]
        return result

    def _ghost(self, laid: Laid, kind: str) -> Ghost:
        pieces = self.tileset.pieces(laid)
        return Ghost(kind, TileArt.of(pieces), Mark.on(min(pieces), laid.tile))

    def _draw(self, flaw: Flaw, result: Advice) -> None:
        tiles = [*self.placement, flaw.laid, *flaw.forced]
        result.ghosts += [self._ghost(laid, "forced") for laid in flaw.forced]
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
