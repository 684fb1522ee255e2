"""The manual leads nowhere that is not there, and its example of a game works."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src" / "undercroft"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_WITH_DUEL = """
from undercroft import cli, games
games.__path__.append("examples")
games.GAMES += ("duel",)
cli.main()
"""


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\((?!https://)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_lead_somewhere(page):
    for link, target, anchor in links(page):
        assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {target for _, target, _ in links(PAGES[0])} == set()


def test_the_source_paths_and_benchmarks_that_it_names_are_there():
    homes = [ROOT, SOURCE, *(SOURCE / "games").iterdir()]
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    paths = set(re.findall(r"`(\w[\w/-]*(?:/|\.(?:py|js|md|svg|txt)|/[\w-]+\.toml))`", manual))
    assert len(paths) > 40
    assert {path for path in paths if not any((home / path).exists() for home in homes)} == set()
    modules = set(re.findall(r"python -m (\w+(?:\.\w+)+)", manual))
    assert modules
    for module in modules:
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module


def test_a_new_game_needs_only_its_folder_and_its_name(tmp_path):
    def run(*words):
        command = [sys.executable, "-B", "-c", _WITH_DUEL, *words, "--json", "--data", tmp_path]
        return json.loads(subprocess.check_output(command, cwd=ROOT))

    (quest,) = run("check", "duel/first-bout")["quests"]
    assert (quest["name"], quest["playable"]) == ("The First Bout", True)
    report = tmp_path / "report.html"
    played = run("playtest", "first-bout", "--games", "3", "--workers", "1", "--report", report)
    assert played["reasons"] == {"slain": 3}
    assert "the foe fell" in report.read_text("utf-8")
