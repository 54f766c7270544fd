"""Whose drafts an editor may bring back. The browser keeps them: see `js/studio/drafts.js`."""

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac

from ..accounts.open_forms import FORMER_SECRETS


def draft_owners(request: HttpRequest) -> str:
    """This visitor, and then the guest that they were before they signed in.

    A guest may have no row yet, so they go by their CSRF secret, which every sign-in replaces.
    """
    if request.user.is_authenticated:
        owners = [f"member {request.user.pk}", *request.session.get(FORMER_SECRETS, [])]
    else:
        get_token(request)  # on a first visit, this makes the secret
        owners = [request.META["CSRF_COOKIE"]]
    return " ".join(salted_hmac(__name__, owner).hexdigest() for owner in owners)
