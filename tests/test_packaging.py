"""A wheel is built and installed with no network, and used away from the checkout."""

import ast
import json
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src" / "undercroft"


def files_in(package):
    return {
        path.relative_to(package)
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def test_an_installed_wheel_is_whole_and_plays_and_serves(tmp_path):
    site = tmp_path / "site"
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    flags = ["--no-index", "--no-deps", "--no-compile", "--target", site]
    subprocess.run([*pip, *flags, wheel], check=True)
    assert files_in(site / "undercroft") == files_in(SOURCE)

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = [sys.executable, "-c", "import undercroft; print(undercroft.__file__)"]
    assert subprocess.check_output(where, **away).startswith(str(site))

    command = site / "bin" / "undercroft"
    playtest = [command, "playtest", "heroquest/drowned-bell", "--games", "1", "--json"]
    assert json.loads(subprocess.check_output(playtest, **away))["games"] == 1

    serve = [command, "--port", "0", "--no-browser", "--data", tmp_path / "data"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **away) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                front = client.get("/").raise_for_status().text
                links = set(re.findall(r'(?:href|src)="(/[^"#]*)', front))
                assert any(link.endswith(".css") for link in links)
                assert [link for link in links if client.get(link).is_error] == []
        finally:
            server.terminate()


@pytest.fixture
def declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return {canonicalize_name(r.name): r for r in map(Requirement, project["dependencies"])}


def test_every_library_that_the_package_imports_is_declared(declared):
    imported = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"undercroft"}
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    offered = {Requirement(each).name for extra in extras.values() for each in extra}
    needed = {canonicalize_name(providers[name][0]) for name in libraries}
    assert needed - set(declared) - offered == set()


def test_every_declared_library_is_pinned_within_its_range(declared):
    lines = (ROOT / "requirements" / "play.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    assert [name for name, wanted in declared.items() if pins[name] not in wanted.specifier] == []
