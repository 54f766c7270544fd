"""Positions as JSON values: for `replay`, for one viewer, and as a snapshot to resume from."""

from collections.abc import Mapping, Sequence
from typing import Any

from .battle import result, skirmishes
from .cards import Card, Rules
from .legal import legal_steps
from .state import State
from .table import Ending, Seat, Ship, Table
from .view import View


def _pieces(table: Table) -> dict[str, Any]:
    return {
        "discard": list(table.discard),
        "blocked": [sorted(cells) for cells in table.blocked],
        "fleets": [
            {cell: [ship.card.id, ship.markers] for cell, ship in sorted(fleet.items())}
            for fleet in table.fleets
        ],
    }


def _open_keys(table: Table, pile: int) -> dict[str, Any]:
    return {
        "result": result(table),
        "to_move": None if table.ending else table.mover.word,
        "pile": pile,
        **_pieces(table),
        "strengths": [[force.strength for force in fight.forces] for fight in skirmishes(table)],
    }


def write_position(state: State) -> dict[str, Any]:
    return _open_keys(state.table, len(state.pile)) | {
        "hands": [sorted(hand) for hand in state.hands],
        "legal": legal_steps(state.table, state.hand),
    }


def write_view(view: View) -> dict[str, Any]:
    return _open_keys(view.table, view.pile) | {
        "hand": list(view.hand),
        "legal": legal_steps(view.table, view.hand) if view.is_my_turn else [],
        "hand_sizes": list(view.hand_sizes),
        "turn_markers": list(view.table.turn_markers),
        "supply": view.table.supply,
        "quiet_turns": view.table.quiet_turns,
    }


def write_snapshot(state: State) -> dict[str, Any]:
    table = state.table
    return _pieces(table) | {
        "hands": [list(hand) for hand in state.hands],
        "pile": list(state.pile),
        "supply": table.supply,
        "mover": table.mover.value,
        "turn_markers": list(table.turn_markers),
        "quiet_turns": table.quiet_turns,
        "ending": table.ending and table.ending.value,
    }


def read_snapshot(rules: Rules, cards: Sequence[Card], data: Mapping[str, Any]) -> State:
    """Trusts its input: only for what `write_snapshot` wrote."""
    by_id = {card.id: card for card in cards}
    south, north = (
        {cell: Ship(by_id[card], markers) for cell, (card, markers) in sorted(fleet.items())}
        for fleet in data["fleets"]
    )
    table = Table(
        rules,
        by_id,
        supply=data["supply"],
        fleets=(south, north),
        blocked=(set(data["blocked"][0]), set(data["blocked"][1])),
        discard=list(data["discard"]),
        mover=Seat(data["mover"]),
        turn_markers=tuple(data["turn_markers"]),
        quiet_turns=data["quiet_turns"],
        ending=data["ending"] and Ending(data["ending"]),
    )
    return State(table, (list(data["hands"][0]), list(data["hands"][1])), list(data["pile"]))
