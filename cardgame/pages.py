"""From a match's row, which holds secrets, to the presenters that one viewer's templates get."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.names import isolated

from . import selectors, words
from .bots.levels.ladder import above
from .engine.table import Seat
from .engine.view import Played
from .models import Match
from .presenters.match import MatchPage, Member, NewRating, Seated
from .presenters.table import TablePage, display_names


def names_of(match: Match) -> list[str]:
    """A guest's name is empty, as is a free seat's."""
    if match.is_shared:
        return [str(name) for name in words.SEATS.values()]
    if match.seat_names:
        return list(map(isolated, match.seat_names))
    vacant = _("Deleted player") if match.has_lost_player else ""
    names = (words.player_name(one.name, one.bot) if one else vacant for one in match.players)
    return list(map(isolated, names))


def reader_of(match: Match, player: Player | None) -> Seat | None:
    """The seat that is called "you". A shared device has two readers, so there it is neither."""
    return None if match.is_shared else match.seat_of(player)


def match_page(
    match: Match, player: Player | None, log_lines: int | None, pointed: Sequence[str] = ()
) -> MatchPage:
    seat = match.seat_of(player)
    played = selectors.log_of(match, None if match.is_lesson else log_lines)
    names = names_of(match)
    reader = reader_of(match, player)
    seated = None if seat is None else _seated(match, seat, played)
    table = TablePage(
        selectors.view_of(match, seat if match.to_move else reader),
        display_names(names, reader),
        played,
        pointed,
        match.seconds_left(),
        match.is_live,
        facing=Seat[match.shown_to.upper()] if match.shown_to and seat is not None else None,
        advised=seated.advice if seated else (),
    )
    return MatchPage(
        table=table,
        seated=seated,
        code=match.code,
        url=match.get_absolute_url(),
        status=match.status,
        number=match.number,
        version=match.version,
        result=match.result,
        stop=match.stop,
        time_control=match.time_control,
        deck_name=match.deck_name,
        is_rated=match.is_rated,
        is_public=match.is_public,
        is_lesson=match.is_lesson,
        is_helped=match.is_helped,
        is_retry=match.is_retry,
        is_full=match.is_full,
        is_shared=match.is_shared,
        is_covered=match.is_covered and seat is not None,
        event_url=match.event_url,
        is_withdrawn=match.is_withdrawn,
        has_bot=match.has_bot,
        have_both_played=match.have_both_played,
        can_abort=match.can_abort and not match.event_url,
        host="".join(names),
        members=_members(match),
        remarks=[(Seat(who), key) for who, key in match.said],
        offers=match.offers,
        rematch_url=selectors.rematch_url(match) if match.rematch_id else "",
    )


def _members(match: Match) -> list[Member]:
    if match.seat_names or match.is_shared:
        return []
    points = selectors.points_of(match) if match.is_rated else {}
    return [Member(one.name, points.get(one.pk)) for one in match.players if one and one.name]


def _seated(match: Match, seat: Seat, played: Sequence[Played]) -> Seated:
    return Seated(
        seat=seat,
        presence=match.presence(seat.other),
        can_claim=match.can_be_claimed_from(seat.other),
        can_take_back=selectors.can_take_back(match, seat, next(iter(played), None)),
        rating=_new_rating(match, seat),
        advice=match.advice if match.to_move == seat.word else (),
        next_level=_next_level(match, seat),
    )


def _next_level(match: Match, seat: Seat) -> str:
    rival = match.players[seat.other]
    has_climbed = match.result == seat.word and match.counts_for_the_ladder
    return above(rival.bot) if has_climbed and rival and rival.bot else ""


def _new_rating(match: Match, seat: Seat) -> NewRating | None:
    if not (match.is_rated and match.result):
        return None
    change = selectors.rating_changes(match.players[seat], [match]).get(match.pk)
    return NewRating(change.after, str(change)) if change else None
