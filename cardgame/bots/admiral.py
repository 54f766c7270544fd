"""Plans whole turns, and plays the best few on over guesses of the hidden cards."""

from .old_admiral import WORK, choose, plan_turn, play_on, up_to_a_scout

__all__ = ["WORK", "choose", "plan_turn", "play_on", "up_to_a_scout"]
