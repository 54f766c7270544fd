"""A hint for a child who reads little. It names no cell and no tile: the board shows them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ..engine.challenge import Challenge
from ..engine.reasoning.hints import Hint, Mistake, Stage
from ..engine.rules import broadsides
from ..engine.tiles import Laid
from .advice import Advice, Ghost, points
from .board import Mark, Shot, TileArt


def advice(challenge: Challenge, placement: Sequence[Laid], hint: Hint, stage: Stage) -> Advice:
    if isinstance(hint, Mistake):
        return _take_back(challenge, placement, hint.laid)
    assert hint.place
    pieces = challenge.tileset.pieces(hint.place)
    if stage is Stage.WHERE:
        return Advice([_("Which tile goes here?")], points(pieces))
    shown = Advice([_("This one, turned like this.")], points(pieces), tile=hint.place.tile)
    shown.ghosts = [Ghost("move", TileArt.of(pieces))]
    shown.shots = _shots(challenge, placement, hint.place)
    shown.clues = [Mark.on(*clue) for clue in challenge.clues if clue.cell in pieces]
    return shown


def _take_back(challenge: Challenge, placement: Sequence[Laid], wrong: Laid) -> Advice:
    cells = points(challenge.tileset.pieces(wrong))
    shown = Advice([_("Not like this. Take it back.")], faults=cells, takes_back=True)
    others = [laid for laid in placement if laid != wrong]
    shown.shots = [shot for shot in _shots(challenge, others, wrong) if shot.hits]
    return shown


def _shots(challenge: Challenge, others: Sequence[Laid], laid: Laid) -> list[Shot]:
    """Those that this tile's ships fire or take."""
    tileset = challenge.tileset
    own = tileset.pieces(laid)
    fired = broadsides(tileset, tileset.pieces(*challenge.islands, *others, laid))
    return [Shot.of(one) for one in fired if one.ship in own or (one.hits and one.end in own)]
