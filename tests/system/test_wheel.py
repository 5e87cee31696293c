"""The wheel, installed beside the libraries of this environment and run far from the checkout."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.system.installation import ROOT

PLACES = {"config": "", "dashboard": "", "extraction": "", "static": "dashboard/", "templates": "dashboard/"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    [built] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"])
    return built


def test_it_holds_every_file_of_the_app_and_nothing_else(wheel):
    wanted = {
        f"{place}{path.relative_to(ROOT)}"
        for folder, place in PLACES.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name} == wanted


def test_the_image_is_built_from_the_same_folders():
    assert {f"!{folder}" for folder in PLACES} < set((ROOT / ".dockerignore").read_text().split())


def test_its_command_imports_and_serves_in_a_folder_of_hostile_modules(wheel, hostscope, tmp_path):
    site, seized, log = tmp_path / "site", tmp_path / "seized", tmp_path / "log"
    install = ["install", "-q", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, timeout=120)
    seized.mkdir()
    for name in ("config", "dashboard", "extraction", "numpy", "kombu", "waitress", "plotly", "segno", "billiard"):
        (seized / f"{name}.py").write_text(f"raise SystemExit('{name} was imported from the current folder')")
    command, where = site / "bin" / "hostscope", {"cwd": seized, "env": hostscope.env | {"PYTHONPATH": str(site)}}
    demo = site / "dashboard" / "demo" / "lantern.csv"
    said = subprocess.check_output([command, "ingest", demo, "--case", "Demo"], text=True, timeout=200, **where)
    assert int(re.search(r"(\d+) providers", said)[1]) > 1
    with log.open("w") as output:
        server = hostscope.server = subprocess.Popen([command, "--port=0", "--processes=1"], stderr=output, **where)
    url = hostscope.wait_for(lambda: server.poll() or re.search(r"http://\S+", log.read_text()))
    assert server.poll() is None, log.read_text()

    def get(path):
        return build_opener(ProxyHandler({})).open(url[0] + path.lstrip("/"), timeout=60).read().decode()

    assets = re.findall(r'"(/static/[^"]+)"', get("/sign-in/"))
    assert assets and all(map(get, assets))
    hostscope.wait_for(lambda: any((hostscope.folder / "home").glob("workers/*")))
