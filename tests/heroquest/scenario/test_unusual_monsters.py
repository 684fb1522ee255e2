"""What `check` says of monsters with powers."""

import re
from pathlib import Path

import pytest

from tests.heroquest.position import quest
from tests.heroquest.rules.test_abilities import HEAD
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.scene import Token
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.scenario import checker, reader, writer
from undercroft.games.heroquest.scene.briefing import briefing
from undercroft.games.heroquest.scene.chart import chart

MANUAL = (Path(__file__).parents[3] / "docs" / "monsters.md").read_text("utf-8")
START = {"starts": [{"squares": [(0, 5)]}], "goals": [{"kind": "slay", "target": "X"}]}


def made(more=None, **keys):
    monster = {"kind": "orc", "name": "X", "at": (5, 0), **keys}
    return quest(version=2, monsters=[monster], **START | (more or {}))


def errors(more=None, **keys):
    return " ".join(
        str(each) for each in checker.check(made(more, **keys)) if each.level == "error"
    )


def test_the_manuals_recipes_are_sound_and_are_written_back_as_they_were():
    head = 'version = 2\ngame = "heroquest"\nname = "All"\nstarts = [{ squares = [[10, 11]] }]\n'
    head += 'goals = [{ kind = "slay", target = "The Castellan" }]\n'
    read = reader.read(head + re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert checker.check(read) == [] and reader.read(writer.write(read)) == read


@pytest.mark.rule("HQ-X-12")
def test_a_large_monster_needs_room_and_the_chart_shows_where():
    assert not errors(large=True)
    assert "the square behind [5, 0] is not free" in errors(large=True, facing="north")
    assert "no square beside" in errors({"blocks": [(4, 0), (6, 0)]}, large=True)
    (plan,) = chart(made(large=True, facing="west")).boards
    assert [each.tail for each in plan.shapes if isinstance(each, Token)] == [(1, 0)]


@pytest.mark.rule("HQ-X-14")
def test_a_quarry_must_be_able_to_become_harmable():
    def lever(at):
        return {"triggers": [{"when": "step", "at": [at], "effects": [{"do": "set", "flag": "f"}]}]}

    assert not errors(lever((0, 0)), unharmed_until=[{"flag": "f"}])
    assert "nothing that harms" in errors(lever((11, 8)), unharmed_until=[{"flag": "f"}])
    assert "cannot be a roll" in errors(dormant_until=[{"roll": 6, "is": 6}])


@pytest.mark.rule("HQ-X-16")
def test_a_monster_cannot_become_itself_for_ever():
    breeds = [
        {"id": "a", "kind": "orc", "becomes": "b"},
        {"id": "b", "kind": "orc", "becomes": "a"},
    ]
    assert "endless loop" in errors({"breeds": breeds}, kind="a")
    with pytest.raises(BadInput, match="endless loop"):
        Catalogue.of([Source((("p.toml", HEAD + '[monsters.a]\nbecomes = "a"'),))])


def test_one_monsters_abilities_are_checked_as_a_breeds_are():
    assert "steal needs" in errors(abilities=[{"when": "wounds", "effects": [{"do": "steal"}]}])
    loop = [{"when": "healed", "effects": [{"do": "heal", "amount": 1}]}]
    assert "endless loop" in errors(abilities=loop)
    assert "unknown monster" in errors(kind="ork", abilities=loop)


def test_the_printed_sheet_tells_of_a_kinds_powers_and_of_one_monsters():
    hold = [{"when": "wounds", "effects": [{"do": "hold"}]}]
    told = str(briefing(made({"packs": ["ebb"]}, kind="ebb:kettle-crab", abilities=hold)).remarks)
    assert "Kettle Crab: It attacks 2 times a turn. Beaten to 1 Body" in told
    assert "When its attack wounds: Holds the target fast" in told


def test_a_borrowed_piece_is_no_other_name_for_a_monster():
    catalogue = Catalogue.of(wanted=["ebb"])
    assert name_key(catalogue, "Goblin") != name_key(catalogue, "Saltling")
    assert name_key(catalogue, "Fimir") == name_key(catalogue, "Creelback")
