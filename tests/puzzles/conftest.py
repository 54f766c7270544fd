import pytest

from puzzles.models import Challenge


@pytest.fixture
def solution(site):
    return Challenge.objects.get(number=1).solution
