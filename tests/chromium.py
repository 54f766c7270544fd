"""Finds and starts Chromium. Run as a module, its exit status says whether there is one."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell comes first: it draws no window round each page, at a third of the cost.
NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ARGS = [*QUIET, "--disable-gpu"]  # with no graphics card, imitating one is the slow way


def find(kind):
    on_path = map(shutil.which, NAMES)
    candidates = [*on_path, kind.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright, env=None):
    return playwright.chromium.launch(executable_path=find(playwright.chromium), args=ARGS, env=env)


def with_profile(browser, folder, env, **options):
    """Another Chromium, which keeps in this folder all that it stores."""
    kind = browser.browser_type
    program = {"executable_path": find(kind), "args": ARGS, "env": env}
    return kind.launch_persistent_context(folder, **program, **options)


if __name__ == "__main__":
    with sync_playwright() as running:
        sys.exit(not find(running.chromium))
