from argparse import ArgumentParser
from typing import Any

from crossfire_site.studio.commands import ExportCommand

from ...kinds import FIRST_AUTHORED_NUMBER
from ...models import TileSet
from ...selectors.challenges import numbered
from ...transfer.files import write_file


class Command(ExportCommand):
    help = "Write the numbered challenges, and the tile sets that none uses, as JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--authored", action="store_true", help="leave out the built-in ones")

    def export(self, options: dict[str, Any]) -> bytes:
        chosen = numbered().filter(number__gte=FIRST_AUTHORED_NUMBER if options["authored"] else 0)
        unused = TileSet.objects.filter(challenge=None)
        return write_file(chosen.prefetch_related("entries__collection"), unused)
