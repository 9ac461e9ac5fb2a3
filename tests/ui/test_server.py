"""The routes and their guards, on a real server."""

import gzip
import json
import re
import socket
import sys
import urllib.request
from importlib.resources import files

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.scenes.test_requests import GOOD
from tests.servers import serving
from ui import assets

# Were a guard to let a foreign origin through, Streamlit would look up the machine's address. Here it cannot.
OFFLINE = (
    "import sys; from streamlit import net_util; from streamlit.web import cli; "
    "net_util.get_external_ip = net_util.get_internal_ip = lambda: 'elsewhere.example'; cli.main(sys.argv[1:])"
)


@pytest.fixture(scope="module")
def address():
    with serving("--server.baseUrlPath=lab", command=(sys.executable, "-c", OFFLINE, "run", "app.py"), base="/lab") as (
        url,
        _,
    ):
        yield url


def channel(address, path="live/frames", **options):
    return connect(f"{address.replace('http', 'ws')}/{path}", proxy=None, **options)


def test_each_request_gets_one_reply_in_order_and_a_bad_one_harms_nobody(address):
    with channel(address) as mine, channel(address, origin=address.removesuffix("/lab")) as theirs:
        for text in [json.dumps(GOOD), "nonsense", json.dumps(GOOD | {"pointer": [0, 0, 0]})]:
            mine.send(text)
        assert [list(json.loads(mine.recv(30))) for _ in range(3)] == [["frame"], ["error"], ["hover"]]
        theirs.send(json.dumps(GOOD))
        assert "frame" in json.loads(theirs.recv(30))


@pytest.mark.parametrize("path", ["live/frames", "_stcore/stream"])
@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_foreign_origins_are_refused_before_anything_is_looked_up(address, path, origin):
    with pytest.raises(InvalidStatus, match="403"):
        channel(address, path, origin=origin)


@pytest.mark.parametrize(("message", "code"), [("x" * 20_000, 1009), (b"{}", 1003)], ids=["oversized", "binary"])
def test_oversized_and_binary_messages_close_the_socket(address, message, code):
    with channel(address) as live:
        live.send(message)
        with pytest.raises(ConnectionClosedError) as closed:
            live.recv(30)
    assert closed.value.rcvd.code == code


def test_plotly_is_served_compressed_and_immutable(address):
    request = urllib.request.Request(f"{address}{assets.folder()}plotly.min.js", headers={"Accept-Encoding": "gzip"})
    with urllib.request.urlopen(request) as reply:
        assert "immutable" in reply.headers["Cache-Control"]
        assert b"plotly.js" in gzip.decompress(reply.read())[:100]


def test_streamlits_scripts_are_the_same_whether_compressed_or_not(address):
    with urllib.request.urlopen(f"{address}/") as page:
        script = re.search(r"static/js/[\w.-]+\.js", page.read().decode())[0]
    request = urllib.request.Request(f"{address}/{script}", headers={"Accept-Encoding": "gzip"})
    with urllib.request.urlopen(request) as packed, urllib.request.urlopen(request.full_url) as plain:
        on_disk = (files("streamlit") / "static" / script).read_bytes()
        assert gzip.decompress(packed.read()) == plain.read() == on_disk


def test_it_listens_on_one_loopback_address_only(address):
    port = int(address.removesuffix("/lab").rpartition(":")[2])
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", port), timeout=2)
