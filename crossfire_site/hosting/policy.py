"""The Content-Security-Policy header, which is the same on every page."""

from collections.abc import Callable

from csp.constants import HEADER
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse


class PolicyMiddleware:
    """django-csp's own builds it afresh for each request, at a fifth of a small request's cost."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.policy = build_policy()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_debug_page = settings.DEBUG and response.status_code in (
            404,
            500,
        )  # its styles are inline
        if not is_debug_page:
            response.headers.setdefault(HEADER, self.policy)
        return response
