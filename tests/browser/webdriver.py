"""Firefox and WebKit through Selenium. Playwright drives only its own builds of them, which no package registry has."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

from tests.support.api import until

from .support import PATIENCE_MS, ROOT, Table, lacking

# Selenium is given every path, so it has nothing to fetch. These make sure of it.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

_CALL = """const [value, done] = arguments;
Promise.resolve(value).then(%s).then(result => done({result}), error => done({error: String(error)}));"""
_AT_REST = """() => Promise.allSettled(
    document.getAnimations().filter(each => each.effect.getTiming().iterations < Infinity).map(each => each.finished)
).then(() => null)"""
# The table takes a finger that rests this long for a look at the card.
HOLD_MS = 500


def program(name, advice, *folders):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    return shutil.which(name, path=path) or lacking(f"{name}: {advice}")


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr", "install the package of that name")
    advice = "run `micromamba create -p .tools/geckodriver -c conda-forge geckodriver`, or put it on the PATH"
    path = program("geckodriver", advice, ROOT / ".tools/geckodriver/bin")
    options.add_argument("-headless")
    # Firefox would otherwise ask Mozilla for settings. It heeds the preference only with the variable.
    options.set_preference("services.settings.server", "data:,#remote-settings-dummy/v1")
    env = os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(path, log_output=str(folder / "driver.log"), env=env)
    with webdriver.Firefox(options, service) as driver:
        yield Page(driver, "touch")


@contextmanager
def webkit(folder):
    path = program("WebKitWebDriver", "install the `webkit2gtk-driver` package")
    # With no graphics card, moving cards take all of WebKit's time. So it asks for less motion, as Chromium does.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    with screen() as display:
        env = os.environ | {"HOME": str(folder), "DISPLAY": display, "GDK_BACKEND": "x11"}
        env |= {"XDG_CONFIG_HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(path, log_output=str(folder / "driver.log"), env=env)
        with webdriver.WebKitGTK(service=service) as driver:
            yield Page(driver, "mouse")


@contextmanager
def screen():
    """The name of a new display that nobody sees. WebKit cannot run without one."""
    command = [program("Xvfb", "install the `xvfb` package"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


class Page:
    """A browser's one window, and a finger or a mouse on it. Its pages must come from watched.py."""

    def __init__(self, driver, pointer):
        self.driver, self.pointer = driver, pointer
        driver.set_script_timeout(PATIENCE_MS / 1000 + 5)
        driver.set_page_load_timeout(PATIENCE_MS / 1000)

    def evaluate(self, function, value=None):
        answer = self.driver.execute_async_script(_CALL % function, value)
        assert "error" not in answer, answer["error"]
        return answer.get("result")

    def screenshot(self):
        """In base64. WebKit's driver can sit on one until it is asked again, which Selenium does after a timeout."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.driver.command_executor.client_config, "timeout", 10)
            return self.driver.get_screenshot_as_base64()

    def shown(self, selector, by=By.CSS_SELECTOR):
        """The first such element that is on show, once there is one."""
        find = self.driver.find_elements
        return until(lambda: next((node for node in find(by, selector) if node.is_displayed()), None))

    def stroke(self, start, *points):
        """Press at the first point, pass through the others, and let go."""
        actions = ActionBuilder(self.driver, mouse=PointerInput(self.pointer, self.pointer), duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for point in points:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def faults(self):
        """The script errors, missing files and breaches of the Content-Security-Policy, on every page so far."""
        return self.evaluate("() => sessionStorage.faults ?? ''").splitlines()


class WebDriverTable(Table):
    """A ranked game's table, with the same taps and drags as in Chromium. It waits for moving cards to land."""

    def settle(self, version=0):
        super().settle(version)
        self.page.evaluate(_AT_REST)
        return self

    def press(self, name):
        self.page.shown(f"//button[normalize-space()='{name}']", By.XPATH).click()

    def _start(self):
        start = self.page.shown(".table-start button")
        self.page.evaluate(_AT_REST)
        start.click()
        self.page.shown(".table[data-settled]")

    def _press_at(self, x, y):
        self.page.stroke((x, y))
        # A busy machine can be slow to lift the finger.
        if self.page.pointer == "touch" and self.page.evaluate("() => lastPressMs") >= HOLD_MS:
            self._press_at(x, y)

    def _drag_between(self, start, end):
        self.page.stroke(start, [(a + b) / 2 for a, b in zip(start, end, strict=True)], end)
