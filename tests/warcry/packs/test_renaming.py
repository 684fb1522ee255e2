"""With every id and name in the base pack changed, seeded battles play the same."""

import codecs
import re

import msgspec
import pytest
import tomli_w
from msgspec.structs import replace

from tests.english import english
from tests.warcry.packs.packing import battle
from undercroft.core.content import catalogue
from undercroft.core.content.pack import Source
from undercroft.core.content.references import renamed
from undercroft.core.screen.scene import Viewer
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.ruleset import RULESET

BASE = Catalogue.of()
SECTIONS = {name: getattr(BASE, name) for name in catalogue.sections(Catalogue)}
IDS = {id_ for entries in SECTIONS.values() for id_ in entries}
_NAMING = ("ability", "source", "status", "kind", "victory", "twist", "reason")


def other(word, *_):
    return codecs.encode(word, "rot13")


def changed(entry):
    entry = replace(renamed(entry, other), name=other(entry.name), text=other(entry.text))
    table = msgspec.json.decode(msgspec.json.encode(replace(entry, id="", like="")))
    for each in table.get("abilities", {}).values():
        del each["name"]
    return table


HEAD = {"kind": "pack", "format": 1, "game": "warcry", "id": "base", "name": "Other"}
TABLES = {
    name: {other(k): changed(e) for k, e in found.items()} for name, found in SECTIONS.items()
}
OTHER = Source((("pack.toml", tomli_w.dumps(HEAD | TABLES)),))


def spelt(value, key=""):
    """An event, with the ids that it would have in the other pack."""
    if isinstance(value, dict):
        return {name: spelt(part, name) for name, part in value.items()}
    if key in _NAMING and isinstance(value, str):
        return re.sub("[^/]+$", lambda id_: other(id_[0]) if id_[0] in IDS else id_[0], value)
    return value


@pytest.mark.parametrize(
    ("name", "level", "answers"),
    [
        (
            "cinder-cross",
            "standard",
            {"red": "quarrel-guild", "victory": "hoard", "twist": "gloom"},
        ),
        ("nine-crypts", "random", {"blue": "belfry-shrikes", "victory": "assault"}),
        ("long-gallery", "easy", {"red": "drowned-choir", "victory": "escape", "twist": "fatigue"}),
        ("moated-reliquary", "standard", {"blue": "ashen-watch", "victory": "attrition"}),
    ],
)
def test_the_same_battle_is_fought(name, level, answers):
    scenario, placing = (
        RULESET.scenarios.built_in()[name],
        "players" if level == "easy" else "referee",
    )
    _, log = battle(scenario, 3, 3, level, placing=placing, **answers)
    scenario = replace(scenario, warband=other(scenario.warband), sources=(OTHER,))
    answers = {key: other(each) for key, each in answers.items()}
    played, again = battle(scenario, 3, 3, level, placing=placing, **answers)
    assert IDS.isdisjoint(played.ruleset.catalogue.abilities)
    assert [msgspec.to_builtins(each.event) for each in again] == [
        spelt(msgspec.to_builtins(each.event)) for each in log
    ]
    screen = played.ruleset.screen
    shown = [
        screen.scene(played.state, Viewer("red", ("red",))),
        *(screen.words(e.event) for e in again),
    ]
    text = msgspec.json.encode(english(shown)).decode()
    names = (
        each.name for section in ("abilities", "fighters") for each in SECTIONS[section].values()
    )
    assert [each for each in names if each in text] == []
