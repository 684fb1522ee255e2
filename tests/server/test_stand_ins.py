"""A pack's monster takes the place of a stand-in, in every quest with its icon."""

import re

from tests.formats.drawing import STAIRS, drawn, icon
from undercroft.cli.finding import Finder
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store

PACK = """
kind = "pack"
format = 1
game = "heroquest"
id = "mine"
name = "Mine"
monsters.ape = { name = "Ape", attack = 6, body = 9, icons = ["Yeti", "Cave Troll"] }
"""
NUMBERS = "Yeti: Move 4, Attack 2, Defend 1, Body 2, Mind 1"


def add(house, text, name="a.xml"):
    return house.site.post(f"/library?name={name}", content=text).json().get("quest")


def yeti(house, name, **more):
    return add(house, drawn(STAIRS, icon("Yeti", 7, 3), name=name, **more))


def played(data, ref):
    kind = scenario_library.find(Store(data), ref).scenario.catalogue.monsters["yeti"]
    return kind.name, kind.attack, kind.body


def buttons(house):
    return re.findall(r'name="monster" value="(\w+)"', house.site.get("/").text)


def test_a_claim_holds_for_quests_imported_before_and_after_it(house, tmp_path):
    before = yeti(house, "Before")
    assert played(tmp_path, before) == ("Yeti", 3, 3) and len(buttons(house)) == 1
    add(house, PACK, "pack.toml")
    after = yeti(house, "After")
    assert played(tmp_path, before) == played(tmp_path, after) == ("Yeti", 6, 9)
    assert buttons(house) == [] and "by a stand-in" not in house.site.get("/").text
    assert house.site.post("/games", data={"quest": after}).status_code < 400


def test_numbers_in_the_notes_come_before_a_claim(house, tmp_path):
    add(house, PACK, "pack.toml")
    assert played(tmp_path, yeti(house, "Told", notes=[NUMBERS])) == ("Yeti", 2, 2)


def test_a_renamed_quest_is_still_stored_with_its_stand_in(house, tmp_path):
    add(house, PACK, "pack.toml")
    ref = yeti(house, "Old")
    scenario_library.rename(Store(tmp_path), ref.partition("/")[2], "New")
    stored = scenario_library.as_stored(Store(tmp_path), ref)
    assert (stored.name, stored.packs, stored.breeds[0].icon) == ("New", (), "yeti")


def test_the_card_names_no_monster_and_its_button_begins_one_once(house, tmp_path):
    ref = yeti(house, "Cold")
    unfolded = re.sub(r'<details class="spoiler">.*?</details>', "", house.site.get("/").text)
    assert "Cold" in unfolded and "yeti" not in unfolded.lower()
    form = {"quest": ref, "monster": buttons(house)[0]}
    first, again = (
        house.site.post("/workshop/stand-in", data=form, follow_redirects=False) for _ in "12"
    )
    assert first.headers["location"] == again.headers["location"]
    assert first.headers["location"].endswith("#monsters.yeti") and buttons(house) == []
    assert scenario_library.find(Store(tmp_path), ref).scenario.breeds[0].kind.endswith(":yeti")
    assert house.site.post("/workshop/stand-in", data=form | {"monster": "x"}).status_code == 404


def test_the_commands_play_a_file_with_the_packs_claims(tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    (tmp_path / "a.xml").write_text(drawn(STAIRS, icon("CaveTroll", 7, 3)))
    opened = Finder(None, packs=[str(tmp_path / "pack.toml")]).find(str(tmp_path / "a.xml"))
    assert opened.scenario.catalogue.monsters["cave-troll"].body == 9


def test_the_warning_names_only_those_that_are_left(house, tmp_path):
    text = drawn(STAIRS, icon("Yeti", 7, 3), icon("IceGremlin", 8, 3))
    ref = add(house, text)
    assert "2 are left" in house.site.get("/").text
    add(house, PACK, "pack.toml")
    (tmp_path / "pack.toml").write_text(PACK)
    (tmp_path / "a.xml").write_text(text)
    opened = Finder(None, packs=[str(tmp_path / "pack.toml")]).find(str(tmp_path / "a.xml"))
    for problems in (scenario_library.find(Store(tmp_path), ref).warnings, opened.problems):
        (where,) = [each.where for each in problems if "stand-in" in each.message]
        assert "Gremlin" in where and "Yeti" not in where


def test_a_card_keeps_to_its_fold_that_a_monster_cannot_be_harmed(house):
    note = "A  Both orcs here can only be harmed by the Spirit Blade."
    pieces = icon("Door", 5, 3, "rightward"), icon("LetterA", 7, 3), icon("Orc", 7, 2)
    add(house, drawn(STAIRS, *pieces, icon("Orc", 8, 2), notes=[note]))
    page = house.site.get("/").text
    unfolded = re.sub(r'<details class="spoiler">.*?</details>', "", page)
    assert "can harm" in page and "can harm" not in unfolded
    assert unfolded.count("should check") == 1
