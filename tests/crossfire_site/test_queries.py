from datetime import timedelta
from functools import partial

from django.db import connection
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from crossfire_site.accounts.models import Player, User
from crossfire_site.hosting.queries import Parameter, PreparedQuery
from tests.support import at_once


def joined_by(name, moment):
    return User.objects.filter(username=name, is_active=True, date_joined__lte=moment)


PARAMETERS = Parameter("name", CharField()), Parameter("moment", DateTimeField())


def test_it_gives_what_the_plain_query_gives(member, author, django_assert_num_queries):
    player = Player.objects.create(user=member)
    users = PreparedQuery(joined_by(*PARAMETERS).select_related("player"))
    dates = PreparedQuery(joined_by(*PARAMETERS).values_list("date_joined", "is_staff"))
    for name in ("Morgan", "Robin", "' OR 1 = 1 --", "%s"):
        for moment in (member.date_joined, timezone.now(), timezone.now() - timedelta(1)):
            plain = joined_by(name, moment)
            assert users.rows(name=name, moment=moment) == list(plain)
            assert dates.rows(name=name, moment=moment) == list(
                plain.values_list("date_joined", "is_staff")
            )
    with django_assert_num_queries(1):
        assert users.first(name="Morgan", moment=timezone.now()).player == player


def test_threads_share_it_and_each_gets_its_own_rows(transactional_db):
    names = [User.objects.create_user(f"kit{number}").username for number in range(8)]
    query = PreparedQuery(joined_by(*PARAMETERS))

    def ask_often(name):
        return {query.first(name=name, moment=timezone.now()).username for _ in range(20)}

    assert at_once(*(partial(ask_often, name) for name in names)) == [{name} for name in names]


def test_postgresql_plans_it_once_and_other_queries_afresh(member):
    query = PreparedQuery(joined_by(*PARAMETERS).values_list("email", flat=True))
    for _ in range(3):
        assert query.rows(name="Morgan", moment=timezone.now()) == [member.email]
        assert list(User.objects.values_list("first_name", flat=True)) == [""]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            columns = {statement.split(" FROM")[0] for [statement] in cursor}
        assert 'SELECT "accounts_user"."email" AS "email"' in columns
        assert 'SELECT "accounts_user"."first_name" AS "first_name"' not in columns
