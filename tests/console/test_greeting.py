"""What `serve` and `demo` print, from real processes."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest
import requests

from vttbridge.cli.sign_in_link import show_link


@contextmanager
def running(command, last_words, **settings):
    """Yields what it has printed, up to the line that holds `last_words`."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("VTTBRIDGE_")}
    env |= {f"VTTBRIDGE_{name.upper()}": str(value) for name, value in settings.items()}
    arguments = [sys.executable, "-m", "vttbridge", command, "--port", "0"]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = ""
            while not re.search(last_words, printed) and (line := process.stdout.readline()):
                printed += line
            yield printed
        finally:
            process.terminate()


def follow(printed, path):
    with requests.Session() as browser:
        browser.trust_env = False
        return browser.get(re.search(rf"http://127\.0\.0\.1:\d+{path}\S+", printed)[0], timeout=30).text


@pytest.mark.parametrize(
    ("access", "verdict"),
    [("editor", "Saxon Shore party is writable."), ("viewer", "cannot write to Saxon Shore party")],
)
def test_serve_signs_the_dm_in_recalls_wounds_and_tries_the_sheet(keyed, fake, access, verdict):
    keyed.link("party")
    keyed.play("damage", target="Hild", amount=12)
    keyed.sync()
    keyed.close()
    fake.books["party"].access = access
    with running("serve", "Saxon Shore party", home=keyed.settings.home, sheets_url=fake.url) as printed:
        assert "Hild is still bleeding, with 25 minutes to live" in printed
        assert "Aelfric" not in printed
        assert verdict in printed
        assert "Next round" in follow(printed, "/in/")


def test_serve_with_no_campaign_prints_a_set_up_link(tmp_path):
    with running("serve", "/set-up/", home=tmp_path) as printed:
        assert "Name your campaign" in follow(printed, "/set-up/")


def test_the_demo_prints_a_link_to_its_console():
    with running("demo", "/in/") as printed:
        assert "Wulfstan" in follow(printed, "/in/")


def test_a_phone_gets_the_wifi_address_and_a_qr_code(monkeypatch, capsys):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.9", "wlan1": "192.168.1.5"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "wlan0") for n in adapters}
    )
    show_link("/in/x", "0.0.0.0", 8420)
    printed = capsys.readouterr().out
    assert re.findall(r"http\S+", printed) == ["http://192.168.1.5:8420/in/x", "http://127.0.0.1:8420/in/x"]
    assert "█" in printed
