"""Answers a request with one trip from the event loop to a thread.

Django's own handler makes a trip for each hook of each middleware, on a new thread with a new
database connection. That cost more than most of our views do.
"""

from functools import partial
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import MiddlewareNotUsed, RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from .threads import ThreadPool


class ThreadedHandler(ASGIHandler):
    def __init__(self, static_files: ASGIHandler) -> None:
        self.static_files = static_files
        self.threads = ThreadPool()
        self.load_middleware(is_async=False)

    def adapt_method_mode(self, is_async: bool, method: Any, *args: Any, **options: Any) -> Any:
        """Leave out the middleware that needs the event loop, which is that of static files."""
        if is_async:
            raise MiddlewareNotUsed
        return super().adapt_method_mode(is_async, method, *args, **options)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http" or scope["path"].startswith(settings.STATIC_URL):
            await self.static_files(scope, receive, send)
            return
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self.threads.run(partial(self._respond, scope, body))
        await self.send_response(response, send)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request is not None:
            response = self.get_response(request)
        assert response is not None
        if response.streaming:  # read it now, since closing it closes its file
            response.streaming_content = list(response)  # type: ignore[attr-defined]
        response.close()  # a slow reader holds no thread and no connection
        return response
