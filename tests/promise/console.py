"""Runs one command line after another in a single process, since each start takes a second.

It is given to `manage.py shell`, of any release. Each line of its input is a JSON order, and
each line of its output says how that ended.
"""

import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper

from django.core.management import CommandError, ManagementUtility


def pipe_with(content):
    """It must fit in a pipe's buffer."""
    reading, writing = os.pipe()
    os.write(writing, content)
    os.close(writing)
    return os.fdopen(reading)


def status_of(args, only_parses):
    utility = ManagementUtility(["manage.py", *args])
    try:
        if only_parses:
            utility.fetch_command(args[0]).create_parser("manage.py", args[0]).parse_args(args[1:])
        else:
            utility.execute()
    except CommandError:
        return 1
    except SystemExit as stop:
        return 1 if isinstance(stop.code, str) else stop.code or 0
    return 0


def obey(args, piped, only_parses):
    out = TextIOWrapper(BytesIO(), "utf-8", write_through=True)
    err = TextIOWrapper(BytesIO(), "utf-8", write_through=True)
    with pipe_with(bytes.fromhex(piped)) as sys.stdin, redirect_stdout(out), redirect_stderr(err):
        status = status_of(args, only_parses)
    return {"status": status, "out": out.buffer.getvalue().decode()}


for order in sys.__stdin__:
    print(json.dumps(obey(**json.loads(order))), flush=True)
