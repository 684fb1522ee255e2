"""Nothing that is made in the workshop is lost."""

import io
import zipfile
from pathlib import Path

import pytest

from tests.server import editing
from tests.server.crafting import Tab, photo
from tests.server.house import House
from undercroft.core.files.problems import BadInput
from undercroft.formats import opening
from undercroft.formats.pack import archive
from undercroft.server.data import scenario_library
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Store

PACKS = Path(__file__).parents[1] / "packs"
FEN = b"""# Made one wet weekend.
kind = "pack"
format = 1
game = "heroquest"
id = "fen"
name = "Fen"

# Quicker than it looks.
[Monsters.Stalker]
Like = "Orc"
name = "Stalker"
move = 6  # not 8
"""


@pytest.fixture
def elsewhere(tmp_path_factory):
    house = House(tmp_path_factory.mktemp("elsewhere"))
    yield house
    house.stop()


def bring(house, content, name="pack.zip"):
    reply = house.site.post(f"/library?zip&name={name}", content=content)
    assert reply.status_code == 201, reply.text
    return reply.json()


def opened(house, content, name="pack.toml"):
    return Tab(house.site, path=f"/workshop/{bring(house, content, name)['pack']}")


def exported(tab):
    with zipfile.ZipFile(io.BytesIO(tab.site.get(f"{tab.path}/export").content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def binned(house):
    return len(PackLibrary(house.data).rows.deleted())


@pytest.mark.parametrize("name", ["fenland", "mire", "saltworks"])
def test_an_imported_pack_is_the_same_after_edits_that_come_to_nothing(house, name):
    before = opening.open_pack(archive.of_folder(PACKS / name))
    tab = Tab(house.site, path=f"/workshop/{PackLibrary(house.data).add(before.pack).id}")
    assert binned(house) == 0
    for section, entries in list(tab.work["entries"].items())[:2]:
        tab.turn(f"{section}.{next(iter(entries))}").set("plural", "Many").set("plural", "")
    after = opening.open_pack(exported(tab))
    old, new = (each.ruleset.for_packs([each.pack.source]).catalogue for each in (before, after))
    assert list(old.of_packs()) == list(new.of_packs())
    assert after.pack.scenarios == before.pack.scenarios
    assert binned(house) == 1  # the version that was imported, and none for each change


def test_comments_and_what_is_inherited_stay_as_they_were_written(house):
    tab = opened(house, FEN).turn("monsters.stalker")
    assert "as in Orc" in tab.shown
    assert tab.set("body", 4).entry == {"name": "Stalker", "like": "Orc", "move": 6, "body": 4}
    assert tab.set("attack", 2).entry["attack"] == 2  # the type's default, and not the Orc's
    text = exported(tab)["pack.toml"].decode()
    assert text.startswith("# Made one wet weekend.")
    assert "# Quicker than it looks.\n# not 8\n[monsters.stalker]" in text


def test_importing_the_original_again_changes_places_with_the_edited_one(house):
    tab = opened(house, FEN).turn("monsters.stalker").set("body", 4)
    assert "now in the bin" in bring(house, FEN, "pack.toml")["remark"]
    assert tab.ask()["obstacle"] == "deleted" and binned(house) == 1
    assert not tab.ask(save="deleted")["obstacle"]
    assert Tab(house.site, path=tab.path).turn("monsters.stalker").entry["body"] == 4


def test_importing_its_own_export_leaves_a_pack_as_it_is(house):
    tab = Tab(house.site).make("spells", "Hail")
    assert not tab.upload(photo())
    bring(house, tab.set("effects.0.amount", 0).site.get(f"{tab.path}/export?anyway").content)
    assert not tab.ask()["obstacle"] and binned(house) == 0


def test_two_tabs_never_overwrite_each_other(house):
    first = Tab(house.site).make("monsters", "Eel")
    second = Tab(house.site, path=first.path).turn("monsters.eel")
    first.set("move", 9)
    assert not second.upload(photo())
    assert (second.view["obstacle"], second.view["ahead"]) == ("overtaken", True)
    apart = Tab(house.site, path=second.ask(save="apart")["moved"]).turn("monsters.eel")
    assert "pack.toml" in exported(apart) and apart.entry["art"] in exported(apart)
    assert apart.work["id"] != first.work["id"]
    assert Tab(house.site, path=first.path).turn("monsters.eel").entry == {"name": "Eel", "move": 9}


def test_an_edit_whose_reply_was_lost_counts_once_and_outlasts_a_restart(house):
    tab = Tab(house.site)
    before = tab.view
    tab.make("monsters", "Eel").view = before
    house.restart()
    tab.site = house.site
    assert not tab.make("monsters", "Eel").view["obstacle"]
    assert list(Tab(house.site, path=tab.path).work["entries"]["monsters"]) == ["eel"]


def test_a_backup_holds_unfinished_work_with_its_pictures(house, elsewhere):
    tab = Tab(house.site).make("spells", "Hail").set("effects.0.amount", 0)
    assert not tab.upload(photo())
    backup = house.site.get("/backup").content
    for _ in range(2):
        bring(elsewhere, backup)
    there = Tab(elsewhere.site, path=tab.path).turn("spells.hail")
    assert there.view["text"] == tab.view["text"] and binned(elsewhere) == 0
    assert there.set("effects.0.amount", 2).entry["art"] in exported(there)


def test_a_quest_is_edited_in_the_pack_and_goes_with_it(house, elsewhere):
    tab = Tab(house.site).make("monsters", "Eel")
    pack, address = tab.work["id"], tab.ask(edit={"do": "quest", "how": "new", "value": "Weir"})
    assert "cannot be played yet" in tab.turn("").shown
    easel = editing.Tab(house.site, address["address"])
    easel.use("pieces:stairs", [2, 2])
    easel.use(f"monsters:{pack}:eel", [3.5, 3.5])
    ref = f"heroquest/{pack}:weir"
    assert scenario_library.find(Store(house.data), ref).scenario.monsters[0].kind == f"{pack}:eel"
    assert house.site.get("/").text.count("<h3>Weir</h3>") == 1
    assert "used by the quest “Weir”" in tab.refusal("delete", path="monsters.eel")

    bring(elsewhere, house.site.get(f"{tab.path}/export").content)
    assert elsewhere.site.post("/games", data={"quest": ref}).status_code == 200

    tab.do("quest", how="take-out", value="scenarios/weir.toml")
    assert list(exported(tab)) == ["pack.toml"]
    assert [each.name for each in Store(house.data).quests()] == ["Weir"]


def test_only_the_host_may_enter(shared):
    tab = Tab(shared.site)
    for path in ("/workshop", tab.path, f"{tab.path}/export", f"{tab.path}/cards"):
        assert shared.stranger().site.get(path).status_code == 403


def test_a_check_names_every_faulty_entry():
    text = (
        FEN
        + b"""
[monsters.slow]
move = 99
[monsters.slower]
like = "slow"
[heroes.ann]
name = "Ann"
items = ["sord"]
[spells.dud]
name = "Dud"
"""
    )
    with pytest.raises(BadInput) as raised:
        opening.open_pack({"pack.toml": text})
    assert {each.where.removeprefix("pack.toml, ") for each in raised.value.problems} == {
        "monsters, slow, move",
        "heroes, ann, items #1",
        "spells, dud",
    }
