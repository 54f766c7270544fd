from typing import Any

from django.contrib.auth.management.commands import changepassword

from crossfire_site.accounts.models import User


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> Any:
        """Django's own, for a name in any letter case."""
        if members := User.objects.named(options["username"] or ""):
            options["username"] = members[0].username
        return super().handle(*args, **options)
