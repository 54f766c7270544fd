"""Answers a request with one trip from the event loop to a thread.

Django's own handler makes a trip for each hook of each middleware, on a new thread with a new
database connection. That cost more than most of our views do.
"""

import logging
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import MiddlewareNotUsed, RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest, get_script_prefix
from django.http import HttpRequest, HttpResponseBase
from django.urls import set_script_prefix
from django.utils import translation

from . import outages
from .body_limits import TooLarge, limited
from .crowds import Crowds
from .threads import ThreadPool

View = Callable[[HttpRequest], HttpResponseBase]

logger = logging.getLogger(__name__)


class ThreadedHandler(ASGIHandler):
    def __init__(self, static_files: ASGIHandler) -> None:
        self.static_files = static_files
        self.threads = ThreadPool()
        self.crowds = Crowds()
        self.load_middleware(is_async=False)

    def adapt_method_mode(self, is_async: bool, method: Any, *args: Any, **options: Any) -> Any:
        """Leave out the middleware that needs the event loop, which is that of static files."""
        if is_async:
            raise MiddlewareNotUsed
        return super().adapt_method_mode(is_async, method, *args, **options)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        receive = limited(scope, receive)
        try:
            if scope["path"].startswith(settings.STATIC_URL):
                await self.static_files(scope, receive, send)
            else:
                await self._answer(scope, receive, send)
        except TooLarge as error:
            await self._refuse(scope, send, partial(outages.too_large, limit=error.limit))

    async def _answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        except OSError:  # a large body waits in the temporary folder
            logger.exception("A request's body could not be kept.")
            await self._refuse(scope, send, outages.unavailable)
            return
        with body:
            start = partial(self.threads.run, partial(self._respond, scope, body))
            response = await self.crowds.in_turn(f"{scope['method']} {scope['path']}", start)
        await self.send_response(response, send)

    async def _refuse(self, scope: dict[str, Any], send: Any, view: View) -> None:
        """With no middleware, which would read the body."""

        def respond() -> HttpResponseBase:
            request = ASGIRequest(scope, BytesIO())
            translation.activate(translation.get_language_from_request(request))
            return view(request)

        await self.send_response(await self.threads.run(respond), send)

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
