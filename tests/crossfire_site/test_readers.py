"""Damaged files get a refusal from every reader, and nothing worse."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgame.deck_file import read_deck
from cardgame.engine.errors import IllegalStep, MalformedStep
from cardgame.engine.legal import check
from cardgame.engine.steps import GRAMMAR, Step
from cardgame.models import Match
from cardgame.services.uploads import upload
from crossfire_site.core.http import Refusal
from crossfire_site.core.imports import Rejected
from puzzles import builtin
from puzzles.engine import notation
from puzzles.models import Challenge
from puzzles.services.importing import import_file
from puzzles.transfer.files import read_file
from tests.armada import dealt
from tests.support import DATA, vectors

ODD = st.sampled_from(
    [None, True, -1, 0, 3, 10**30, 0.5, "", "\0", "\ud800", "a1", "Z", [], [[]], {}, {"a": 1}]
)
CHALLENGE = builtin.challenges()[0] | {
    "tileset": notation.write_tileset(builtin.tilesets()["classic"]),
    **{"title": "T", "status": "draft", "daily_on": "2030-01-01", "collections": [{"title": "C"}]},
}
RECORD = vectors("replay")[0]
RECORD = {name: RECORD[name] for name in ("format", "rules", "cards", "pile")} | {
    "steps": RECORD["steps"][:8]
}


@st.composite
def damaged(draw, value):
    """With one part, at any depth, replaced or taken out."""
    if not (value and isinstance(value, dict | list)) or not draw(st.integers(0, 7)):
        return draw(ODD)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(damaged(value[key]))
    if not draw(st.integers(0, 7)):
        del copy[key]
    return copy


@st.composite
def spliced(draw, content):
    start = draw(st.integers(0, len(content)))
    junk = draw(
        st.binary(max_size=6)
        | st.sampled_from([b'"', b",", b"\r", b"\0", b"sep=\r", b"\xff\xfe", b"]"])
    )
    return content[:start] + junk + content[start + draw(st.sampled_from([0, 1, 30, 10**6])) :]


def files(value):
    return damaged(value).map(lambda one: json.dumps(one).encode()) | spliced(
        json.dumps(value).encode()
    )


@pytest.mark.django_db
@settings(max_examples=300)
@given(files(CHALLENGE))
def test_challenge_files(content):
    with suppress(Rejected):
        import_file(found=read_file(content, {}, 60), publish=True, replace=True, is_rehearsal=True)
    assert not Challenge.objects.exists()


@pytest.mark.django_db
@settings(max_examples=300)
@given(files(RECORD))
def test_records(content):
    before = Match.objects.count()
    try:
        upload(content=content)
    except Refusal as refusal:
        refusal.message.encode()  # it can be shown
        assert Match.objects.count() == before


@pytest.mark.django_db
def test_a_record_may_have_every_number_in_quotes():
    quoted = re.sub(r": (\d+)", r': "\1"', json.dumps(RECORD))
    one, other = (upload(content=text.encode()) for text in (quoted, json.dumps(RECORD)))
    assert (one.rules, one.cards, one.snapshot) == (other.rules, other.cards, other.snapshot)


@settings(max_examples=300)
@given(spliced((DATA / "deck.csv").read_bytes()))
def test_decks(content):
    with suppress(Rejected):
        text = read_deck(content).canonical
        assert read_deck(text.encode()).canonical == text


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*GRAMMAR, "S01", "S02", "c1", "c2", "z9", "own", "", "\0", "é"]),
        max_size=6,
    )
)
def test_steps(words):
    state = dealt(south=["S01", "S02"], fleets=({"c1": "S08"}, {}))
    with suppress(MalformedStep, IllegalStep):
        check(state.table, state.hand, step := Step.parse(" ".join(words)))
        assert Step.parse(str(step)) == step
