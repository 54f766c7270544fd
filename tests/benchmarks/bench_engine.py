"""Random playouts a second, and what a bot's turn and a review cost in playouts of the same run."""

from itertools import pairwise
from random import Random
from time import process_time

from cardgame.bots.coach.review import judge
from cardgame.bots.levels.ladder import LEVELS
from cardgame.bots.measuring.arena import PLAYERS, game
from cardgame.builtin import standard_deck
from cardgame.engine.cards import Rules
from cardgame.engine.play import play
from cardgame.engine.state import State, shuffle
from cardgame.engine.view import View


def deal(random):
    rules, deck = Rules(), standard_deck()
    return State.deal(rules, deck, shuffle(rules, deck, random))


def measure(player, games):
    """Seconds, steps and turns for a game in which the player takes both seats."""
    random = Random(1)
    start, steps, turns = process_time(), 0, 0
    for _ in range(games):
        for now in game(deal(random), (player, player), random):
            steps += 1
            turns += not now.table.turn_markers
    return (process_time() - start) / games, steps / games, turns / games


def review_seconds(random):
    """For every turn of a game between lieutenants."""
    state, steps, starts = deal(random), [], []
    while (seat := state.table.to_move) is not None:
        view = View.of(state.copy(), seat)
        if not state.table.turn_markers:
            starts.append((len(steps), view))
        steps.append(PLAYERS["lieutenant"](view, random))
        play(state, steps[-1])
    start = process_time()
    for (first, view), (last, _) in pairwise(starts):
        judge(view, steps[first:last])
    return process_time() - start


if __name__ == "__main__":
    playout, steps, _ = measure(PLAYERS["random"], 2000)
    print(f"{1 / playout:.0f} random playouts a second, of {steps:.0f} steps, each checked")
    for name in LEVELS:
        seconds, _, turns = measure(PLAYERS[name], 3 if name == "admiral" else 30)
        print(
            f"{name}: {seconds:.2f} s a game, {1000 * seconds / turns:.1f} ms a turn, "
            f"which is {seconds / turns / playout:.1f} playouts"
        )
    seconds = sum(review_seconds(Random(seed)) for seed in range(10)) / 10
    print(f"a review: {seconds:.2f} s, which is {seconds / playout:.0f} playouts")
