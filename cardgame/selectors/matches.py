"""Finding matches, and the decks that they may be played with."""

from dataclasses import replace

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from crossfire_site.accounts.models import Player, User

from ..engine.clocks import LIVE
from ..engine.table import Seat
from ..models import Deck, Match
from ..models.matches import AWAY

SETTLED = Q(status=Match.Status.OVER, offer="")
"""Matches in which nothing waits for either player."""


def published_decks() -> QuerySet[Deck]:
    return Deck.objects.filter(is_published=True)


def has_standard_deck(match: Match) -> bool:
    """All of its cards and its rules, with the tie-break or without."""
    rules, cards = Deck.objects.get(name=Deck.STANDARD).equipment
    its_rules, its_cards = match.equipment
    return set(its_cards) == set(cards) and replace(its_rules, tie_break=rules.tie_break) == rules


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("south__user", "north__user", "advice", "retry")


def matches_of(player: Player) -> QuerySet[Match]:
    """Those for the player's lists. An event lists its own, whose names are shown nowhere else."""
    return all_matches_of(player).filter(event_url="")


def lobby_matches_of(player: Player | None, finished: int) -> list[Match]:
    """All that are not over, and then that many which are, each latest first."""
    if player is None:
        return []
    theirs = matches_of(player)
    # Asked for those that are over, SQLite would walk through everyone's by the status's index.
    going = Match.Status.WAITING, Match.Status.PLAYING
    over = theirs.exclude(status__in=going).exclude(abort_cause=Match.Cause.PAIRED)
    return [*theirs.exclude(status=Match.Status.OVER), *over[:finished]]


def all_matches_of(player: Player) -> QuerySet[Match]:
    """Most recently changed or ended first, without their cards."""
    return _listed().filter(Q(south=player) | Q(north=player))


def _listed() -> QuerySet[Match]:
    latest_first = Coalesce("ended_at", "updated_at").desc()
    return matches().defer("cards", "deal", "snapshot").order_by(latest_first)


def open_seats() -> QuerySet[Match]:
    """Oldest first. Unless the match is one of days, its host must still be on the site."""
    since = timezone.now() - AWAY
    attended = Q(time_control__endswith="d")
    for seat in Seat:
        attended |= Q(**{f"{seat.word}__isnull": False, f"{seat.word}_seen__gt": since})
    return _listed().filter(attended, status=Match.Status.WAITING, is_public=True).order_by("pk")


def seats_of(player: Player) -> QuerySet[Match]:
    """Their own in the lobby, even those that are hidden while they are away."""
    return all_matches_of(player).filter(status=Match.Status.WAITING, is_public=True)


def is_in_a_live_match(player: Player) -> bool:
    in_play = Match.objects.filter(status=Match.Status.PLAYING, time_control__in=LIVE)
    return in_play.filter(Q(south=player) | Q(north=player)).exists()


def public_in_play() -> QuerySet[Match]:
    return _listed().filter(status=Match.Status.PLAYING, is_public=True)


def awaiting_bots() -> QuerySet[Match]:
    return matches().filter(bot_due__isnull=False)


def unreachable() -> QuerySet[Match]:
    """Matches whose people have all been removed. An uploaded record has its own date to go."""
    found = Match.objects.filter(kept_until=None)
    bots = Player.objects.filter(bot__isnull=False)
    for seat in Seat:
        found = found.filter(Q(**{seat.word: None}) | Q(**{f"{seat.word}__in": bots}))
    return found


def are_opponents(one: Player, other: Player) -> bool:
    return Match.objects.filter(Q(south=one, north=other) | Q(south=other, north=one)).exists()


def rematch_url(match: Match) -> str:
    return Match.objects.only("code").get(pk=match.rematch_id or 0).get_absolute_url()


def mail_reader(match: Match, seat: Seat) -> User | None:
    """This seat's member, if they want mail."""
    player = match.players[seat]
    user = player.user if player else None
    return user if user and user.email and user.turn_mail_site else None


def has_seen_a_match_out(player: Player) -> bool:
    """The lesson, or any other as far as its battle."""
    return matches_of(player).exclude(result="").filter(Q(stop="") | Q(is_lesson=True)).exists()
