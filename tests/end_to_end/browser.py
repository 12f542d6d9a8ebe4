"""Headless Chromium, driven over the WebDriver protocol."""
import base64
import json
import os
import re
import shutil
import subprocess
import urllib.request

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
DOWN, RIGHT, END = "\ue015", "\ue014", "\ue010"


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
        request = urllib.request.Request(self.address + path, body and json.dumps(body).encode(), method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, path):
        self.send("/url", {"url": path.as_uri()})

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
