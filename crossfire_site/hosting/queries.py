"""Queries that are turned into SQL once, for the few that nearly every request makes.

Django takes several times as long to write a query's SQL as the database takes to answer it, and
PostgreSQL takes longer to plan a join than to run it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql.compiler import SQLCompiler

Row = TypeVar("Row")


class Parameter(Expression):
    """Stands for a value that is given, by this name, each time that the query is run."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class PreparedQuery(Generic[Row]):
    """`PreparedQuery(User.objects.filter(pk=Parameter("pk", IntegerField()))).rows(pk=7)`"""

    def __init__(self, queryset: "QuerySet[Any, Row]") -> None:
        self.queryset = queryset

    @cached_property
    def _compiled(self) -> tuple[SQLCompiler, str, Any]:
        compiler: Any = self.queryset.all().query.get_compiler(self.queryset.db)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return compiler, sql, parameters

    def rows(self, **values: Any) -> list[Row]:
        compiled, sql, parameters = self._compiled
        connection = connections[self.queryset.db]  # each thread has its own
        filled = [
            one.output_field.get_db_prep_value(values[one.name], connection)
            if isinstance(one, Parameter)
            else one
            for one in parameters
        ]
        # Django still runs it and builds the rows, with a compiler whose work is already done.
        compiler: Any = copy(compiled)
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, filled)
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *args, **options: compiler
        with _planned_once(connection):
            return list(queryset)

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.rows(**values)), None)


@contextmanager
def _planned_once(connection: Any) -> Iterator[None]:
    """PostgreSQL keeps the plan of a statement whose values are sent apart from its text.

    This is not the default, since it allows a statement only 65,535 values.
    """
    if connection.vendor != "postgresql":
        yield
        return
    from django.db.backends.postgresql import base

    connection.ensure_connection()
    link = connection.connection
    usual = link.cursor_factory
    link.cursor_factory = base.ServerBindingCursor  # type: ignore[attr-defined]
    try:
        yield
    finally:
        link.cursor_factory = usual
