import json
import subprocess
import sys

import pytest

from crossfire_site.core.imports import lines_of
from crossfire_site.core.jsonlines import MAX_CHARACTERS, read_documents
from puzzles import builtin
from tests.support import TOP, manage

VALUES = [{"name": "Écume {", "n": 1}, {"name": "b", "n": 2}]
LINES = "\n".join(json.dumps(value, ensure_ascii=False) for value in VALUES)


def read(data):
    documents = read_documents(lines_of(data))
    return [document.value if not document.error else document.line for document in documents]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n \n"])
def test_encodings_and_line_ends(encoding, end):
    assert read((LINES + "\n").replace("\n", end).encode(encoding)) == VALUES


@pytest.mark.parametrize("name", ["é", "€5", "ÅÄÖ", "™", "§¶", "l’île", "½ ×", "a\xa0b"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig"])
@pytest.mark.parametrize("others", [0, 1, 40])
def test_one_unusual_name_is_enough_to_tell_the_encoding(name, encoding, others):
    values = [*builtin.challenges()[:others], {"name": name}]
    text = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)
    assert read(text.encode(encoding))[-1] == {"name": name}


def test_a_line_is_read_before_the_next_is_asked_for():
    def lines():
        yield '{"name": "上🚀"}'
        raise AssertionError("waited for more")

    assert next(read_documents(lines())).value == {"name": "上🚀"}


def test_a_byte_of_no_encoding_spoils_only_itself():
    assert read(b'{"name": "\xc9cume\x81"}') == [{"name": "Écume\x81"}]


def test_numbers_may_be_in_quotes_and_text_stays_text():
    written = {"turn": " 1", "cost": "2.0", "number": "2,000", "rows": "1.5", "title": "1984"}
    assert read(json.dumps(written).encode()) == [written | {"turn": 1, "cost": 2}]


@pytest.mark.parametrize("indent", [0, 2])
def test_objects_over_several_lines(indent):
    values = [{"tiles": [{"a": 1}, {"b": 2}]}] * 2
    assert read("\n".join(json.dumps(value, indent=indent) for value in values).encode()) == values


@pytest.mark.parametrize("bad", ["nonsense", '{"a": 1,', '{"a', "[" * 100_000, "9" * 5000], ids=len)
def test_a_bad_line_spoils_no_other(bad):
    assert read(f"{LINES}\r\n{bad}\r\n{LINES}".encode()) == [*VALUES, 3, *VALUES]


def test_a_fault_in_a_long_object_is_one_error_at_its_line():
    assert read(b'{\n "a": 1,\n "b": oops\n}') == [3]


def test_a_pause_ends_a_cut_off_line():
    def lines():
        yield from ('{"a": 1,', None)
        raise AssertionError("waited for more")

    assert next(read_documents(lines())).error


def test_an_oversized_line_is_refused():
    assert read(b'{"a": "' + b"x" * MAX_CHARACTERS + b'"}\n{}') == [1, {}]


def test_whole_numbers_may_have_a_point():
    assert [type(number) for number in read(b"[2.0, 2.5]")[0]] == [int, float]


def test_standard_input_is_answered_line_by_line_with_no_data_folder(tmp_path):
    command = [sys.executable, TOP / "manage.py", "solve", "-", "--json"]
    env = {"CROSSFIRE_DATA": str(tmp_path / "data")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, env=env) as process:
        for line, key in [(json.dumps(builtin.challenges()[0]), "count"), ("{", "error")] * 2:
            print(line, file=process.stdin, flush=True)
            assert key in json.loads(process.stdout.readline())
    assert process.returncode == 1
    assert not (tmp_path / "data").exists()


def test_a_missing_or_empty_file_is_named():
    assert b"No such file" in manage("solve", "nowhere.json").stderr
    assert b"empty" in manage("solve", "-").stderr
