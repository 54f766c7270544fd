"""A position as plain text, for the command line."""

from .battle import is_tie_broken, result, score, skirmishes, totals
from .state import State
from .table import Seat, Table


def draw(state: State) -> str:
    """North's grid above south's. A ship is its id, then its markers and energy."""
    table = state.table
    rows = range(1, table.rules.rows + 1)
    fights = skirmishes(table)
    grid = [
        ["", *table.rules.letters],
        *(_row(table, Seat.NORTH, row) for row in rows),
        *(
            [seat.word, *(f"= {fight.forces[seat].strength}" for fight in fights)]
            for seat in reversed(Seat)
        ),
        *(_row(table, Seat.SOUTH, row) for row in reversed(rows)),
    ]
    width = max(len(word) for row in grid for word in row)
    return "\n".join(
        [
            *("  ".join(word.ljust(width) for word in row).rstrip() for row in grid),
            *(f"{seat.word}'s hand: {' '.join(sorted(state.hands[seat])) or '-'}" for seat in Seat),
            f"discard pile: {' '.join(table.discard) or '-'}",
            f"pile: {len(state.pile)}, markers in the supply: {table.supply}",
            _status(table),
        ]
    )


def _row(table: Table, seat: Seat, row: int) -> list[str]:
    def show(cell: str) -> str:
        if ship := table.fleets[seat].get(cell):
            return f"{ship.card.id} {ship.markers}/{ship.card.energy}"
        return "#" if cell in table.blocked[seat] else "."

    return [str(row), *(show(f"{column}{row}") for column in table.rules.letters)]


def _status(table: Table) -> str:
    outcome = result(table)
    if outcome is None:
        return f"{table.mover.word} to move"
    low, high = sorted(score(table))
    if is_tie_broken(table):
        weaker, stronger = sorted(totals(table))
        return f"{outcome} wins the tie-break, with a strength of {stronger} to {weaker}"
    return f"{'a draw' if outcome == 'draw' else f'{outcome} wins'}, {high} to {low}"
