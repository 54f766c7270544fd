"""The coach's review, for programs."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..bots.planning import up_to_a_scout
from ..engine.steps import Step
from ..selectors.reviews import Story
from .table import find_match


@require_safe
@never_cache
def review_json(request: HttpRequest, code: str) -> HttpResponse:
    """Only a match that is over can have a review, so this gives away no hand."""
    match = find_match(code)
    if not hasattr(match, "review") or match.review.is_due:
        return JsonResponse({"notes": None})
    notes = [
        {
            "at": turn.at,
            "kind": fault.cause.kind,
            "gain": fault.gain,
            "played": _texts(turn.played),
            "better": _texts(step.in_order for step in up_to_a_scout(fault.better)),
            "reply": _texts(fault.reply),
        }
        for turn, fault in Story(match).faults
    ]
    return JsonResponse({"notes": notes})


def _texts(steps: Iterable[Step]) -> list[str]:
    return [str(step) for step in steps]
