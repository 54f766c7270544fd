"""The list of challenges: what became of each, and what can be done to several at once."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crossfire_site.core.http import download
from crossfire_site.studio.history import log_all

from .. import words
from ..engine.challenge import Level
from ..models import Challenge
from ..presenters.board import board
from ..selectors.challenges import open_tilesets
from ..selectors.statistics import fared
from ..services.catalogue import set_status
from ..transfer.files import write_file
from ..words import clock


class FiguredList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        add_figures(self.result_list)


class TileSetFilter(admin.RelatedFieldListFilter):
    def field_choices(self, *args: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        return [(row.pk, str(row)) for row in open_tilesets()]


def add_figures(challenges: Iterable[Any]) -> None:
    found = fared(list(challenges))
    for challenge in challenges:
        challenge.figures, challenge.oddness = found[challenge.pk]


@admin.display(description=_("picture"))
def picture(challenge: Challenge) -> str:
    return render_to_string("puzzles/svg.html#picture", {"board": board(challenge.puzzle)})


@admin.display(description=_("status"), ordering="status")
def standing(challenge: Challenge) -> str:
    said = [challenge.get_status_display()]
    if challenge.publish_on and challenge.status == "published" and not challenge.is_public:
        said = [
            gettext("Public from %(day)s") % {"day": date_format(challenge.publish_on, "j M Y")}
        ]
    if challenge.daily_on:
        said.append(gettext("daily on %(day)s") % {"day": date_format(challenge.daily_on, "j M Y")})
    if not challenge.solution:
        said.append(gettext("not sound"))
    return ", ".join(said)


@admin.display(description=_("level"), ordering="level")
def grading(challenge: Any) -> str:
    notes = [
        challenge.graded
        and gettext("graded %(level)s") % {"level": words.LEVELS[Level(challenge.graded)]},
        {"harder": gettext("plays harder"), "easier": gettext("plays easier")}.get(
            challenge.oddness
        ),
    ]
    level, said = challenge.get_level_display(), ", ".join(filter(None, notes))
    return format_html('{} <span class="flag">{}</span>', level, said) if said else str(level)


@admin.display(description=_("attempts"))
def attempts(challenge: Any) -> str:
    return str(challenge.figures.attempts)


@admin.display(description=_("solve rate"))
def solve_rate(challenge: Any) -> str:
    return f"{challenge.figures.rate:.0%}" if challenge.figures.attempts else "–"


@admin.display(description=_("median time"))
def median_time(challenge: Any) -> str:
    return clock(challenge.figures.median)


@admin.display(description=_("hints each"))
def hints_each(challenge: Any) -> str:
    return f"{challenge.figures.hints_each:.1f}" if challenge.figures.attempts else "–"


FIGURES = attempts, solve_rate, median_time, hints_each


def _set_status(
    page: Any, request: HttpRequest, chosen: QuerySet[Challenge], status: Challenge.Status
) -> None:
    rows = Challenge.objects.filter(pk__in=chosen.values("pk")).exclude(status=status)
    if status == Challenge.Status.PUBLISHED:
        text = gettext("%(challenge)s does not have exactly one solution, so it stays as it is.")
        for row in rows.filter(solution__isnull=True):
            page.message_user(request, text % {"challenge": row}, messages.WARNING)
        rows = rows.filter(solution__isnull=False)
    changed = list(rows)
    set_status(challenges=rows, status=status)
    log_all(request, ((row, CHANGE, f"{status.label}.") for row in changed))
    page.message_user(request, f"{status.label}: {len(changed)}")


@admin.action(description=_("Publish"), permissions=["change"])
def publish(page: Any, request: HttpRequest, chosen: QuerySet[Challenge]) -> None:
    _set_status(page, request, chosen, Challenge.Status.PUBLISHED)


@admin.action(description=_("Retire"), permissions=["change"])
def retire(page: Any, request: HttpRequest, chosen: QuerySet[Challenge]) -> None:
    _set_status(page, request, chosen, Challenge.Status.RETIRED)


@admin.action(description=_("Export as JSON Lines"), permissions=["view"])
def export(page: Any, request: HttpRequest, chosen: QuerySet[Challenge]) -> HttpResponse:
    rows = chosen.order_by("number").prefetch_related("entries__collection")
    return download(write_file(rows), "challenges.jsonl", "application/jsonl")
