"""The manual's page on packs agrees with the types, and its recipes play."""

import re
from typing import get_args

from msgspec import inspect as types
from msgspec.structs import replace

from tests.warcry.packs.packing import ROOT, battle
from undercroft.core.content import catalogue
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import Source
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.vocabulary.ability import AnyEffect

PAGE = (ROOT / "docs/packs-warcry.md").read_text("utf-8")
RECIPES = Source((("eels.toml", "\n".join(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))),))
SCENARIO = replace(RULESET.scenarios.built_in()["slag-yard"], sources=(RECIPES,))


def test_the_faction_fights_and_casts_its_nets():
    _, log = battle(SCENARIO, 1, 3, red="eels:eel-wives", victory="attrition")
    gained = [each.event.lasting.status for each in log if isinstance(each.event, ev.LastingGained)]
    assert "red/eels-netted" in gained


def test_the_new_fighter_is_offered_with_its_faction():
    recruits = RULESET.for_scenario(SCENARIO).forces.recruits("Ashen Watch", [], None)
    assert ("Bellows Boy", 70, False) in [
        (each.name, each.points, each.is_ally) for each in recruits
    ]


def words(shape, seen):
    """Every key and fixed word within it."""
    if isinstance(shape, types.LiteralType):
        yield from shape.values
    elif isinstance(shape, types.StructType) and shape.cls not in seen:
        seen.add(shape.cls)
        for field in shape.fields:
            if field.name not in (*Entry.__struct_fields__, "flag") and field.name != "weapons":
                yield field.encode_name
                yield from words(field.type, seen)
    elif not isinstance(shape, types.StructType):
        inner = (getattr(shape, key, None) for key in ("type", "item_type", "value_type"))
        for each in (*getattr(shape, "types", ()), *filter(None, inner)):
            yield from words(each, seen)


def test_it_has_every_section_key_and_word():
    sections = catalogue.sections(Catalogue)
    found = {word for kind in sections.values() for word in words(types.type_info(kind), set())}
    missing = (
        each for each in {*found, *sections} - {""} if not re.search(f"[`{{] ?{each}[` ]", PAGE)
    )
    assert sorted(missing) == []


def test_the_table_of_verbs():
    rows = re.findall(r"^\| `(\w+)` \|([^|\n]*)\|([^|\n]*)\|.*\|$", PAGE, re.MULTILINE)
    table = {
        verb: [{*re.findall(r"`(\w+)`", cell)} for cell in cells]
        for verb, *cells in rows
        if verb != "do"
    }
    assert table == {
        shape.tag: [
            {f.encode_name for f in shape.fields if f.required == due} for due in (True, False)
        ]
        for shape in map(types.type_info, get_args(AnyEffect))
    }
