from datetime import date

import pytest
from django.db import IntegrityError

from puzzles.models import Challenge
from puzzles.services import fresh
from puzzles.services.catalogue import copy_of


def test_a_row_made_with_no_kind_gets_that_of_its_address(site):
    first = Challenge.objects.get(number=1)
    addresses = {
        "lesson": {"number": 950},
        "built_in": {"number": 1000},
        "authored": {"number": 1001},
        "daily": {"day": date(2030, 1, 1)},
        "fresh": {"code": "a"},
        "edition": {"code": "b", "edition_of": first},
    }
    rows = [copy_of(first, **address) for address in addresses.values()]
    for row in rows[:3]:
        row.save()
    Challenge.objects.bulk_create(rows[3:])
    assert [Challenge.objects.get(pk=row.pk).kind for row in rows] == list(addresses)
    assert set(addresses) == set(Challenge.Kind)


def test_generated_challenges_have_their_kinds(site, client):
    client.post("/puzzles/fresh/", {"size": "5", "mode": "navy", "level": "starter"})
    assert Challenge.objects.get(number=None).kind == "fresh"
    assert fresh.daily(day=date(2025, 1, 6)).kind == "daily"


def test_a_kind_that_belies_its_row_is_refused(site):
    with pytest.raises(IntegrityError):
        Challenge.objects.filter(number=1).update(kind="daily")
