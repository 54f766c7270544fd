"""Random playouts a second, and what each bot's turn costs in playouts of the same run."""

from random import Random
from time import process_time

from cardgame.bots.arena import game
from cardgame.bots.players import LEVELS, PLAYERS
from cardgame.builtin import standard_deck
from cardgame.engine.cards import Rules
from cardgame.engine.state import State, shuffle


def measure(player, games):
    """Seconds, steps and turns for a game in which the player takes both seats."""
    random, rules, deck = Random(1), Rules(), standard_deck()
    start, steps, turns = process_time(), 0, 0
    for _ in range(games):
        state = State.deal(rules, deck, shuffle(rules, deck, random))
        for now in game(state, (player, player), random):
            steps += 1
            turns += not now.table.turn_markers
    return (process_time() - start) / games, steps / games, turns / games


if __name__ == "__main__":
    playout, steps, _ = measure(PLAYERS["random"], 2000)
    print(f"{1 / playout:.0f} random playouts a second, of {steps:.0f} steps, each checked")
    for level, player in LEVELS.items():
        seconds, _, turns = measure(player, 1 if level == "admiral" else 50)
        print(
            f"{level}: {seconds:.2f} s a game, {1000 * seconds / turns:.1f} ms a turn, "
            f"which is {seconds / turns / playout:.1f} playouts"
        )
