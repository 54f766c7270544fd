#!/usr/bin/env python3
"""Crossfire's commands. Run `./manage.py help` for the list."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    if find_spec("servestatic") is None:
        venv = Path(__file__).resolve().parent / ".venv"
        if not venv.is_dir() or Path(sys.prefix).resolve() == venv.resolve():
            sys.exit("Crossfire's requirements are not installed. Run scripts/serve once.")
        python = str(venv / "bin" / "python")
        os.execv(python, [python, *sys.argv])

    from crossfire_site.cli import main

    main()
