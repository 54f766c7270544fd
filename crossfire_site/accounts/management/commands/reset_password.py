from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from crossfire_site.accounts.models import User
from crossfire_site.hosting.startup import share_secret_key

from ...presenters import reset_path


class Command(BaseCommand):
    help = "Print a link with which a member chooses a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--site", default="", help="its address, if not where it last listened")

    def handle(self, *args: Any, username: str, site: str, **options: Any) -> None:
        if site and not site.startswith(("http://", "https://")):
            raise CommandError("--site must be like https://play.example.org")
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"There is no member called {username!r}.") from None
        if not site and settings.ADDRESS_FILE.exists():
            site = settings.ADDRESS_FILE.read_text()
        share_secret_key()
        self.stdout.write(site.rstrip("/") + reset_path(user))
