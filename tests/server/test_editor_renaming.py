"""Whatever refers to a name or an id follows it."""

from contextlib import suppress

import pytest

from tests.server.editing import HEAD, STAIRS, Bench
from undercroft.core.files.problems import BadInput
from undercroft.server.editor import edits

QUEST = (
    HEAD
    + STAIRS
    + """
wandering = "bog-rat"
goals = [
    { kind = "slay", target = "Grask" }, { kind = "rescue", target = "Odo" },
    { kind = "fetch", target = "gem" }, { kind = "flag", target = "rung" },
]
monsters = [
    { kind = "orc", name = "Grask", at = [3, 3], items = ["gem"] },
    { kind = "goblin", name = "Guard", at = [4, 3], items = ["helmet"] },
    { kind = "bog-rat", at = [4, 2] },
]
traps = [{ kind = "pit", at = [4, 1] }]
captives = [{ name = "Odo", at = [3, 1] }]
things = [{ id = "gem", name = "Gem" }]
breeds = [{ id = "bog-rat", species = "Bog Rat", kind = "goblin" }]
notes = [{ letter = "A", text = "Hush." }]

[[triggers]]
when = "death"
name = "grask"
letter = "A"
if = [{ alive = "Bog Rat" }, { near = "Odo" }, { carries = "gem" }]
then = [
    { set = "rung" },
    { ally = { name = "Pell" } },
    { heal = 1, who = "Pell", if = [{ flag = "rung" }] },
    { heal = 1, who = "elf" },
]
"""
)


def typed(path, *values):
    bench = Bench(text=QUEST)
    for value in values:
        with suppress(BadInput):
            bench.do(edits.Set(path, value))
    return bench


@pytest.mark.parametrize(
    ("path", "between", "spellings"),
    [
        ("monsters.0.name", ["Guard", "Elf", "Odo"], {'"Grask"': '"Zed"', '"grask"': '"Zed"'}),
        ("captives.0.name", ["Pell", "party"], {'"Odo"': '"Zed"'}),
        ("triggers.0.effects.1.name", ["Odo"], {'"Pell"': '"Zed"'}),
        ("things.0.name", ["Spells"], {'"Gem"': '"Zed"'}),
        ("things.0.id", ["helmet"], {'"gem"': '"zed"'}),
        ("breeds.0.species", ["Pit", "Slay"], {'"Bog Rat"': '"Zed"', '"bog-rat"': '"zed"'}),
        ("breeds.0.id", ["orc", "stairs"], {'"bog-rat"': '"zed"'}),
        ("triggers.0.effects.0.flag", ["r"], {'"rung"': '"zed"'}),
        ("notes.0.letter", ["B"], {'"A"': '"Zed"'}),
    ],
)
def test_a_name_is_followed_through_whatever_is_typed_on_the_way(path, between, spellings):
    expected = QUEST
    for old, new in spellings.items():
        expected = expected.replace(old, new)
    bench = typed(path, "", " ", *between, "", "Z", "Zed")
    if path == "things.0.name":
        expected = expected.replace('"gem"', '"zed"')
    assert bench.it == Bench(text=expected).it
    assert bench.errors == []


def test_a_name_that_nothing_refers_to_may_be_cleared_or_shared():
    assert typed("monsters.1.name", "").it.monsters[1].name == ""
    assert typed("monsters.1.name", "Grask").it.monsters[1].name == "Grask"
    quest = typed("monsters.1.name", "Grask", "Grask II", "Elf", "Elfbane").it
    assert (quest.goals[0].target, quest.triggers[0].effects[3].on) == ("Grask", "elf")


def test_a_name_that_a_goal_needs_is_not_cleared():
    with pytest.raises(BadInput, match="refers to 'Grask'"):
        Bench(text=QUEST).do(edits.Set("monsters.0.name", ""))
