"""Why a match ended with no result, in words for one reader."""

from django.utils.translation import gettext as _

from ..engine.table import Seat
from ..models import Match


def why_aborted(match: Match, names: tuple[str, str], reader: Seat | None) -> str:
    """Nothing, if it has a result, or was stored with no cause."""
    if not match.abort_cause:
        return ""
    seat = Seat[match.aborted_by.upper()] if match.aborted_by else None
    if match.is_withdrawn:
        return _why_closed(match.abort_cause, is_own=reader is not None)
    if seat is None:
        return _("Nobody played for 7 days, before both had had a turn.")
    own, others = _about_a_player(match.abort_cause)
    return own if seat is reader else others % {"name": names[seat]}


def _why_closed(cause: str, is_own: bool) -> str:
    if cause == Match.Cause.IDLE:
        return _("Nobody took the seat in 7 days.")
    if not is_own:
        return _("Its host has withdrawn it, or has left.")
    if cause == Match.Cause.DESERTED:
        return _("The seat closed after you had been away for 10 minutes.")
    if cause == Match.Cause.PAIRED:
        return _("You were paired at another table.")
    return _("You withdrew it.")


def _about_a_player(cause: str) -> tuple[str, str]:
    """As it is said to them, and to others."""
    if cause == Match.Cause.CHOSEN:
        return _("You aborted it."), _("%(name)s aborted it.")
    if cause == Match.Cause.FLAG:
        return (
            _("You ran out of time before both had had a turn."),
            _("%(name)s ran out of time before both had had a turn."),
        )
    if cause == Match.Cause.REMOVED:
        return ("", _("A player was deleted before both had had a turn."))
    return _("You did not come to play."), _("%(name)s did not come to play.")
