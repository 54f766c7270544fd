import logging
import re

_SECRET_IN_PATH = re.compile(
    r"(/account/(?:resume|reset|setup|turn-mail/stop)/)[^\s'\"]+|(/cards/)\w{16}\b"
)
_QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*", re.MULTILINE)


class Discreet(logging.Formatter):
    """Leaves out the secrets of links, and the rows that PostgreSQL quotes, which hold hands."""

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRET_IN_PATH.sub(r"\1\2…", super().format(record))
        return _QUOTED_ROW.sub(r"\1: …", text)
