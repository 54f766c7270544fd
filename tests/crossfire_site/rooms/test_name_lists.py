import pytest

from crossfire_site.core.http import Refusal
from crossfire_site.rooms.services.classes.name_lists import check_names_fit, read_names


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë\nO’Neil",
        "\ufeff Ann\u00a0 Lee \r\n\r\nZoe\u0308\rO’Neil\r\n\t\r\n",
        "1. Ann Lee\n2) Zoë\n3 - O’Neil",
        "- Ann Lee,\n• Zoë;\n* O’Neil",
        'Name\n"Ann Lee"\n"Zoë"\n"O’Neil"',
        "Class 4B, autumn\n\nPrénom :\nAnn Lee\nZoë\nO’Neil",
        "No.\tFirst name\tSurname\tNotes\n1\tAnn\tLee\tleft-handed\n2\tZoë\n3\t\tO’Neil\t",
        "first_name,last_name,born\nAnn,Lee,2019\nZoë,,2019\n,O’Neil,2018",
        "1\tAnn\tLee\t03/04/2019\tann@example.com\n2\tZoë\n3\tO’Neil",
        "Legal Forename\tLegal Surname\tGender\nAnn\tLee\tF\nZoë\t\tF\n\tO’Neil\tM",
        "Class 4B\n\n1. Ann Lee\n2. Zoë\n3. O’Neil",
        "Ann Lee, Zoë, O’Neil",
        "Ann Lee\tZoë\tO’Neil",
    ],
)
def test_a_list_reads_alike_however_it_was_typed_or_copied(text):
    assert read_names(text) == ["Ann Lee", "Zoë", "O’Neil"]


def test_a_comma_within_a_line_is_part_of_the_name():
    assert read_names('Lee, Ann\n"Roy, Zoë"') == ["Lee, Ann", "Roy, Zoë"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "one on each line"),
        ("Name\n", "one on each line"),
        ("Ann\tLee\tF\tnut allergy\nBob\tRoy", "Which columns"),
        ("Ann, Bob", "one pupil or two"),
        ("Ann\n" + "x" * 61, "at most 60 characters"),
        ("Ann\nB\x07ob", "U+0007"),
        ("x\n" * 201, "at most 200 pupils"),
        ("x" * 200_000, "at most 200 pupils"),
    ],
    ids=range(8),
)
def test_a_bad_list_names_its_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read_names(text)
    assert cause in refused.value.message


def test_each_name_that_comes_twice_is_asked_about():
    with pytest.raises(Refusal, match="two pupils called LÉA, Bob"):
        check_names_fit(["Léa", "Lea", "LÉA", "Bob"], ["bob"])
