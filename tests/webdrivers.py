"""Starts Firefox and WebKit by WebDriver. Run as a module, it prints the programs that it lacks."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from selenium import webdriver

from tests import fonts

# scripts/test installs geckodriver here, since Debian has no package of it.
PATH = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "geckodriver", "bin"))])
NAMES = {
    "firefox": ["firefox-esr", "firefox"],
    "geckodriver": ["geckodriver"],
    "WebKitWebDriver": ["WebKitWebDriver"],
    "Xvfb": ["Xvfb"],
}


def find(program):
    return next(filter(None, (shutil.which(name, path=PATH) for name in NAMES[program])), None)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # for a viewport narrower than a window may be
    options.set_preference("ui.useOverlayScrollbars", 1)  # as on a phone, they take no room
    options.set_preference("fission.autostart", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("security.sandbox.content.read_path_whitelist", f"{fonts.folder()}/")
    service = webdriver.FirefoxService(find("geckodriver"), env=fonts.environment())
    with webdriver.Firefox(options, service) as driver:
        driver.command_executor.client_config.timeout = 60
        yield driver


@contextmanager
def webkit():
    with _virtual_screen() as display, TemporaryDirectory() as home:
        # The toolbar's buttons would keep the window wider than a phone.
        (theme := Path(home, "gtk-3.0")).mkdir()
        (theme / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
        env = fonts.environment() | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "HOME": home,
            "XDG_CONFIG_HOME": home,
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # OpenGL with no graphics card is slow
        }
        service = webdriver.WebKitGTKService(find("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.command_executor.client_config.timeout = 60
            yield driver


def set_viewport(driver, width, height):
    if isinstance(driver, webdriver.Firefox):
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    else:
        toolbar = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(width, height + toolbar)


@contextmanager
def _virtual_screen():
    """WebKit has no headless mode."""
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


if __name__ == "__main__":
    print(*(program for program in NAMES if not find(program)))
