"""HTTP requests and a headless Chromium, neither of which leaves this machine."""

import shutil
import urllib.request

import pytest
from selenium import webdriver

AWKWARD_NAME = '<script>window.hacked=1<!-- "it\'s" \\ &amp;\nsecond line é'


def get(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as response:
        return response.read().decode()


class Browser:
    def __init__(self):
        if not (driver := shutil.which("chromedriver")):
            pytest.skip("needs Chromium and chromedriver on PATH")
        options = webdriver.ChromeOptions()
        for flag in [
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(driver))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def open(self, url):
        self.driver.get("about:blank")
        self.errors()
        self.driver.get(url)

    def resize(self, width, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def errors(self):
        """What the console has shown since the last call."""
        return self.driver.get_log("browser")

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def _each(self, selector, expression):
        return self.value(f"[...document.querySelectorAll(arguments[0])].map(node => {expression})", selector)

    def texts(self, selector):
        return self._each(selector, "node.textContent")

    def count(self, selector):
        return len(self.texts(selector))

    def points(self, selector):
        """Of each polyline that takes up room on the page."""
        return self._each(
            selector, "node.getBoundingClientRect().width ? [...node.points].map(p => [p.x, p.y]) : []"
        )
