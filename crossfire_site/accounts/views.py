from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from crossfire_site.core.http import form_view, site_of
from crossfire_site.hosting import mail
from crossfire_site.hosting.body_limits import LARGEST_FILE, body_limit
from crossfire_site.hosting.throttles import count, throttle

from . import visitors, way_back
from .backends import checks_password
from .forms import EmailForm, SignInAgainForm, SignInForm, SignUpForm
from .models import NAME_TAKEN, User, mail_signer
from .open_forms import ask_to_sign_in
from .presenters import address_confirmed_by
from .services import members
from .sittings import hand_over


def _next_page(request: HttpRequest) -> str:
    """The `next` parameter, if it stays on this site."""
    url = request.POST.get("next", request.GET.get("next", ""))
    is_safe = url_has_allowed_host_and_scheme(url, request.get_host(), request.is_secure())
    return url if is_safe else ""


@throttle("sign_up")
@form_view
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return HttpResponseRedirect(_next_page(request) or reverse("home"))
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.save(commit=False)
        if members.create_member(user=user):
            login(request, user)
            messages.success(request, _("Welcome aboard, %(name)s.") % {"name": user.username})
            ask_for_address(request, user, form.cleaned_data.get("email", ""))
            return HttpResponseRedirect(_next_page(request) or reverse("home"))
        form.add_error("username", NAME_TAKEN)
    return render(request, "accounts/sign_up.html", {"form": form, "next": _next_page(request)})


@throttle("sign_up")
@form_view
@sensitive_post_parameters()
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if members.setup_is_open(token=token):
        if not form.is_valid():
            return render(request, "accounts/setup.html", {"form": form})
        user = form.save(commit=False)
        if members.create_first_admin(token=token, user=user):
            login(request, user)
            ask_for_address(request, user, form.cleaned_data.get("email", ""))
            return redirect("admin:index")
    return render(request, "accounts/setup.html", status=404)


@method_decorator(checks_password("username"), "dispatch")
class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm


@checks_password("again-username", success=307)
@form_view
@sensitive_post_parameters()
@never_cache
@body_limit(LARGEST_FILE)  # it may carry any other form
def sign_in_again(request: HttpRequest) -> HttpResponse:
    """Sign in from the page that holds a form, and send that form on its way."""
    target = request.GET.get("next", "")
    is_local = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    if request.method != "POST" or not is_local:
        return redirect("profiles:account")
    form = SignInAgainForm(request, request.POST)
    if not form.is_valid():
        return ask_to_sign_in(request, form, target)
    csrf_secret = request.META.get("CSRF_COOKIE")  # made for the page that holds the form
    login(request, form.get_user())
    request.META["CSRF_COOKIE"] = csrf_secret
    return HttpResponseRedirect(target, preserve_request=True)  # the browser posts it all there


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    guest = visitors.session_guest(request)
    hand_over(request)
    if guest:
        visitors.become_guest(request, guest)
    return redirect("home")


@checks_password()
@form_view
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    user, sent = request.user, request.POST if request.method == "POST" else None
    form = EmailForm(sent, instance=user, initial={"email": user.pending_email or user.email})
    if not form.is_valid():
        return render(request, "accounts/change_email.html", {"form": form})
    if address := form.cleaned_data.get("email", ""):
        count("reset_each", address.lower())
    elif user.email or user.pending_email:
        messages.success(request, _("Your email address is removed."))
    ask_for_address(request, user, address)
    return redirect("profiles:account")


def ask_for_address(request: HttpRequest, user: User, address: str) -> None:
    site, language = site_of(request), request.LANGUAGE_CODE
    if members.ask_for_address(user=user, address=address, site=site, language=language):
        message = _("To confirm %(address)s, open the link that we are mailing to it.")
        messages.info(request, message % {"address": address})


@form_view
@never_cache
@login_required  # or a stranger who got the link through a typing slip could confirm it
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    address = address_confirmed_by(token, user)
    if not address or address not in (user.pending_email, user.email):
        return render(request, "accounts/confirm_email.html", status=404)
    if request.method != "POST" and address != user.email:
        return render(request, "accounts/confirm_email.html", {"address": address})
    members.confirm_address(user=user, address=address)
    messages.success(request, _("Your email address is confirmed."))
    return redirect("profiles:account")


@require_POST
@login_required
def confirm_again(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if address := request.user.pending_email:
        count("reset_each", address.lower())
        ask_for_address(request, request.user, address)
    return redirect("profiles:account")


class NewPassword(SuccessMessageMixin):  # type: ignore[type-arg]
    def form_valid(self, form: Any) -> HttpResponse:
        """Whoever knew the old one may have asked for their own address."""
        form.user.pending_email = ""
        return super().form_valid(form)


@method_decorator(checks_password(), "dispatch")
class ChangePassword(NewPassword, PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("profiles:account")
    success_message = gettext_lazy("Your password is changed.")


class ChooseNewPassword(NewPassword, PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    post_reset_login = True
    success_message = gettext_lazy("Your password is changed, and you are signed in.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django takes the token out of the address by a redirect, which drops `next` too."""
        response = super().dispatch(request, *args, **kwargs)
        assert isinstance(response, HttpResponse)
        return way_back.remember(request, response)

    def get_success_url(self) -> str:
        return way_back.page_of(self.request) or reverse("home")

    def form_valid(self, form: Any) -> HttpResponse:
        return way_back.forget(super().form_valid(form))


@throttle("reset")
@form_view
def reset(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST if request.method == "POST" else None)
    form.fields["email"].label = _("Email address")
    if form.is_valid():
        count("reset_each", form.cleaned_data["email"].lower())
        facts = site_of(request), request.LANGUAGE_CODE, way_back.page_of(request)
        mail.queue("reset", form.cleaned_data["email"], *facts)
        return redirect("accounts:reset_sent")
    template = "accounts/reset.html" if mail.can_send() else "accounts/reset_sent.html"
    return way_back.remember(request, render(request, template, {"form": form}))


@require_safe
def reset_sent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/reset_sent.html", {"sends_mail": mail.can_send()})


@require_POST
@login_required
def turn_mail(request: HttpRequest) -> HttpResponse:
    site = site_of(request) if request.POST.get("wanted") else ""
    members.set_turn_mail(user_id=request.user.pk, site=site)
    members.set_language(user_id=request.user.pk, language=request.LANGUAGE_CODE)
    return redirect("profiles:account")


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    if (chosen := request.POST.get("language", "")) not in dict(settings.LANGUAGES):
        return HttpResponseRedirect(_next_page(request) or reverse("home"))
    if request.user.is_authenticated:
        members.set_language(user_id=request.user.pk, language=chosen)
    return set_language(request)


@csrf_exempt  # a mail program's one-click POST (RFC 8058) has no cookie; the link is the secret
@form_view
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """The link in each mail. It needs no sign-in, and only a POST acts."""
    try:
        user_id = mail_signer().unsign(token)
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        members.set_turn_mail(user_id=user_id, site="")
    return render(request, "accounts/stop_mail.html", {"is_done": request.method == "POST"})
