import re

_NUMBER = re.compile(r"\+?[0-9]{1,9}([.,][0-9]*)?([eE][-+]?[0-9]{1,2})?")
_MAYBE_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}[.,][0-9]{3}")


def whole_number(text: str) -> int | str:
    """The whole number that this spells, as `2`, `02` and `2,0` do, or else the text itself."""
    if not _NUMBER.fullmatch(text):
        return text
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else text


def is_ambiguous(text: str) -> bool:
    """Whether its mark could as well part thousands as start decimals, as in `2,000`."""
    return bool(_MAYBE_THOUSANDS.fullmatch(text))
