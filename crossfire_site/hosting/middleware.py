"""Notes when a request arrived, logs it, and answers one that must wait."""

import logging
from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.core.builds import BUILD_HEADER, build
from crossfire_site.core.http import Refusal

from . import outages
from .side_processes import Overdue
from .throttles import Throttled, address_of

ARRIVED_AT = "crossfire.arrived_at"
SLOW_SECONDS = 15

logger = logging.getLogger(__name__)


class RequestMiddleware:
    """It runs once the whole body is in, so a client gains no time by sending that slowly."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[ARRIVED_AT] = timezone.now()
        response = self.get_response(request)
        response[BUILD_HEADER] = build()
        seconds = (timezone.now() - arrival_time(request)).total_seconds()
        # By its route, never its path: a private link's secret is in the path.
        route = request.resolver_match.view_name if request.resolver_match else "-"
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.INFO
        said = request.method, route, response.status_code, 1000 * seconds
        logger.log(level, "%s %s %d %.0f ms", *said)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):  # one that its view has no better page for
            return outages.refused(request, error)
        if isinstance(error, Overdue):
            logger.warning("%s", error)
            message = _("That is taking the server too long. Please try again in a moment.")
            return outages.unavailable(request, message)
        if isinstance(error, Throttled):
            if error.is_first:
                logger.warning("%s has reached the limit %s.", address_of(request), error)
            return outages.too_many_requests(request, error.seconds)
        return None


def arrival_time(request: HttpRequest) -> datetime:
    arrived_at: datetime = request.META[ARRIVED_AT]
    return arrived_at
