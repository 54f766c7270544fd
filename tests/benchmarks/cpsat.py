"""The puzzle as an OR-Tools CP-SAT model, to measure our solver against.

It gets what our solver gets: a tile set's placements are tabled once, and those that clash with
the islands or the clues never become variables. It runs on one worker, and stops at two solutions.
"""

from collections import defaultdict
from functools import cache

from ortools.sat.python import cp_model

from puzzles.engine.cells import DIRECTIONS, SHIPS


@cache
def placements(tileset):
    return [
        (tile.id, tileset.pieces(laid))
        for tile in tileset.ship_tiles
        for laid in tileset.positions(tile)
    ]


class _Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self):
        self.count += 1
        if self.count == 2:
            self.stop_search()


def count_to_two(challenge, **parameters):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    counter = _Counter()
    solver.solve(build(challenge), counter)
    return counter.count


def build(challenge):
    tileset, model = challenge.tileset, cp_model.CpModel()
    fixed = tileset.pieces(*challenge.islands)
    clues = defaultdict(set)
    for cell, side in challenge.clues:
        clues[cell].add(side)
    if clues.keys() & fixed.keys():
        model.add_bool_or([])
    demands, putting = defaultdict(list), defaultdict(list)
    for tile, pieces in placements(tileset):
        if fixed.keys().isdisjoint(pieces) and all(
            clues[cell] == {pieces[cell].side} for cell in clues.keys() & pieces.keys()
        ):
            laid = model.new_bool_var("")
            demands[tile].append(laid)
            for cell, piece in pieces.items():
                demands[cell].append(laid)
                if piece.stops_shots:
                    putting[cell, piece].append(laid)
                    putting[cell, "solid"].append(laid)
    free = [cell for cell in tileset.cells if cell not in fixed]
    for demand in (*free, *(tile.id for tile in tileset.ship_tiles)):
        model.add_exactly_one(demands[demand])
    shows = {}
    for key, literals in putting.items():
        shows[key] = model.new_bool_var("")
        model.add_exactly_one([~shows[key], *literals])
    for cell in free:
        for ship in SHIPS:
            if (cell, ship) in shows:
                shots = list(_shots_at(tileset, fixed, shows, cell, ship))
                _constrain(model, shows[cell, ship], shots, challenge.mode.sinks(ship.side))
    return model


def _shots_at(tileset, fixed, shows, cell, ship):
    """Each way that the ship could be hit, as literals that must all hold."""
    for direction in DIRECTIONS:
        shooter = next(s for s in SHIPS if s.side is ship.side.enemy and direction in s.broadsides)
        clear = []
        for reached in tileset.rays[cell, direction]:
            if reached in fixed and fixed[reached].stops_shots:
                break
            if (reached, shooter) in shows:
                yield [shows[reached, shooter], *clear]
            if (reached, "solid") in shows:
                clear.append(~shows[reached, "solid"])


def _constrain(model, present, shots, must_be_hit):
    if not must_be_hit:
        for shot in shots:
            model.add_bool_or([~present, *(~literal for literal in shot)])
        return
    hits = []
    for shot in shots:
        hit = shot[0]
        if len(shot) > 1:
            hit = model.new_bool_var("")
            model.add_bool_and(shot).only_enforce_if(hit)
            model.add_bool_or([hit, *(~literal for literal in shot)])
        hits.append(hit)
    model.add_bool_or([~present, *hits])
