"""Books in the library."""

import json
import re
from base64 import b64encode

import pytest
from msgspec.structs import replace

from tests.server import quests
from tests.server.folder import slay_and_leave
from tests.server.house import House
from tests.server.players import ALONE, add_quest, begin
from tests.server.shelves import MILL, quest, zipped
from undercroft.formats.saved_game import Deed
from undercroft.server.data import onward, scenario_library
from undercroft.server.data.books import Books
from undercroft.server.data.party import Party
from undercroft.server.data.store import Store

RULE = "A  Each hero must whistle a tune, or swap his boots with his neighbour."


def drop(house, files, name="Mill.zip"):
    return house.site.post(f"/library?zip&name={name}", content=zipped(files)).json()


def contents(house):
    store = Store(house.data)
    files = {each.id: each.source for each in store.quests()}
    return {
        book.name: [
            [files[e.quest] for e in chapter if e.quest in files] for chapter in book.chapters
        ]
        for book in Books(store).all()
    }


def following(house, *files, lost=False):
    """The file of the quest that a party goes on to, which has played these."""
    library = scenario_library.imported(Store(house.data))
    refs = {each.source: each.ref for each in library}
    deeds = [Deed(refs[each], "", True, "", "") for each in files]
    deeds[-1] = replace(deeds[-1], won=not lost)
    ways = onward.ways_on(Party("p", "heroquest", "P", tuple(deeds)), library)
    return [way.quest.source for way in ways]


def test_a_party_goes_through_a_book_within_one_edition(house):
    drop(house, MILL)
    assert following(house, "Mill-1-Yard_US.xml") == ["Mill-2-Race_US.xml"]
    assert following(house, "Mill-1-Yard_US.xml", "Mill-2-Race_US.xml") == ["Mill-10-Loft_US.xml"]
    assert following(house, "Mill-1-Yard_EU.xml") == ["Mill-10-Loft_EU.xml"]
    assert following(house, "Mill-1-Yard_EU.xml", lost=True) == ["Mill-1-Yard_EU.xml"]
    assert following(house, "Mill-1-Yard_EU.xml", "Mill-10-Loft_EU.xml") == []


def test_a_victory_leads_on_and_only_then_is_the_next_story_shown(house):
    files = {
        f"{n}.toml": quests.KEEPER.replace("name = ", f'story = "Tale {n}"\nname = ', 1)
        for n in (1, 2, 3)
    }
    reply = drop(house, files)
    address = f"/books/{reply['book']}"
    page = house.site.get("/").text + house.site.get(address).text
    assert [f"Tale {n}" in page for n in (1, 2, 3)] == [True, False, False]
    game = begin(house.site, {"quest": reply["quests"][0], **ALONE})
    slay_and_leave(house.data, game)
    assert house.sit(game).update["ending"]["next"]["ref"] == reply["quests"][1]
    page = house.site.get(address).text
    assert [f"Tale {n}" in page for n in (1, 2, 3)] == [True, True, False]
    assert "1 of 3 won" in page and "1 of 3 won" in house.site.get("/").text


def test_a_bad_file_keeps_no_other_out_and_litter_is_passed_over(house):
    litter = {
        "__MACOSX/Mill/._a.xml": "\0",
        "Mill/.DS_Store": "\0",
        "Mill/Icon\r": "",
        "Mill/map.pdf": "%PDF",
    }
    files = {f"Mill\\{path}": text for path, text in MILL.items()}
    reply = drop(house, files | litter | {"Mill/torn.xml": "<quest"}, "Archive.zip")
    assert [each["where"].split(",")[0] for each in reply["problems"]] == ["torn.xml"]
    assert [len(each) for each in contents(house)["Mill"]] == [2, 1, 2]


def test_importing_again_doubles_nothing_and_keeps_what_the_player_did(house):
    first = drop(house, MILL)
    race, book = first["quests"][2], f"/books/{first['book']}"
    house.site.post(f"/{race}/rename", data={"name": "Weir"})
    house.site.post(f"{book}/rename", data={"name": "Flour"})
    house.site.post(
        f"{book}/order",
        data={"order": json.dumps([["", [first["quests"][n][8:] for n in (2, 0, 3)]]])},
    )
    before = contents(house)
    assert before["Flour"][0] == ["Mill-2-Race_US.xml"]
    folder = {f"Other/{path}": b64encode(text.encode()).decode() for path, text in MILL.items()}
    again = house.site.post("/library?folder&name=Other", json=folder).json()
    assert (again["was_listed"], again["quests"], contents(house)) == (
        True,
        first["quests"],
        before,
    )
    assert len(Store(house.data).quests()) == len(MILL)
    drop(house, MILL | {"Mill-11-Roof_US.xml": quest("Roof")})
    assert contents(house) == {"Flour": [*before["Flour"], ["Mill-11-Roof_US.xml"]]}


def test_the_campaign_follows_the_players_order(house):
    reply = drop(house, MILL)
    order = [["", [reply["quests"][n][8:] for n in (0, 3, 2)]]]
    house.site.post(f"/books/{reply['book']}/order", data={"order": json.dumps(order)})
    assert following(house, "Mill-1-Yard_US.xml") == ["Mill-10-Loft_US.xml"]
    assert house.site.post(f"/books/{reply['book']}/order", data={"order": "?"}).status_code == 400


def test_a_book_goes_to_the_bin_and_comes_back_as_one_thing(house):
    reply, store = drop(house, MILL), Store(house.data)
    drop(house, {"1.xml": MILL["Mill-1-Yard_EU.xml"], "2.xml": quest("Shed")}, "Odds.zip")
    house.site.post(f"/{reply['quests'][2]}/remove")
    before = contents(house)
    house.site.post(f"/books/{reply['book']}/remove")
    assert sorted(each.name for each in store.quests()) == ["Shed", "Yard"]
    page = house.site.get("/bin").text
    assert page.count("<h2>") == 2 and "<h2>Mill" in page and "<h2>Race" in page
    house.site.post(f"/bin/book/{reply['book']}/restore")
    assert contents(house) == before
    house.site.post(f"/books/{reply['book']}/remove")
    house.site.post(f"/bin/book/{reply['book']}/purge")
    assert [name for _, name, _ in store.library.deleted()] == ["Race"]
    assert len(store.quests()) == 2 and house.site.get(f"/books/{reply['book']}").status_code == 404


def test_a_backup_holds_the_books(house, tmp_path_factory):
    drop(house, MILL)
    backup, other = house.site.get("/backup").content, House(tmp_path_factory.mktemp("other"))
    try:
        for _ in range(2):
            assert "1 book" in other.site.post("/library?backup", content=backup).json()["remark"]
        assert contents(other) == contents(house)
    finally:
        other.stop()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (MILL | {"../up.pdf": ""}, "leads out of the book"),
        (MILL | {"C:\\up.xml": ""}, "leads out of the book"),
        ({f"{n}.xml": "" for n in range(1001)}, "the limit is 1,000"),
        ({f"{n}.xml": " " * (4 << 20) for n in range(13)}, "the limit is 50 MB"),
        ({"map.pdf": ""}, "it holds no quest"),
    ],
)
def test_a_zip_past_the_limits_is_refused_whole(house, files, cause):
    assert cause in drop(house, files)["problems"][0]["message"]
    assert Store(house.data).quests() == []


def test_a_cards_verdict_follows_an_edit(house):
    ref, store = add_quest(house.site, quest("Yard", notes=[RULE])), Store(house.data)
    assert "It needs the table for 1 note." in house.site.get("/").text
    kept = store.quest(ref.removeprefix("library/"))
    assert store.swap_quest(
        kept, replace(kept, text=kept.text.replace("manual = true", "manual = false"))
    )
    page = house.site.get("/").text
    assert "It plays by itself." in page and "needs the table" not in page


def test_the_front_page_reads_no_quest_that_was_imported(house):
    reply = drop(house, MILL)
    scenario_library._read.cache_clear()
    assert "Race" in house.site.get("/").text + house.site.get(f"/books/{reply['book']}").text
    assert scenario_library._read.cache_info().misses == 0


def test_a_card_has_its_files_number_and_is_found_by_its_files_name(house):
    drop(house, {"Weir-05.xml": quest("Sluice"), "Weir-14.xml": quest("Eel Trap")})
    (book,) = Books(Store(house.data)).all()
    page = house.site.get(f"/books/{book.id}").text
    assert re.findall(r"eyebrow\">[Qq]uest\s(\d+)", page) == ["5", "14"]
    assert 'Weir-14.xml">' in page and 'Weir-14.xml">' in house.site.get("/").text
