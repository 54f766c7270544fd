"""One typeface for the browsers under test, so that no layout depends on the machine's fonts.

It is Bitstream Vera, which comes with ReportLab. It is a wide one, so it is hard to fit.
"""

import os
import shutil
from functools import cache
from pathlib import Path

import reportlab
from django.conf import settings

RULES = """
<match>
  <edit name="family" mode="assign" binding="strong"><string>Bitstream Vera Sans</string></edit>
  <edit name="hintstyle"><const>hintslight</const></edit>
</match>
"""


@cache
def folder():
    (made := settings.DATA_DIR / "fonts").mkdir()
    for font in Path(reportlab.__file__).with_name("fonts").glob("Vera*.ttf"):
        shutil.copy(font, made)
    places = f"<dir>{made}</dir><cachedir>{made}/cache</cachedir>"
    (made / "fonts.conf").write_text(f"<fontconfig>{places}{RULES}</fontconfig>")
    return made


def environment():
    """For a browser's process."""
    return os.environ | {"FONTCONFIG_FILE": str(folder() / "fonts.conf")}
