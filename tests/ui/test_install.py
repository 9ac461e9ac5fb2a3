"""The wheel, installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.scenes.test_requests import GOOD
from tests.servers import ROOT, serving
from tests.ui.test_server import channel

SHIPPED = ["analysis", "core", "pages", "scenes", "ui", ".streamlit"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for name in SHIPPED:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ["app.py", "pyproject.toml", "requirements.txt", "README.md"]:
        shutil.copy(ROOT / name, source)
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, source]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return site


def python(site, code):
    done = subprocess.run([sys.executable, "-c", code], cwd=site, check=True, capture_output=True, text=True)
    return done.stdout.splitlines()[-1]


def test_every_file_is_shipped_under_one_name(site):
    def files(root):
        paths = [path for name in SHIPPED for path in (root / name).rglob("*")]
        return {path.relative_to(root) for path in paths if path.is_file() and path.suffix != ".pyc"}

    assert files(site / "logitlab") == files(ROOT)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"bin", "logitlab"}


def test_core_fits_with_numpy_alone(site):
    code = """
import sys
from logitlab.core import fit
model = fit([[2], [3], [4], [5], [6]], [0, 0, 1, 0, 1])
print(model.status, {"streamlit", "pandas", "scipy", "core"} & set(sys.modules))
"""
    assert python(site, code) == "converged set()"


def test_the_command_loads_core_once(site):
    code = """
import sys, streamlit.web.cli
streamlit.web.cli.main = lambda *given, **more: None
from logitlab.ui.launch import main
main()
import scenes.playground
print([name for name in sys.modules if name.endswith("core.objective")])
"""
    assert python(site, code) == "['core.objective']"


def test_the_command_serves_from_any_folder_and_passes_on_flags(site, tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "PYTHONPATH", str(site))
    with serving(command=[site / "bin" / "logitlab"], cwd=tmp_path) as (address, _), channel(address) as live:
        live.send(json.dumps(GOOD | {"link": {"data": "penguins"}}))
        assert "frame" in json.loads(live.recv(30))
