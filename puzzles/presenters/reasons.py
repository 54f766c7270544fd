"""The reasoning of `engine.techniques`, in short sentences about the board at hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ..engine.cells import Cell, Side
from ..engine.challenge import Challenge, Clue
from ..engine.position import Fault, Flaw, Focus, Need
from ..engine.rules import forbidden_shots
from ..engine.techniques import Deduction
from ..engine.tiles import Laid

FAULT_PHRASES = {
    Fault.GAP: gettext_lazy("leave a gap"),
    Fault.SHOT: gettext_lazy("make a forbidden shot"),
    Fault.CLUE: gettext_lazy("cut off a clue"),
    Fault.ROOM: gettext_lazy("crowd out a tile"),
    Fault.UNHITTABLE: gettext_lazy("leave a ship out of reach"),
}


def listed(words: Iterable[str], pattern: str = "") -> str:
    *first, last = words
    pattern = pattern or _("%(first)s and %(last)s")
    return pattern % {"first": ", ".join(first), "last": last} if first else last


@dataclass(frozen=True)
class Reasons:
    challenge: Challenge
    placement: Sequence[Laid]

    def where(self, focus: Focus) -> str:
        return {
            Need.CLUE: _("Look at %(clue)s: few tiles can bring the right ship there."),
            Need.CELL: _("Look at %(cell)s: few tiles can cover it."),
            Need.TILE: _("Look at tile %(tile)s: it has few places left."),
            Need.SHOOTER: _("Look at %(ship)s: few tiles can still hit it."),
        }[focus.need] % self._names(focus)

    def aim(self, focus: Focus, supposed: Sequence[Laid] = ()) -> str:
        """What meeting the need is, to follow "a way to"."""
        return {
            Need.CLUE: _("bring the right ship to %(clue)s"),
            Need.CELL: _("cover %(cell)s"),
            Need.TILE: _("lay tile %(tile)s"),
            Need.SHOOTER: _("hit %(ship)s"),
        }[focus.need] % self._names(focus, supposed)

    def ways(self, deduction: Deduction) -> str:
        """How many ways there are to meet the deduction's need."""
        names = {"aim": self.aim(deduction.focus), "tile": deduction.place.tile}
        if count := len(deduction.flaws):
            return ngettext(
                "There are two ways to %(aim)s, and one of them fails.",
                "There are %(ways)s ways to %(aim)s, and all but one fail.",
                count,
            ) % {**names, "ways": count + 1}
        if deduction.focus.need is Need.TILE:
            return _("Tile %(tile)s has only one place left.") % names
        return _("Only tile %(tile)s can %(aim)s, and in only one way.") % names

    def no_other_fits(self, deduction: Deduction) -> str:
        """Why the tiles that a player might try instead will not do."""
        tileset, focus = self.challenge.tileset, deduction.focus
        used = {laid.tile for laid in (*self.placement, deduction.place)}
        rivals = [tile for tile in tileset.ship_tiles if tile.id not in used]
        if focus.need is Need.CLUE:
            side = dict(self.challenge.clues)[focus.cell or Cell(0, 0)]
            rivals = [tile for tile in rivals if side in tile.sides]
        covered = tileset.pieces(*self.placement)
        if all(clue.cell in covered for clue in self.challenge.clues):
            names = {"fail": _("stick out or overlap")}
        else:
            names = {"fail": _("stick out, overlap, or cover a clue with the wrong thing")}
        if focus.need is not Need.CLUE or not rivals:
            return _("Any other way would %(fail)s.") % names
        return ngettext(
            "Tile %(rivals)s has such a ship too, but there it would %(fail)s.",
            "Tiles %(rivals)s have such a ship too, but there they would %(fail)s.",
            len(rivals),
        ) % {**names, "rivals": listed(tile.id for tile in rivals)}

    def flaw(self, flaw: Flaw, subject: str) -> str:
        """Why one way fails. `subject` names the tile, laid that way."""
        tiles = (flaw.laid, *flaw.forced)
        names = {"subject": subject, **(self._names(flaw.unmet, tiles) if flaw.unmet else {})}
        if flaw.fault is Fault.SHOT:
            shot = forbidden_shots(self.challenge, [*self.placement, flaw.laid])[0]
            names["shooter"] = self._names(Focus(Need.SHOOTER, shot.ship), tiles)["ship"]
            names["target"] = self._names(Focus(Need.SHOOTER, shot.end), tiles)["ship"]
        if flaw.fault is Fault.WHAT_IF:
            return self._what_if(flaw, names)
        return {
            Fault.SHOT: _("%(subject)s would let %(shooter)s hit %(target)s."),
            Fault.GAP: _("%(subject)s would leave a gap on %(cell)s that nothing fills."),
            Fault.CLUE: _("%(subject)s would leave no tile that can meet %(clue)s."),
            Fault.ROOM: _("%(subject)s would leave no room for tile %(tile)s."),
            Fault.UNHITTABLE: _("%(subject)s would leave nothing that can hit %(ship)s."),
            Fault.SEARCH: _("%(subject)s fails too far on for a short reason."),
        }[flaw.fault] % names

    def _what_if(self, flaw: Flaw, names: dict[str, str]) -> str:
        assert flaw.unmet
        faults = {end.fault for end in flaw.ends}
        phrases = [str(phrase) for fault, phrase in FAULT_PHRASES.items() if fault in faults]
        names["aim"] = self.aim(flaw.unmet, (flaw.laid, *flaw.forced))
        names["fail"] = listed(phrases, _("%(first)s or %(last)s"))
        if not flaw.forced:
            return _("%(subject)s would fit, but then any way to %(aim)s would %(fail)s.") % names
        return ngettext(
            "%(subject)s would force tile %(forced)s, and then any way to %(aim)s would %(fail)s.",
            "%(subject)s would force tiles %(forced)s, and then any way to %(aim)s would %(fail)s.",
            len(flaw.forced),
        ) % {**names, "forced": listed(laid.tile for laid in flaw.forced)}

    def suppose(self, tiles: Sequence[Laid]) -> str:
        return ngettext(
            "Suppose that tile %(tiles)s lay as drawn.",
            "Suppose that tiles %(tiles)s lay as drawn.",
            len(tiles),
        ) % {"tiles": listed(laid.tile for laid in tiles)}

    def move(self, laid: Laid) -> str:
        cells = listed(cell.name for cell in sorted(self.challenge.tileset.pieces(laid)))
        return _("Tile %(tile)s goes on %(cells)s, turned as drawn.") % {
            "tile": laid.tile,
            "cells": cells,
        }

    def missed(self, laid: Laid, clue: Clue) -> str:
        names = self._names(Focus(Need.CLUE, clue.cell)) | {"tile": laid.tile}
        if clue.side is Side.NAVY:
            return _("Tile %(tile)s covers %(clue)s, but not with a navy ship.") % names
        return _("Tile %(tile)s covers %(clue)s, but not with a pirate.") % names

    def _names(self, focus: Focus, supposed: Sequence[Laid] = ()) -> dict[str, str]:
        if focus.cell is None:
            return {"tile": focus.tile}
        cell = {"cell": focus.cell.name}
        piece = self.challenge.tileset.pieces(*self.placement, *supposed).get(focus.cell)
        is_navy = piece is not None and piece.side is Side.NAVY
        is_anchor = Clue(focus.cell, Side.NAVY) in self.challenge.clues
        return cell | {
            "ship": (_("the navy ship on %(cell)s") if is_navy else _("the pirate on %(cell)s"))
            % cell,
            "clue": (_("the anchor on %(cell)s") if is_anchor else _("the skull on %(cell)s"))
            % cell,
        }
