"""Finds and starts Chromium. Run as a module, its exit status says whether there is one."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell comes first: it draws no window round each page, at a third of the cost.
NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find(playwright):
    on_path = map(shutil.which, NAMES)
    candidates = [*on_path, playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright, env=None):
    args = [*QUIET, "--disable-gpu"]  # with no graphics card, imitating one is the slow way
    return playwright.chromium.launch(executable_path=find(playwright), args=args, env=env)


if __name__ == "__main__":
    with sync_playwright() as running:
        sys.exit(not find(running))
