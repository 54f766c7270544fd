"""Sitting down, playing and talking."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal

from ...engine.errors import IllegalStep, MalformedStep, Why
from ...engine.steps import Step
from ...engine.table import Seat
from ...engine.view import play_logged
from ...models import Match, PlayedStep
from ...models.matches import AWAY
from ...words import OBJECTIONS, PHRASES, objection
from . import transitions
from .acting import Action, SeatedAction


def check_may_sit(match: Match, player: Player) -> None:
    obstacle = match.obstacle_for(player)
    if obstacle == "members_only":
        message = _("Rated matches are for members. Sign in, or play an unrated one.")
        raise Refusal(message, 403, "members_only")
    if obstacle == "classmates_only":
        message = _("A pupil plays only bots and their own classmates.")
        raise Refusal(message, 403, "classmates_only")


@dataclass(frozen=True)
class Join(Action):
    """Take the free seat. For one who is seated already, as after a double click, do nothing.

    In pass-and-play it is the mover who sits down, taking the device.
    """

    number: int | None = None  # only if the device was passed after this many steps
    is_elsewhere: bool = False  # the site has paired them, and will call them over

    def lock_first(self, player: Player | None) -> None:
        hold_players(player)

    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        assert player
        if match.seat_of(player) is not None:
            if match.is_covered:
                self._take_device(match)
            return
        if match.is_withdrawn:
            raise Refusal(_("This invitation has been withdrawn."), 409, "withdrawn")
        if match.status != Match.Status.WAITING:
            message = _("Someone else has taken that seat. You can watch the match.")
            raise Refusal(message, 409, "seat_taken")
        check_may_sit(match, player)
        seat, now = Seat.NORTH if match.south else Seat.SOUTH, timezone.now()
        setattr(match, seat.word, player)
        match.set_seen(seat, now)
        is_host_away = match.is_awaited(seat.other) or now - match.seen(seat.other) > AWAY
        if is_host_away and not match.is_of_days:
            match.set_awaited(seat.other)
        if self.is_elsewhere:
            match.set_awaited(seat)
        transitions.go_on(match, match.true_state(), arrived_at)

    def _take_device(self, match: Match) -> None:
        if self.number not in (None, match.number):
            message = _("The match had moved on, so no hand was shown. Here it is now.")
            raise Refusal(message, 409, "stale_step")
        match.shown_to = match.to_move


@dataclass(frozen=True)
class Arrive(SeatedAction):
    """Come to a table that has waited. A clock that was held starts once the page has loaded."""

    loading: timedelta

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        now = timezone.now()
        match.set_seen(seat, now)
        if not match.is_clock_held or match.is_awaited(seat.other):
            return
        if match.mover is seat:
            transitions.release_clock(match, now + self.loading)
        elif now - match.seen(match.mover) < AWAY:
            transitions.release_clock(match, now)


@dataclass(frozen=True)
class PlayStep(SeatedAction):
    """Play a step, if exactly `number` steps came before it."""

    number: int | None
    text: str
    # A takeback lets one number stand for two positions. Bots agree to one without looking.
    chosen_for: int | None = None  # the match's version

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        self._check_moment(match)
        state = match.true_state()
        if state.table.to_move is seat.other:  # first, or a refusal would tell of the mover's hand
            raise Refusal(_("It is not your turn."), code="not_your_turn")
        try:
            played = play_logged(state, Step.parse(self.text), match.number)
        except (MalformedStep, IllegalStep) as error:
            raise Refusal(objection(error), code="illegal_step") from None
        PlayedStep.of(match, played).save()
        ends_turn = not state.table.turn_markers
        match.number += 1
        if ends_turn:
            match.turns += 1
        match.offers = match.offers.after_step(seat, ends_turn)
        match.set_seen(seat, timezone.now())
        transitions.go_on(match, state, arrived_at)

    def _check_moment(self, match: Match) -> None:
        if self.number is None:
            message = _("The step needs a number: how many steps came before it.")
            raise Refusal(message, code="no_number")
        if self.number != match.number or self.chosen_for not in (None, match.version):
            message = _("The match had moved on, so nothing was played. Here it is now.")
            raise Refusal(message, 409, "stale_step")
        if match.status == Match.Status.WAITING:
            message = _("The match starts when your opponent takes their seat.")
            raise Refusal(message, code="not_started")
        if match.status == Match.Status.OVER:
            raise Refusal(str(OBJECTIONS[Why.GAME_OVER]), code="match_over")
        if match.is_covered:
            message = _("Pass the device first: the next player must show their hand.")
            raise Refusal(message, 409, "covered")


@dataclass(frozen=True)
class Say(SeatedAction):
    phrase: str

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        if self.phrase not in PHRASES:
            raise Refusal(_("Only the set phrases can be said."), code="unknown_phrase")
        if [seat, self.phrase] not in match.said[-2:]:
            transitions.remark(match, seat, self.phrase)
            match.set_seen(seat, timezone.now())
