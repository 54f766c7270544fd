"""Sound challenges, and positions on them as a player might leave them."""

from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.marks import CellMark, Content, Heading, Outline, Somewhere
from puzzles.engine.rules import misfit
from tests.support import vectors

UNIQUE = [case for case in vectors("solve") if case["expected"].get("count") == 1]
SOUND = [*UNIQUE, *vectors("large"), *builtin.challenges()]


def read(case):
    return notation.read_challenge(case, builtin.tilesets())


def any_position(challenge, solution, random):
    placement = []
    for right in random.sample(solution, random.randint(0, len(solution))):
        wrong = random.choice(
            list(challenge.tileset.positions(challenge.tileset.by_id[right.tile]))
        )
        laid = random.choice([right, wrong, right._replace(turn=random.randrange(4))])
        if not misfit(challenge, [*placement, laid]):
            placement.append(laid)
    return placement


def right_marks(challenge, solution, random):
    """Up to three, of every kind that a pencil or a hint makes."""
    tileset = challenge.tileset
    marks = [Outline.of(tileset, laid) for laid in solution]
    for cell, piece in tileset.pieces(*solution).items():
        every = (CellMark(cell, content, way) for content in Content for way in (None, *Heading))
        marks.append(random.choice([mark for mark in every if piece in mark.pieces]))
        if piece.side:
            row = (other for other in tileset.cells if other.row == cell.row)
            near = frozenset(other for other in row if abs(other.column - cell.column) < 2)
            marks.append(Somewhere(piece.side, near))
    return random.sample(marks, random.randint(0, min(3, len(marks))))
