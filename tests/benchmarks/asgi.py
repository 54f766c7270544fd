"""The site, and at /bare an empty view on Django's own handler with no middleware."""

from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.test import override_settings

from crossfire_site import asgi


class BareRequest(ASGIRequest):
    urlconf = "tests.benchmarks.urls"


class BareHandler(ASGIHandler):
    request_class = BareRequest


with override_settings(MIDDLEWARE=[]):
    bare = BareHandler()


async def application(scope, receive, send):
    chosen = bare if scope["path"] == "/bare" else asgi.application
    await chosen(scope, receive, send)
