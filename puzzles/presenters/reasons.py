"""The reasoning of `engine.techniques`, in short sentences about the board at hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ..engine.cells import Side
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


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return (
        _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last
    )


@dataclass(frozen=True)
class Reasons:
    challenge: Challenge
    placement: Sequence[Laid]

    def where(self, focus: Focus) -> str:
        return {
            Need.CLUE: _("Look at %(clue)s. Which tile can bring its ship there?"),
            Need.CELL: _("Look at %(cell)s. Which tile can cover it?"),
            Need.TILE: _("Look at tile %(tile)s. Where can it still go?"),
            Need.SHOOTER: _("Look at %(ship)s. What can still hit it?"),
        }[focus.need] % self._names(focus)

    def ways(self, deduction: Deduction) -> str:
        """How many ways there are to meet the deduction's need."""
        count = len(deduction.flaws) + 1
        return {
            Need.CLUE: ngettext(
                "There is only one way to bring the right ship to %(clue)s.",
                "There are %(count)s ways to bring the right ship to %(clue)s.",
                count,
            ),
            Need.CELL: ngettext(
                "There is only one way to cover %(cell)s.",
                "There are %(count)s ways to cover %(cell)s.",
                count,
            ),
            Need.TILE: ngettext(
                "Tile %(tile)s has only one place left.",
                "Tile %(tile)s has %(count)s places left.",
                count,
            ),
            Need.SHOOTER: ngettext(
                "There is only one way left to hit %(ship)s.",
                "There are %(count)s ways left to hit %(ship)s.",
                count,
            ),
        }[deduction.focus.need] % {"count": count, **self._names(deduction.focus)}

    def no_other_fits(self) -> str:
        covered = self.challenge.tileset.pieces(*self.placement)
        if all(clue.cell in covered for clue in self.challenge.clues):
            return _("Any other would stick out or overlap.")
        return _("Any other would stick out, overlap, or put the wrong thing on a clue.")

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
        aim = {
            Need.CLUE: _("meet %(clue)s"),
            Need.CELL: _("cover %(cell)s"),
            Need.TILE: _("lay tile %(tile)s"),
            Need.SHOOTER: _("hit %(ship)s"),
        }[flaw.unmet.need] % names
        faults = {end.fault for end in flaw.ends}
        phrases = [str(phrase) for fault, phrase in FAULT_PHRASES.items() if fault in faults]
        names |= {"aim": aim, "fail": _(" or ").join(phrases) if len(phrases) < 3 else _("fail")}
        if not flaw.forced:
            return _("%(subject)s means that every way to %(aim)s would %(fail)s.") % names
        return ngettext(
            "%(subject)s would force tile %(forced)s, and then any way to %(aim)s would %(fail)s.",
            "%(subject)s would force tiles %(forced)s, and then any way to %(aim)s would %(fail)s.",
            len(flaw.forced),
        ) % {**names, "forced": listed(laid.tile for laid in flaw.forced)}

    def rest(self, deduction: Deduction) -> str:
        """What follows the one flaw that has been told."""
        if len(deduction.flaws) == 1:
            return _("That leaves the other way.")
        return ngettext(
            "One more fails too, which leaves one.",
            "Another %(count)s fail too, which leaves one.",
            len(deduction.flaws) - 1,
        ) % {"count": len(deduction.flaws) - 1}

    def move(self, laid: Laid) -> str:
        cells = listed(cell.name for cell in sorted(self.challenge.tileset.pieces(laid)))
        return _("Tile %(tile)s goes on %(cells)s.") % {"tile": laid.tile, "cells": cells}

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
