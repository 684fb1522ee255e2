import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import undercroft
from tests.api import surface

PROMISED = Path(__file__).with_name("surface.txt").read_text("utf-8")
DOCS = Path(__file__).parents[2] / "docs"


def test_the_public_surface_is_what_was_promised():
    assert surface.text().splitlines() == PROMISED.splitlines()


def test_the_manual_has_every_flag_and_every_kind_of_action():
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    flags = set(re.findall(r"^undercroft .*?(--[\w-]+)$", PROMISED, re.MULTILINE))
    assert len(flags) > 30
    assert [flag for flag in sorted(flags) if not re.search(rf"{flag}\b(?!-)", manual)] == []
    kinds = set(re.findall(r" action (\S+)$", PROMISED, re.MULTILINE))
    assert kinds - set(re.findall(r"`([\w-]+)`", (DOCS / "api.md").read_text("utf-8"))) == set()


def test_every_package_but_the_learning_environment_says_that_it_is_private():
    names = [each.name for each in iter_modules(undercroft.__path__) if each.ispkg]
    docs = {name: import_module(f"undercroft.{name}").__doc__ for name in names}
    assert [name for name, doc in docs.items() if not doc.startswith("Private")] == ["rl"]
