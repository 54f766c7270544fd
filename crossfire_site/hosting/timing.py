"""When a request arrived, noted before anything can keep it waiting."""

from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

ARRIVED_AT = "crossfire.arrived_at"


class ArrivalTimeMiddleware:
    """It runs once the whole body is in, so a client gains nothing by sending it slowly."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[ARRIVED_AT] = timezone.now()
        return self.get_response(request)


def arrival_time(request: HttpRequest) -> datetime:
    arrived_at: datetime = request.META[ARRIVED_AT]
    return arrived_at
