"""A reminder, once a turn, for one who is about to lose a match of days on time."""

from django.db import transaction
from django.utils import timezone

from crossfire_site.hosting import mail

from ...selectors.clocks import running_out
from ...selectors.matches import mail_reader, matches


def remind() -> None:
    due = running_out(timezone.now())
    for pk in due.values_list("pk", flat=True):
        with transaction.atomic():
            if not due.filter(pk=pk).update(is_reminded=True):
                continue  # they have just played, or another process has reminded them
            match = matches().get(pk=pk)
            if mail_reader(match, match.mover):
                mail.queue("reminder", pk, match.mover.value)
