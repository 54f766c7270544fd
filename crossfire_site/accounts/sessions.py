"""Sessions that last while they are used, and that leave other sites' cookies alone.

Browsers share a host's cookies among all its ports, so each site's cookie has a name of its own.
A session under another name is taken over if it is in this site's database: it is from before the
names, or from before the site moved.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from crossfire_site.hosting.secret_key import SESSION_COOKIE_PREFIX
from crossfire_site.hosting.sqlite import without_waiting

SHARED_COOKIE = "sessionid"
SESSION_KEY = re.compile(r"[a-z0-9]{32}")
MAX_COOKIES = 200  # more than a browser keeps for a host
RENEW_AFTER = timedelta(days=1)


class SessionStore(db.SessionStore):
    """Keep this class's name, which salts the signature of every stored session."""

    def __init__(self, session_key: str | None = None, others: Sequence[str] = ()) -> None:
        self.candidates = [key for key in (session_key, *others) if key]
        self.expires_at: datetime | None = None
        self.replaced_key: str | None = None
        super().__init__(next(iter(self.candidates), None))

    def load(self) -> dict[str, Any]:
        """The first of the candidates that is a session of this site."""
        keys, self.candidates = self.candidates or [self.session_key or ""], []
        live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        row = min(live, key=lambda row: keys.index(row.pk), default=None)
        if row is None:
            self._session_key = None
            return {}
        self._session_key = row.pk
        self.expires_at = row.expire_date
        return self.decode(row.session_data)

    def cycle_key(self) -> None:
        """The old key lasts until the new one is saved, so a sign-in that fails loses no guest."""
        self.update(dict(self.items()))  # load it, and mark it as changed
        self.replaced_key = self.replaced_key or self.session_key
        self._session_key = None

    @transaction.atomic
    def create(self) -> None:
        super().create()
        self._delete_replaced()

    def flush(self) -> None:
        super().flush()
        self._delete_replaced()

    def _delete_replaced(self) -> None:
        if self.replaced_key:
            Session.objects.filter(pk=self.replaced_key).delete()
            self.replaced_key = None

    def is_due_for_renewal(self) -> bool:
        if self.expires_at is None:
            return False
        return self.get_expiry_date() - self.expires_at > RENEW_AFTER

    def renew(self) -> bool:
        """Move only its end, since another request may be changing its data."""
        try:
            with without_waiting():
                row = Session.objects.filter(pk=self.session_key)
                return bool(row.update(expire_date=self.get_expiry_date()))
        except OperationalError:  # the next request will try again
            return False


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        names = [name for name in request.COOKIES if name.startswith(SESSION_COOKIE_PREFIX)]
        names = [settings.SESSION_COOKIE_NAME, *names[:MAX_COOKIES], SHARED_COOKIE]
        values = dict.fromkeys(request.COOKIES.get(name, "") for name in names)
        request.session = SessionStore(others=[key for key in values if SESSION_KEY.fullmatch(key)])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        if session.modified:
            return super().process_response(request, response)
        # A cookie that names no session stays. Deleting it would delete the new one, if a sign-in
        # in another tab has just replaced it.
        if session.accessed:
            patch_vary_headers(response, ["Cookie"])
        if session.expires_at is None:
            return response
        is_renewed = session.is_due_for_renewal() and session.renew()
        is_taken_over = request.COOKIES.get(settings.SESSION_COOKIE_NAME) != session.session_key
        if is_renewed or is_taken_over:
            _renew_cookies(request, response)
        return response


def _renew_cookies(request: HttpRequest, response: HttpResponse) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        str(request.session.session_key),
        max_age=request.session.get_expiry_age(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    name = settings.LANGUAGE_COOKIE_NAME
    language = request.COOKIES.get(name, "")
    if language in dict(settings.LANGUAGES) and name not in response.cookies:
        response.set_cookie(
            name,
            language,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite="Lax",
        )
