"""A record: a game as its set-up and its steps."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .cards import BATTLE, Card, Rules, check_deck
from .errors import IllegalStep, InvalidInput, MalformedStep, quoted
from .play import play
from .state import State
from .steps import Step
from .view import Played, play_logged

MAX_STEPS = 20_000


class BrokenRecord(ValueError):
    """A valid record with a step that is not legal."""

    def __init__(self, index: int, cause: MalformedStep | IllegalStep) -> None:
        super().__init__(cause)
        self.index, self.cause = index, cause


@dataclass(frozen=True, repr=False)
class Record:
    rules: Rules
    cards: tuple[Card, ...]
    pile: tuple[str, ...]  # top first, before the deal
    steps: tuple[str, ...] = ()
    stop: str = ""  # how it ended, if that was without a battle
    result: str = ""  # of such an ending

    def __post_init__(self) -> None:
        check_deck(self.rules, self.cards)
        if len(self.steps) > MAX_STEPS:
            raise InvalidInput(
                "steps: there are %(count)s, and at most %(most)s are allowed",
                count=len(self.steps),
                most=MAX_STEPS,
            )
        held = Counter(self.pile)
        for card in (*(card.id for card in self.cards), BATTLE):
            if (count := held.pop(card, 0)) != 1:
                raise InvalidInput(
                    "pile: it must hold %(card)s once, but holds it %(count)s times",
                    card=card,
                    count=count,
                )
        if held:
            raise InvalidInput("pile: %(value)s is not one of the cards", value=quoted(min(held)))
        if self.pile.index(BATTLE) < 2 * self.rules.opening_hand:
            raise InvalidInput(
                "pile: %(battle)s must lie below the %(count)s cards dealt",
                battle=BATTLE,
                count=2 * self.rules.opening_hand,
            )

    def replay(self) -> State:
        *_, last = self._play()
        return last

    def positions(self) -> list[State]:
        """The deal, then the position after each step."""
        return [state.copy() for state in self._play()]

    def log(self) -> list[Played]:
        """Oldest first."""
        steps = zip(self.positions(), map(Step.parse, self.steps), strict=False)
        return [play_logged(state, step, number) for number, (state, step) in enumerate(steps)]

    def _play(self) -> Iterator[State]:
        state = State.deal(self.rules, self.cards, self.pile)
        yield state
        for index, text in enumerate(self.steps):
            try:
                play(state, Step.parse(text))
            except (MalformedStep, IllegalStep) as error:
                raise BrokenRecord(index, error) from error
            yield state
