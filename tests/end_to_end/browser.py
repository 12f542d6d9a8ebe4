"""Headless Chromium or Firefox, driven over the WebDriver protocol."""
import base64
import json
import os
import re
import shutil
import subprocess
import time
import unittest
import urllib.request

from harness import BUILD

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FIREFOX, GECKO = shutil.which("firefox-esr"), shutil.which("geckodriver") or shutil.which("geckodriver", path=BUILD / "gecko/bin")
ENTER = "\ue007"
DOWN, RIGHT, END, BACKSPACE, CONTROL = "\ue015", "\ue014", "\ue010", "\ue003", "\ue009"
SIZES = ((1280, 800), (390, 780))
needs_browser = unittest.skipUnless(CHROMIUM and DRIVER, "chromium and chromedriver are not installed")
needs_firefox = unittest.skipUnless(FIREFOX and GECKO, "firefox-esr and geckodriver are not installed")

# The least contrast, as WCAG defines it, between the text of some elements and what is behind it.
CONTRAST = """Math.min(...[...document.querySelectorAll(%s)].map(e => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
  const [one, other] = [getComputedStyle(e).color, getComputedStyle(e).backgroundColor].map(light);
  return Math.max(one / other, other / one); }))"""


class Browser:
    def __init__(self):
        self.driver = subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True)
        port = next(found[1] for line in self.driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        self.address = f"http://127.0.0.1:{port}/session"
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--window-size=1200,720"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)  # Chromium does not start as root without it.
        options = {"goog:chromeOptions": {"binary": CHROMIUM, "args": flags}}
        self.address += "/" + self.send("", {"capabilities": {"alwaysMatch": options}})["sessionId"]

    def send(self, path, body=None, method=None):
        request = urllib.request.Request(self.address + path, body and json.dumps(body).encode(), {"Content-Type": "application/json"}, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, page):
        """Loads a path or an address afresh, even if only its fragment is new."""
        self.send("/url", {"url": "about:blank"})
        self.send("/url", {"url": page if isinstance(page, str) else page.as_uri()})

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": metrics})

    def wait_for(self, expression):
        deadline = time.monotonic() + 60
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, f"waited a minute in vain for {expression}"
            time.sleep(0.02)
        return found

    def find(self, selector, text=""):
        (reference,) = self.wait_for(f"[...document.querySelectorAll({json.dumps(selector)})].find(e => e.checkVisibility() && e.textContent.includes({json.dumps(text)}))").values()
        return f"/element/{reference}"

    def click(self, selector, text=""):
        """With the mouse, so it fails if the element is covered."""
        self.send(self.find(selector, text) + "/click", {"click": True})

    def type(self, selector, keys):
        self.send(self.find(selector) + "/value", {"text": keys})

    def is_in_view(self, selector):
        """Whether the start of the element can be seen without scrolling anything."""
        return self.value(f"""(e => {{ const box = e.getBoundingClientRect(), pane = e.closest('.pane')?.getBoundingClientRect() ?? box;
            return e.contains(document.elementFromPoint((e.matches('.row') ? pane.left : box.left) + 3, box.top + box.height / 2)); }})(document.querySelector({json.dumps(selector)}))""")

    def shows(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).checkVisibility()")

    def is_cut_off(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].some(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)")

    def has_focus(self, selector):
        return self.value(f"document.activeElement.matches({json.dumps(selector)})")

    def contrast(self, selector):
        return self.value(CONTRAST % json.dumps(selector))

    def lowest_button(self):
        return self.value("Math.min(...[...document.querySelectorAll('button, select')].filter(e => e.checkVisibility()).map(e => e.offsetHeight))")

    def paste(self, selector, text):
        self.click(selector)
        self.type(selector, CONTROL + "a")
        self.value(f"""(e => {{ const event = new ClipboardEvent('paste', {{ clipboardData: new DataTransfer(), bubbles: true, cancelable: true }});
            event.clipboardData.setData('text/plain', {json.dumps(text)}); e.dispatchEvent(event); }})(document.querySelector({json.dumps(selector)}))""")

    def reload(self):
        self.send("/refresh", {"reload": True})

    def scrolls_sideways(self):
        return self.value("document.documentElement.scrollWidth > innerWidth")

    def value(self, expression):
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})

    def prefer(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("/goog/cdp/execute", {"cmd": "Emulation.setEmulatedMedia", "params": {"features": features}})

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot"))

    def close(self):
        self.send("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()


class Firefox(Browser):
    """It cannot be made as narrow as a phone, nor be told which colours to prefer."""

    def __init__(self):
        self.driver = subprocess.Popen([GECKO, "--port=0"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        port = next(found[1] for line in self.driver.stdout if (found := re.search(r"Listening on .*:(\d+)", line)))
        self.address = f"http://127.0.0.1:{port}/session"
        options = {"moz:firefoxOptions": {"binary": FIREFOX, "args": ["-headless"]}}
        self.address += "/" + self.send("", {"capabilities": {"alwaysMatch": options}})["sessionId"]

    def resize(self, width, height):
        self.send("/window/rect", {"width": max(width, 500), "height": height + 100})
