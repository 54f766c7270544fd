from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from crossfire_site.core.digests import digest
from crossfire_site.hosting import mail

from ..models import Player, SetupToken, User, new_key


def admit_guest(*, arrival: str | None) -> Player:
    """The one guest for this arrival cookie, however many requests bring it at once."""
    if not arrival:
        return Player.objects.create()
    return Player.objects.get_or_create(arrival=digest(arrival), user=None)[0]


def player_of(*, user: User) -> Player:
    return Player.objects.get_or_create(user=user)[0]


def create_member(*, user: User) -> bool:
    """Save them, unless someone has just taken their name."""
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        return False
    return True


def bot_player(*, level: str) -> Player:
    return Player.objects.get_or_create(bot=level)[0]


def admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


@transaction.atomic
def issue_setup_token() -> str | None:
    """A token that replaces any earlier one, or None if the site has an admin."""
    SetupToken.objects.all().delete()
    if admins().exists():
        return None
    token = new_key()
    SetupToken.objects.create(digest=digest(token))
    return token


def setup_is_open(*, token: str) -> bool:
    return SetupToken.objects.filter(digest=digest(token)).exists() and not admins().exists()


@transaction.atomic
def create_first_admin(*, token: str, user: User) -> bool:
    """Save the user as an admin, unless the token has just been used."""
    deleted, _ = SetupToken.objects.filter(digest=digest(token)).delete()
    if deleted:
        user.is_staff = user.is_superuser = True
        user.save()
    return bool(deleted)


@transaction.atomic
def ask_for_address(*, user: User, address: str, site: str, language: str) -> bool:
    """An empty one removes theirs. A new one must be confirmed: say whether it waits for that."""
    address = User.objects.normalize_email(address)
    row = User.objects.filter(pk=user.pk)
    old, pending = row.select_for_update(no_key=True).values_list("email", "pending_email").get()
    if address == old:
        row.update(pending_email="")
        return False
    row.update(pending_email=address, email=old if address else "")
    if mail.can_send():
        if address:
            mail.queue("confirm", user.pk, site, language)
        is_repeat = address and address == pending
        if old and not is_repeat:
            mail.queue("address_change", user.username, old, address, user.language)
    return bool(address)


def confirm_address(*, user: User, address: str) -> None:
    User.objects.filter(pk=user.pk, pending_email=address).update(email=address, pending_email="")


def set_turn_mail(*, user_id: object, site: str) -> None:
    """An empty `site` turns the mail off."""
    User.objects.filter(pk=str(user_id)).update(turn_mail_site=site)


def set_language(*, user_id: object, language: str) -> None:
    User.objects.filter(pk=str(user_id)).update(language=language)
