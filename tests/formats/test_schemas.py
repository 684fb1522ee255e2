import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.packing import EXAMPLES, WADERS, head
from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.formats import schemas

PACKS = [*Path(str(files(games))).glob("*/packs/base"), *EXAMPLES]


def faults(schema, text):
    errors = Draft202012Validator(schema).iter_errors(tomllib.loads(text))
    return [f"{each.json_path}: {each.message[:200]}" for each in errors]


def test_the_whole_is_a_schema_that_any_of_our_files_fits():
    whole = schemas.of_all()
    Draft202012Validator.check_schema(whole)
    assert [*whole["$defs"]] == schemas.names()
    assert faults(whole, head() + WADERS) == [] != faults(whole, head() + "fighter = 1")


@pytest.mark.parametrize("folder", PACKS, ids=lambda path: "/".join(path.parts[-3::2]))
def test_our_packs_and_their_scenarios_are_valid(folder):
    game = tomllib.loads((folder / "pack.toml").read_text("utf-8"))["game"]
    for pattern, kind in (("*.toml", "pack"), ("scenarios/*.toml", "scenario")):
        schema = schemas.of_format(f"{game}-{kind}")
        for path in folder.glob(pattern):
            assert faults(schema, path.read_text("utf-8")) == [], path.name


def test_what_we_write_is_valid():
    for _, ruleset, scenario in games.scenarios():
        schema = schemas.of_format(f"{ruleset.id}-scenario")
        assert faults(schema, ruleset.scenarios.write(scenario)) == []
    for _, ruleset, force in games.forces():
        assert faults(schemas.of_format("warcry-warband"), ruleset.forces.write(force)) == []


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("move = 5", "mvoe = 5", "$.fighters.heron"),
        ("move = 5", "move = 500", "$.fighters.heron.move"),
        ('like = "heron"', "", "$.fighters.stilt"),
        ('id = "fen"', "", "$"),
        ('"warcry"', '"advanced"', "$.game"),
    ],
)
def test_a_slip_is_marked_at_its_place(old, new, place):
    found = faults(schemas.of_format("warcry-pack"), (head() + WADERS).replace(old, new))
    assert {each.partition(": ")[0] for each in found} == {place}


def test_an_unknown_format_is_answered_with_the_nearest():
    with pytest.raises(BadInput, match="did you mean 'warcry-pack'"):
        schemas.of_format("warcry-pak")
