"""Puts the built-in challenges and deck into the test database, quickly.

Loading them solves every challenge, which takes longer than most tests. So a process loads them
once, and from then on copies the rows that this made.
"""

from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, transaction

from cardgame.models import Deck
from cardgame.services.decks import load_builtin_deck
from puzzles.models import Challenge, TileSet
from puzzles.services.catalogue import load_builtin_challenges

MODELS = TileSet, Challenge, Deck

_inserts = []
_content_type_ids = {}


@transaction.atomic
def load():
    with connection.cursor() as cursor:
        if not _inserts or TileSet.objects.exists():  # a server loads them too, as it starts
            load_builtin_challenges()
            load_builtin_deck()
            _inserts[:] = _inserts or [_insert_for(model, cursor) for model in MODELS]
            return
        for statement, rows in _inserts:
            cursor.executemany(statement, rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)


@transaction.atomic
def keep_content_type_ids():
    """Emptying the database renumbers them, while a server that outlives the test caches them."""
    for row in ContentType.objects.all():
        first_id = _content_type_ids.setdefault(row.natural_key(), row.pk)
        if row.pk != first_id:
            ContentType.objects.filter(pk=row.pk).update(id=first_id)
            Permission.objects.filter(content_type=row.pk).update(content_type=first_id)
    ContentType.objects.clear_cache()


def _insert_for(model, cursor):
    """A statement and its rows, which fill the model's table as it now is."""
    table = model._meta.db_table
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    cursor.execute(f"SELECT {columns} FROM {table} ORDER BY id")
    return f"INSERT INTO {table} ({columns}) VALUES ({places})", cursor.fetchall()
