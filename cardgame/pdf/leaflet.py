"""The printed rules and player aid, in the site's sentences but with the deck's own numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import words
from ..engine.cards import BATTLE_DEPTH, Card, Power, Rules

CELL_WIDTH_CM, CELL_LENGTH_CM = 7, 9  # a card, and a little room


class Box(NamedTuple):
    """What a deck's box would hold: no more markers or blanks than can be used."""

    rules: Rules
    cards: tuple[Card, ...]

    @property
    def markers(self) -> int:
        energies = sorted((card.energy for card in self.cards), reverse=True)
        ships_in_play = 2 * len(self.rules.cells)
        return min(self.rules.markers, sum(energies[:ships_in_play]))

    @property
    def blanks(self) -> int:
        """For each player. An exit cannot be blocked."""
        return min(self.rules.blanks, len(self.rules.cells) - len(self.rules.exit_cells))

    @property
    def ships_with_battle_card(self) -> int:
        """How many are shuffled with it: five, unless the deal would leave fewer."""
        pile = len(self.cards) + 1 - 2 * self.rules.opening_hand
        return min(pile, BATTLE_DEPTH) - 1


class Passage(NamedTuple):
    text: str
    term: str = ""  # in bold, before the text


def lead() -> str:
    return _(
        "Build flying ships and steer them into columns. When the battle card turns up, "
        "each column is fought out, and whoever wins more of them wins the game."
    )


def making(box: Box) -> Iterator[Passage]:
    yield Passage(
        _(
            "Print at actual size, on one side of thick paper, and cut along the grey "
            "lines. The cards are 63 by 88 mm, so they fit ordinary sleeves. Coins or "
            "beads make good markers too."
        )
    )
    counts = {
        _("Ship cards"): len(box.cards),
        _("Battle card"): 1,
        _("Markers"): box.markers,
        _("Shipyards each"): len(box.rules.exit_cells),
        _("Blank cards each"): box.blanks,
        _("Player aids"): 2,
    }
    said = (_("%(rule)s: %(value)s") % {"rule": name, "value": n} for name, n in counts.items())
    yield Passage(". ".join(said) + ".")


def cards() -> Iterator[Passage]:
    yield Passage(
        _("The number on the coloured emblem: the ship’s strength in battle."), _("Firepower")
    )
    yield Passage(
        _("The number on the little cards: how many other cards you discard to build it."),
        _("Cost"),
    )
    yield Passage(
        _("The arrows round the edge: the ways in which it can move. A dot is a closed way."),
        _("Lights"),
    )
    yield Passage(_("The rings: how many markers it can hold."), _("Energy"))
    yield Passage(
        _("Its type, also shown by its outline and emblem. One colour in a column earns a bonus."),
        _("Colour"),
    )
    yield Passage(_("What it can do instead of moving."), _("Power"))


def table(rules: Rules) -> Iterator[Passage]:
    grid = _(
        "Each player has a grid of %(columns)s by %(rows)s cells, as in this plan, "
        "and ships never leave it. Column a faces column a. Row 1 is next to its "
        "owner’s shipyards, and the cell in front of each shipyard is an exit. A cell "
        "holds one ship."
    )
    yield Passage(grid % {"columns": rules.columns, "rows": rules.rows})
    size = _(
        "No board is needed: a cell is the place of one card. Allow about %(width)s by %(length)s "
        "cm, and lay a pencil where the two grids meet."
    )
    rows = 2 * (rules.rows + 1)  # with the shipyards
    yield Passage(size % {"width": rules.columns * CELL_WIDTH_CM, "length": rows * CELL_LENGTH_CM})
    yield Passage(
        _(
            "Lay your ships upright as you see them, so that every arrow points the way "
            "that the ship would really go, whoever moves it. A ship moves one cell, onto "
            "a free one: on the grid, empty and not blocked."
        )
    )


def set_up(box: Box) -> Iterator[Passage]:
    yield Passage(
        _(
            "Draw lots for south and north. Lay out your shipyards as in the plan, and "
            "take your blank cards and a player aid. The markers make one supply, which "
            "you share."
        )
    )
    if count := box.ships_with_battle_card:
        pile = ngettext(
            "Shuffle the ships. Shuffle the battle card with %(count)s of them, face down, "
            "and put both under the rest to make the pile.",
            "Shuffle the ships. Shuffle the battle card with %(count)s of them, face down, "
            "and put those under the rest to make the pile.",
            count,
        )
        yield Passage(pile % {"count": count})
    else:
        yield Passage(_("Shuffle the ships, and put the battle card under them to make the pile."))
    if count := box.rules.opening_hand:
        deal = ngettext(
            "South takes %(count)s card, then north does. South moves first.",
            "South takes %(count)s cards, then north does. South moves first.",
            count,
        )
        yield Passage(deal % {"count": count})
    else:
        yield Passage(_("Both start with no cards. South moves first."))
    yield Passage(
        _(
            "Hands and the order of the pile are secret. All else is open, the whole discard "
            "pile included."
        )
    )


def turn(box: Box) -> Iterator[Passage]:
    yield _opening(box.rules)
    build = _(
        "Put a ship from your hand on an exit, and discard as many other cards as it "
        "costs. A ship already on that exit is scrapped to make room."
    )
    scrap = _(
        "The scrapped ship goes on the discard pile first, then your payment in the order "
        "that you choose. A scrapped ship’s markers go back to the supply."
    )
    yield Passage(f"{build} {scrap}", _("Build."))
    activate = _(
        "Spend three markers on one ship, or two markers on two ships. Each marker goes "
        "on its ship, which then moves one cell or uses its power. A ship with as many "
        "markers as energy cannot take another."
    )
    stop = _(
        "Two ships means one marker each. You may stop after any marker. Markers stay "
        "from turn to turn, and when the supply is empty, none can be placed."
    )
    yield Passage(f"{activate} {stop}", _("Activate."))
    yield Passage(_("Take one more card, if your hand is not full."), _("Draw."))
    yield Passage(
        _(
            "There is no pass: with a full hand and nothing to activate, you must build, "
            "even over a ship of your own."
        )
    )


def powers() -> Iterator[Passage]:
    past_the_limit = _("You may do so even with a full hand.")
    # The site's rulings on these three give the standard deck's numbers.
    rulings = {
        Power.SCOUT: past_the_limit,
        Power.SALVAGE: past_the_limit,
        Power.BLOCK: _(
            "The cell must be free. One of your blank cards covers it for good, and with "
            "none left you cannot block."
        ),
    }
    for power, said in words.POWERS.items():
        yield Passage(f"{said.effect} {rulings.get(power, said.ruling)}", str(said.name))
    yield Passage(
        _(
            "A marker cannot be spent on a move or power that has no effect. A ship that is "
            "only towed, recharged or launched does not count as one of the turn’s ships. If "
            "the turn’s first marker scraps its own ship, a second ship may still take one."
        )
    )


def battle(rules: Rules) -> Iterator[Passage]:
    yield Passage(
        _(
            "It starts when someone draws the battle card. Each column is one skirmish. Your "
            "strength there is the firepower of your ships, plus 1 if they are all of one "
            "colour, and minus 1 if they are not. The higher strength wins the skirmish, and "
            "whoever wins more skirmishes wins the game."
        )
    )
    yield Passage(
        _(
            "For example, ships of firepower 5 and 3 have a strength of 9 if they are of one "
            "colour, and of 7 if they are not."
        )
    )
    yield Passage(_("The battle counter, on the site’s page for this deck, does the sums for you."))
    scouting = _(
        "Scouting the battle card starts the battle too, and the rest of that turn is lost."
    )
    stall = ngettext(
        "The battle also starts after %(count)s turn in which no card left the pile.",
        "The battle also starts after %(count)s turns in a row in which no card left the pile, "
        "counting both players’ turns.",
        rules.stall_turns,
    )
    yield Passage(f"{scouting} {stall % {'count': rules.stall_turns}}")
    yield Passage(
        _(
            "A lone ship earns the plus 1. An empty column has strength 0. A level "
            "skirmish is nobody’s."
        )
    )
    yield Passage(_level_count(rules))
    if not rules.tie_break:
        yield Passage(
            _(
                "If you both agree before you start, a level count goes to the side with the "
                "greater strength over all columns, and is a draw only if that is level too."
            ),
            _("Tie-break"),
        )


def aid_turn(rules: Rules) -> Iterator[Passage]:
    yield _opening(rules)
    yield Passage(
        _("Put a ship on an exit, and discard as many other cards as it costs."), _("Build.")
    )
    yield Passage(
        _(
            "Spend up to three markers on one ship, or one each on two ships. Each buys a "
            "move or the ship’s power."
        ),
        _("Activate."),
    )
    yield Passage(_("Take one more card, if your hand is not full."), _("Draw."))
    strength = _(
        "In the battle, a column’s strength is its firepower, plus 1 if its ships are all "
        "of one colour and minus 1 if not. Win more columns to win the match."
    )
    yield Passage(f"{strength} {_level_count(rules)}")


def aid_powers() -> Iterator[Passage]:
    for said in words.POWERS.values():
        yield Passage(str(said.effect), str(said.name))


def _opening(rules: Rules) -> Passage:
    text = ngettext(
        "Your turn opens with a draw, unless your hand is full: %(limit)s card or more. "
        "Then do one of these:",
        "Your turn opens with a draw, unless your hand is full: %(limit)s cards or more. "
        "Then do one of these:",
        rules.hand_limit,
    )
    return Passage(text % {"limit": rules.hand_limit})


def _level_count(rules: Rules) -> str:
    if rules.tie_break:
        tie_break = _("If the columns won are level, the greater total strength wins.")
        return tie_break + " " + _("If that is level too, it is a draw.")
    return _("If the columns won are level, it is a draw.")
