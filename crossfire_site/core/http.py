"""How views answer htmx and everyone else from one template."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

View = Callable[..., HttpResponse]

form_view = require_http_methods(["GET", "HEAD", "POST"])

PARTIAL_HEADER = "Crossfire-Partial"
"""Marks an answer that the page should swap in whatever its status, as a refusal is."""

USUAL_CODES = {
    400: "bad_request",
    403: "forbidden",
    404: "not_found",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "throttled",
    500: "server_error",
    503: "unavailable",
}
"""For a refusal that has no code of its own."""


class Refusal(Exception):
    """A service will not do what was asked. The message is for people, the code for programs."""

    def __init__(self, message: str, status: int = 422, code: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.code = code or USUAL_CODES.get(status, "refused")


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def refusal_json(refusal: Refusal) -> HttpResponse:
    response = JsonResponse({"error": refusal.message, "code": refusal.code}, status=refusal.status)
    patch_vary_headers(response, ["Accept"])
    add_never_cache_headers(response)
    return response


def wants_partial(request: HttpRequest) -> bool:
    htmx = HtmxDetails(request)
    return bool(htmx) and not htmx.history_restore_request


def as_partial(response: HttpResponse, name: str) -> HttpResponse:
    """Without this mark, the page takes an answer for a failure."""
    response[PARTIAL_HEADER] = name
    return response


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    """A PDF opens in the browser, and anything else is saved."""
    disposition = content_disposition_header(content_type != "application/pdf", name)
    headers = {"Content-Disposition": disposition or ""}
    return HttpResponse(content, content_type=content_type, headers=headers)


def render_part(
    request: HttpRequest, template: str, part: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """The named part of the template for htmx, and the whole page for anyone else."""
    if wants_partial(request):
        response = as_partial(render(request, f"{template}#{part}", context, status=status), part)
    else:
        response = render(request, template, context, status=status)
    patch_vary_headers(response, ["HX-Request"])
    add_never_cache_headers(response)
    return response


def link_to(request: HttpRequest, path: str) -> str:
    """An address for someone else's browser, to which the host's own loopback means nothing."""
    is_local = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")
    if settings.SITE_URL and is_local:
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)


def site_of(request: HttpRequest) -> str:
    """What a link in a mail starts with."""
    return link_to(request, "/").rstrip("/")


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole page elsewhere."""
    return HttpResponseClientRedirect(url) if wants_partial(request) else redirect(url)
