import json
import re
from datetime import date

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from crossfire_site.core.imports import Rejected
from puzzles.models import Challenge, Collection, TileSet
from puzzles.transfer.files import read_file
from tests.puzzles.support import ADMIN, case, case_with, lines
from tests.support import field, manage, run_command

TINY = {
    "name": "tiny",
    "width": 3,
    "height": 2,
    "tiles": {"I": ["^o"], "A": ["N", "~"], "B": ["p~"]},
}


@pytest.fixture
def load(site, tmp_path):
    def run(content, *flags):
        (file := tmp_path / "in.jsonl").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return run_command("import_challenges", file, *flags)

    return run


def test_export_then_import_gives_the_same_data_and_no_duplicates(load):
    island = [{"tile": "I", "at": "a1", "turn": 0}]
    shelf = [{"title": "=Reefs", "position": 4}]
    text = lines(
        case(title="<b>Écume", status="published", publish_on="2030-01-02", daily_on="2030-01-03"),
        case(1, number=1500, level="wizard", collections=shelf),
        case(1, number=1501, title="Its twin"),
        case(count=2),
        {"tileset": "tiny", "mode": "peace", "islands": island},
        TINY,
        TINY | {"name": "spare", "range": 1},
    )
    assert "7 added, 0 changed" in load(text)[2]
    assert "0 added, 0 changed, 7 there already" in load(text)[2]
    exported = run_command("export_challenges")[1]
    assert "0 added, 0 changed" in load(exported)[2]
    Challenge.objects.filter(number__gt=1000).delete()
    Collection.objects.all().delete()
    TileSet.objects.filter(challenge=None).delete()
    assert load(exported, "--dry-run")[1] == exported
    assert not Challenge.objects.filter(number__gt=1000).exists()
    load(exported)
    assert run_command("export_challenges")[1] == exported


def test_a_taken_number_is_replaced_only_when_asked(load):
    before = Challenge.objects.get(number=5).fingerprint
    assert "it is number 1001 here, not 5" in load(lines(case(number=5)), "--publish")[2]
    assert Challenge.objects.get(number=1001).status == "published"
    assert Challenge.objects.get(number=5).fingerprint == before
    load(lines(case(1, number=5)), "--replace")
    assert Challenge.objects.get(number=5).solution == case_with(1, 1)["expected"]["solutions"][0]


def test_every_fault_is_named_and_nothing_is_stored(load):
    bad = case(mode="truce", level="hard", title="a\0", clues={"navy": ["f9"]}, islands=[])
    status, out, err = load(
        lines(case(), bad, case(count=2, status="published"), 3) + '{"a": 1, "A": 2}'
    )
    assert (status, out, Challenge.objects.filter(number=1001).count()) == (1, "", 0)
    named = [tuple(line.split(": ")[:2]) for line in err.splitlines()]
    assert named[:6] == [
        *(("line 2", name) for name in ("title", "level", "mode", "islands", "clues")),
        ("line 3", "status"),
    ]
    assert "line 4: expected an object" in err
    assert 'line 5: "a" is given twice' in err


def test_a_fault_found_while_storing_undoes_the_rest(load):
    status, _, err = load(lines(TINY, case(daily_on="2030-01-01"), case(1, daily_on="2030-01-01")))
    assert (status, "line 3: daily_on" in err) == (1, True)
    assert not TileSet.objects.filter(name="tiny").exists()
    assert not Challenge.objects.filter(number=1001).exists()


def days():
    return dict(Challenge.objects.filter(number__gt=1000).values_list("title", "daily_on__day"))


def test_a_taken_day_is_left_out_and_the_rest_comes_in(load, client, set_time):
    set_time("2030-01-01T12:00")
    daily = client.get("/puzzles/daily/") and Challenge.objects.get(day="2030-01-01")
    client.post("/puzzles/daily/lay/", daily.solution[0])
    load(lines(case(title="A", daily_on="2030-01-02")))
    wishes = (
        case(day, title=name, daily_on=f"2030-01-0{day}") for day, name in enumerate("BCD", 1)
    )
    status, _, err = load(lines(*wishes))
    assert (status, days()) == (0, {"A": 2, "B": None, "C": None, "D": 3})
    assert "line 1: daily_on: 2030-01-01 has had its daily already" in err
    assert "line 2: daily_on: 2030-01-02 is taken by A" in err


def test_a_file_may_move_its_own_days_about(load, set_time):
    def schedule(*wanted):
        wishes = enumerate(zip("ABC", wanted, strict=False))
        load(lines(*(case(n, title=name, daily_on=f"2030-02-0{day}") for n, (name, day) in wishes)))
        return list(days().values())

    set_time("2030-01-01T12:00")
    assert schedule(1, 2, 3) == [1, 2, 3]
    assert schedule(2, 3, 4) == [2, 3, 4]
    assert schedule(3, 2) == [3, 2, 4]
    assert schedule(2, 4) == [3, 2, 4]  # C holds the 4th, so B stays, and so A does


def test_a_tile_set_gets_its_own_name_though_another_has_its_tiles(load):
    load(lines(TINY))
    for said in ("1 added", "1 there already"):
        assert said in load(lines(TINY | {"name": "variant"}))[2]
    assert TileSet.objects.filter(name__in=["tiny", "variant"]).count() == 2


def test_a_replaced_board_stays_open_to_those_who_played_it(load, client, author_client):
    row = Challenge.objects.get(number=5)
    client.post("/puzzles/5/lay/", row.solution[0])
    load(lines(case(number=5)), "--replace")
    earlier = row.editions.get().get_absolute_url()
    assert client.get(earlier).status_code == 200
    load(lines(case(number=5, status="retired")))
    assert client.get(earlier).status_code == 404
    author_client.post(ADMIN, {"action": "publish", "_selected_action": row.pk})
    assert client.get(earlier).status_code == 200


def shouted(value):
    if isinstance(value, dict):
        return {f" {key.upper()}": shouted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [shouted(item) for item in value]
    return f" {value.swapcase()} " if isinstance(value, str) else float(value)


def test_files_as_people_save_them(load):
    cases = [case(level="expert"), case(1)]
    clean = load(lines(*cases), "--dry-run")[1]
    assert clean.count("\n") == 2
    for text in (lines(*map(shouted, cases)), json.dumps(cases, indent=2)):
        assert load(text.replace("\n", "\r\n").encode("utf-16"), "--dry-run")[1] == clean
    assert "line 3: mode" in load(f"[\n{lines(case())},{lines(case(mode=1))}]")[2]


def test_numbers_in_quotes_and_empty_labels(load):
    text = lines(TINY, case(number=1001, title="1984", collections=[{"title": "A", "position": 2}]))
    clean = load(text, "--dry-run")[1]
    quoted = re.sub(r": (\d+)", r': "\1"', text).replace('"1984"', '1984, "daily_on": ""')
    assert load(quoted, "--dry-run")[:2] == (0, clean)


def day_in(written):
    return read_file(lines(case(daily_on=written)).encode(), {}, 60).items[0].labels["daily_on"]


@pytest.mark.parametrize(
    "written",
    [
        *("2027-3-31", "2027/03/31", "31 March 2027", "31/03/2027", "2027-03-31T00:00:00"),
        *("3/31/2027", "31.03.2027", "Wed, Mar 31st, 2027", "31 mars 2027", "2027-W13-3"),
        *("2027-03-31T23:30:00-05:00", "2027-03-31 00:00", 20270331),
        *("31-Mar-27", "mercredi 31 mars 2027", "le 31 mars 2027"),
    ],
)
def test_dates_as_people_write_them(written):
    assert day_in(written) == date(2027, 3, 31)


@pytest.mark.parametrize(
    ("written", "month", "day"),
    [("2027/3/4", 3, 4), ("4 March 2027", 3, 4), ("04/04/2027", 4, 4), ("1er août 2027", 8, 1)],
)
def test_a_date_with_one_meaning_is_not_called_ambiguous(written, month, day):
    assert day_in(written) == date(2027, month, day)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("03/04/2027", "ambiguous: it could be 2027-03-04 or 2027-04-03"),
        ("3.4.2027 10:00", "ambiguous"),
        ("31/03/27", "ambiguous: it could be 2027-03-31 or 2031-03-27"),
        *((one, "not a date") for one in ("March 2027", "31 March", "2027", "10:00", "Monday")),
        *((one, "not a date") for one in ("2027-02-30", "2027-13-01", "9" * 70, True, [])),
    ],
)
def test_no_date_is_guessed(written, cause):
    with pytest.raises(Rejected, match=f"line 1: daily_on: .*{cause}"):
        day_in(written)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" " * 10_000_001, "10 MB"),
        (b"{}\n" * 10_001, "10000 objects"),
        (b"[" * 33, "32 deep"),
        (b"", "empty"),
        (b'{"number": NaN}', "NaN is not a whole number"),
    ],
    ids=len,
)
def test_limits(load, content, cause):
    assert cause in load(content)[2]


def test_a_dry_run_needs_no_database(tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    done = manage("import_challenges", "-", "--dry-run", stdin=lines(case()).encode(), env=env)
    assert json.loads(done.stdout)["islands"] == case()["islands"]
    assert not list(tmp_path.glob("*.sqlite3"))


def test_the_admin_previews_and_then_stores(site, author_client):
    file = SimpleUploadedFile("mine.json", lines(case(title="<b>Écume"), TINY).encode("cp1252"))
    preview = author_client.post(ADMIN + "import/", {"file": file, "publish": "on"})
    assert "&lt;b&gt;Écume" in preview.text
    assert not Challenge.objects.filter(number=1001).exists()
    author_client.post(ADMIN + "import/", {"carried": field(preview, "carried")})
    row = Challenge.objects.get(number=1001)
    assert (row.title, row.status, LogEntry.objects.count()) == ("<b>Écume", "published", 2)
    exported = author_client.post(ADMIN, {"action": "export", "_selected_action": row.pk})
    assert json.loads(exported.content)["title"] == "<b>Écume"


def test_a_confirmation_does_not_overwrite_an_edit_made_since_the_preview(load, author_client):
    load(lines(case(title="Old")))
    file = SimpleUploadedFile("mine.json", lines(case(title="New", publish_date="")).encode())
    preview = author_client.post(ADMIN + "import/", {"file": file})
    assert "title: Old → New" in preview.text
    assert "publish_date&quot; is ignored" in preview.text
    Challenge.objects.filter(number=1001).update(title="Theirs")
    again = author_client.post(ADMIN + "import/", {"carried": field(preview, "carried")})
    assert "title: Theirs → New" in again.text
    assert Challenge.objects.get(number=1001).title == "Theirs"


def test_each_field_of_each_island_is_judged(load):
    islands = [{"tile": "I1", "at": "z9", "turn": 7}, {"tile": "Q", "at": "a1"}]
    named = [
        line.split(": ")[1:3] for line in load(lines(case(islands=islands)))[2].splitlines()[:-1]
    ]
    assert [" ".join(one) for one in named] == [
        "islands[0] at",
        "islands[0] turn",
        "islands[1] tile",
        "islands[1] turn",
    ]
