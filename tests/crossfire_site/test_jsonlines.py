import json
import subprocess
import sys

import pytest

from crossfire_site.common.jsonlines import MOST_CHARACTERS, PAUSE, read_documents
from puzzles import builtin
from tests.support import TOP, manage

VALUES = [{"name": "Écume {", "n": 1}, {"name": "b", "n": 2}]
LINES = "\n".join(json.dumps(value, ensure_ascii=False) for value in VALUES)


def read(data, size=1 << 16):
    documents = read_documents(data[at : at + size] for at in range(0, len(data), size))
    return [document.value if not document.error else document.line for document in documents]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n \n"])
@pytest.mark.parametrize("size", [5, 1000])
def test_encodings_and_line_ends(encoding, end, size):
    assert read((LINES + "\n").replace("\n", end).encode(encoding), size) == VALUES


@pytest.mark.parametrize("name", ["é", "€5", "ÅÄÖ", "™", "§¶", "l’île", "½ ×", "a\xa0b"])
def test_each_line_of_a_joined_file_keeps_its_own_encoding(name):
    line = json.dumps({"name": name}, ensure_ascii=False) + "\n"
    joined = b"".join(line.encode(encoding) for encoding in ("cp1252", "utf-8", "utf-8-sig"))
    assert read(joined) == [{"name": name}] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_line_is_read_before_the_next_is_asked_for(encoding):
    def chunks():
        yield '{"name": "上🚀"}\n'.encode(encoding)  # in UTF-16, 上 holds a line end's byte
        raise AssertionError("waited for more")

    assert next(read_documents(chunks())).value == {"name": "上🚀"}


def test_a_byte_of_no_encoding_spoils_only_itself():
    assert read(b'{"name": "\xc9cume\x81"}') == [{"name": "Écume\ufffd"}]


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
    def chunks():
        yield from (b'{"a": 1,\n', PAUSE)
        raise AssertionError("waited for more")

    assert next(read_documents(chunks())).error


def test_an_oversized_line_is_refused():
    assert read(b'{"a": "' + b"x" * MOST_CHARACTERS + b'"}\n{}') == [1, {}]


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
