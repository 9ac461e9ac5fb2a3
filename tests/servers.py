"""A real server on loopback, and a real browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent
QUIET_BROWSER = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(*flags, port=None, command=(sys.executable, "-m", "streamlit", "run", "app.py"), cwd=ROOT, base=""):
    """Yields the server's address and its process."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}{base}"
    process = subprocess.Popen(
        [*command, f"--server.port={port}", "--server.headless=true", "--logger.hideWelcomeMessage=true", *flags],
        cwd=cwd,
    )
    try:
        deadline = time.monotonic() + 90
        while not healthy(address):
            assert process.poll() is None and time.monotonic() < deadline, "The server did not start."
            time.sleep(0.1)
        yield address, process
    finally:
        process.terminate()
        process.wait(30)


def healthy(address):
    with suppress(OSError), urllib.request.urlopen(f"{address}/_stcore/health", timeout=5) as reply:
        return reply.read() == b"ok"


def chromium_path():
    """An installed Chromium, or None for the one that Playwright downloads."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_BROWSER.split())
