"""The shipped nginx configuration, for real: two replicas under a sub-path and TLS."""

import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.files import predictions, upload
from tests.scenes.test_data import TRIAL
from tests.servers import ROOT, free_port, serving

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = [pytest.mark.browser, pytest.mark.skipif(not NGINX, reason="nginx is not installed")]


def configuration(folder, port, replicas):
    """Only the addresses and the certificate's folder differ from what is shipped."""
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    server = next(line for line in site.splitlines() if "server app:8501" in line)
    site = site.replace(server, "\n".join(server.replace("app:8501", f"127.0.0.1:{each}") for each in replicas))
    site = site.replace("listen 8443", f"listen 127.0.0.1:{port}").replace("/etc/nginx/tls", str(folder))
    paths = " ".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors warn; events {{}}"
    return f"{top} http {{ access_log off; {paths}\n{site}}}"


@pytest.fixture
def site(tmp_path):
    """Yields the address, and each replica's process by its port."""
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    with ExitStack() as running:
        replicas = {}
        for _ in range(2):
            port = free_port()
            replicas[port] = running.enter_context(
                serving("--server.baseUrlPath=logitlab", port=port, base="/logitlab")
            )[1]
        port = free_port()
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, replicas))
        nginx = running.enter_context(subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]))
        running.callback(nginx.terminate)
        for _ in range(100):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"https://127.0.0.1:{port}/logitlab", replicas
    assert "temporary file" not in (tmp_path / "errors").read_text()


def in_use(replicas):
    def connected(port, process):
        links = psutil.Process(process.pid).net_connections()
        return any(link.laddr.port == port and link.status == "ESTABLISHED" for link in links)

    (process,) = (process for port, process in replicas.items() if connected(port, process))
    return process


def test_dragging_uploading_and_downloading_work_and_a_lost_upload_is_owned_up_to(visit, site):
    address, replicas = site
    header, rows = TRIAL.split("\n", 1)
    visitor = upload(
        visit("data?view=threshold", address=address, ignore_https_errors=True), f"{header}\n{rows * 3000}"
    )
    assert len(predictions(visitor)) == 3000 * len(rows.splitlines())
    before = visitor.picture()
    visitor.hold_slider(0.2)
    live = visitor.changed_from(before)
    assert visitor.release().picture() == live
    in_use(replicas).kill()
    expect(visitor.page.get_by_text("Your file is no longer here")).to_be_visible(timeout=90_000)
    assert len(predictions(upload(visitor.rest(), TRIAL))) == len(rows.splitlines())


def test_a_page_whose_replica_stops_mid_drag_recovers_with_its_settings(visit, site):
    address, replicas = site
    visitor = visit("?data=moons&degree=3", address=address, ignore_https_errors=True)
    before = visitor.picture()
    visitor.hold_slider(0.2)
    live = visitor.changed_from(before)
    in_use(replicas).kill()
    visitor.page.wait_for_url("**rate=*", timeout=90_000)
    visitor.page.mouse.up()
    assert visitor.rest().picture() == live
    assert visitor.link.items() > {"data": "moons", "degree": "3"}.items()
    visitor.hold_slider(0.6)
    assert visitor.changed_from(live) != live
