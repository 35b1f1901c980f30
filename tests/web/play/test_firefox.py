"""A fight in a stock Firefox, driven through Marionette, the remote control that it has built in."""

import json
import shutil
import socket
import subprocess
import time

import pytest

PATIENCE_SECONDS = 90
ENTER = "\ue007"
# Marionette takes any free port, and Firefox's own services are left with no way to look a host up.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}


def until(found, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := found()):
        assert time.monotonic() < deadline, f"Still waiting for {what()}"
        time.sleep(0.05)
    return result


class Firefox:
    def __init__(self, link):
        self.link = link
        self._reply()
        self.ask("NewSession", timeouts={"implicit": PATIENCE_SECONDS * 1000})

    def _reply(self):
        size = b"".join(iter(lambda: self.link.read(1) or pytest.fail("Firefox has gone."), b":"))
        return json.loads(self.link.read(int(size)))

    def ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.link.write(b"%d:%s" % (len(message), message))
        self.link.flush()
        _, _, error, result = self._reply()
        assert not error, error
        return result

    def open(self, link):
        window = self.ask("NewWindow", type="window")["handle"]
        self.ask("SwitchToWindow", handle=window)
        self.ask("SetWindowRect", width=1366, height=768)
        self.ask("Navigate", url=link)
        return window

    def press(self, name):
        path = f"//button[not(@hidden)][@aria-label='{name}' or normalize-space(text())='{name}']"
        (element,) = self.ask("FindElement", using="xpath", value=path)["value"].values()
        self.ask("ElementClick", id=element)

    def type(self, keys):
        strokes = [{"type": stroke, "value": key} for key in keys for stroke in ("keyDown", "keyUp")]
        self.ask("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def roll(self, face):
        """The stream may bring the outcome before the reply closes the question and frees the keys."""
        self.type(f"{face}{ENTER}")
        self.expect("#question:empty")

    def expect(self, selector, text=""):
        def shown():
            script = "return document.querySelector(arguments[0])?.textContent ?? null"
            return self.ask("ExecuteScript", script=script, args=[selector])["value"]

        until(lambda: (found := shown()) is not None and text in found, lambda: f"{text!r} in {selector}: {shown()}")


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox isn't on PATH.")
    (profile := tmp_path / "profile").mkdir()
    settings = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(settings), encoding="utf-8")
    line = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    port = profile / "MarionetteActivePort"
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: process.poll() is not None or (port.exists() and port.read_bytes()), lambda: "Firefox")
            if process.returncode is not None:
                pytest.skip(f"Firefox can't start on this machine: it exited with {process.returncode}.")
            address = ("127.0.0.1", int(port.read_bytes()))
            with socket.create_connection(address, 2 * PATIENCE_SECONDS) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.kill()


def test_a_fight_in_firefox(serve, firefox):
    table = serve("add Bran 10d10 hp=100 fort=5", "add Orc hp=9 initiative=-20", rules="dnd35")
    phone = firefox.open(table.players_link)
    firefox.press("Mine: Bran")
    firefox.open(table.gm_link)
    firefox.expect("#roster", "Bran")

    firefox.press("Start a fight")
    firefox.press("Fight")
    firefox.expect("#question label:focus-within", "Bran rolls initiative")
    firefox.roll(15)
    firefox.expect("h1", "Bran’s turn")
    firefox.press("Bran")
    firefox.type(f"60{ENTER}")
    firefox.expect("#question label:focus-within", "Bran rolls")
    firefox.ask("Refresh")
    firefox.expect("#question label:focus-within", "Bran rolls")
    firefox.roll(18)
    firefox.expect("#roster", "40/100")
    firefox.type("n")
    firefox.expect("h1", "Orc’s turn")
    firefox.type("u")
    firefox.expect("h1", "Bran’s turn")
    firefox.press("Orc")
    firefox.type(f"30{ENTER}")
    firefox.expect("#log code", "Orc 30")

    firefox.ask("SwitchToWindow", handle=phone)
    firefox.expect("h1", "Your turn, Bran")
    firefox.expect("#party", "40/100")
    firefox.expect("#order", "Orc dead")
