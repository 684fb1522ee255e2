import base64
import re
from contextlib import closing

import pytest

from tests.packing import (
    EXAMPLES,
    SHALLOWS,
    STATUS,
    WADERS,
    fen,
    files_in,
    head,
    zipped,
)
from tests.server.folder import opened, play_on
from tests.server.house import Device, House
from tests.server.players import add_quest, begin
from undercroft import games
from undercroft.core.content.pack import Source
from undercroft.server.data.pack_library import PackLibrary

QUEST = "warcry/fen:shallows"
NEWER = fen(pack_toml=head(version="2"), waders_toml=WADERS.replace("Heron", "Crane"))


def add(house, files):
    reply = house.site.post("/library?name=a.zip&zip", content=zipped(files))
    assert reply.status_code == 201, reply.text
    return reply.json()["pack"]


def versions(house):
    return [each.pack.head.version for each in PackLibrary(house.data).kept()]


def expect_drawn(page, markup):
    """All that the markup uses is on the page, and what that uses in turn."""
    used = set(re.findall(r'href="#([^"]+)"', markup + page))
    assert {id_ for id_ in used if f' id="{id_}"' not in page} == set()


def deployed(house, game):
    with opened(house.data, game) as match:
        play_on(match, 40)
    return game


def test_a_newcomer_is_shown_nothing_of_packs_but_that_they_can_be_dropped(house):
    for address, count in (("/", 1), ("/setup?quest=warcry/cinder-cross", 0)):
        words = re.sub("(?s)<p class=.story.>.*?</p>|<[^>]*>", " ", house.site.get(address).text)
        assert len(re.findall(r"\b[Pp]acks?\b", words)) == count


def test_a_newer_version_takes_the_old_ones_place_and_the_bin_swaps_them_back(house):
    old = add(house, fen())
    assert add(house, fen()) == old
    reply = house.site.post("/library", content=zipped(NEWER)).json()
    assert "place of The Fen 1.0, which is now in the bin" in reply["remark"]
    assert versions(house) == ["2"] and house.site.get("/").text.count(f'value="{QUEST}"') == 1
    house.site.post(f"/bin/pack/{old}/restore").raise_for_status()
    assert versions(house) == ["1.0"] and "The Fen 2" in house.site.get("/bin").text


def test_a_dropped_folder_is_the_same_pack_as_its_zip(house):
    raw = {path: each.encode() if isinstance(each, str) else each for path, each in fen().items()}
    sent = {f"fen/{path}": base64.b64encode(each).decode() for path, each in raw.items()}
    assert house.site.post("/library?folder", json=sent).json()["pack"] == add(house, fen())


def test_a_refused_pack_changes_nothing(house):
    add(house, fen())
    reply = house.site.post("/library", content=zipped(NEWER | {"pictures/heron.png": "x"}))
    assert (reply.status_code, versions(house)) == (400, ["1.0"])
    assert reply.json()["problems"][0]["where"] == "pictures/heron.png"


def test_a_guest_sees_the_pictures_of_a_deleted_pack_and_so_does_an_export(shared, tmp_path):
    pack = add(shared, fen())
    game = deployed(shared, begin(shared.site, {"quest": QUEST}))
    shared.site.post(f"/packs/{pack}/remove")
    shared.site.post(f"/bin/pack/{pack}/purge")
    guest = Device(shared)
    link = shared.sit(game).until("invitation", "invite")["watch"]["url"]
    page = guest.site.get("/watch/" + link.rpartition("/")[2]).text
    board = "".join(guest.sit(game, watch=True).board.values())
    assert "#picture-" in board and "--3f8f5a-ring" in board and "data:image/webp" in page
    expect_drawn(page, board)
    expect_drawn(guest.site.get(f"{game}/replay").text, board)
    with closing(House(tmp_path / "elsewhere")) as other:
        file = shared.site.get(f"{game}/export").content
        there = "/games/" + other.site.post("/library", content=file).json()["game"]
        expect_drawn(other.site.get(there).text, board)
        assert other.sit(there).board


def test_a_backup_brings_packs_and_overwrites_none(house, tmp_path):
    add(house, fen())
    file = house.site.get("/backup").content
    with closing(House(tmp_path / "elsewhere")) as other:
        assert "1 pack" in other.site.post("/library?backup", content=file).json()["remark"]
        assert PackLibrary(other.data).kept() == PackLibrary(house.data).kept()
    add(house, NEWER)
    house.site.post("/library?backup", content=file)
    assert versions(house) == ["2"] and "The Fen 1.0" in house.site.get("/bin").text


def test_a_quest_whose_pack_has_gone_says_which_until_it_is_back(house):
    pack = add(house, fen())
    quest = add_quest(house.site, 'packs = ["fen"]' + SHALLOWS)
    editor = "/editor/" + quest.partition("/")[2]
    assert re.search('name="pack.fen"[^>]*disabled', house.site.get(f"/setup?quest={quest}").text)
    house.site.post(f"/packs/{pack}/remove")
    for address in ("/", f"/setup?quest={quest}", f"/playtest?quest={quest}", editor):
        assert "The pack &#39;fen&#39; is missing" in house.site.get(address).text, address
    house.site.post(f"/bin/pack/{pack}/restore")
    assert house.site.get(editor).status_code == 200
    view = house.site.post(editor, json={}).json()
    assert not view["refusal"] and begin(house.site, {"quest": quest})


def test_a_switch_brings_a_packs_choices_and_two_that_clash_are_refused(house):
    add(house, fen())
    form = {"quest": "warcry/cinder-cross", "field.red": "fen:waders"}
    assert house.site.post("/games", data=form).status_code == 400
    with opened(house.data, begin(house.site, form | {"pack.fen": "on"})) as match:
        assert [each.head.id for each in match.content()[0].sources] == ["fen"]
    for id_ in ("bog", "tarn"):
        add(
            house,
            {
                "pack.toml": head(id_)
                + 'fighters.x = { like = "pike-stoker", replaces = "pike-stoker" }'
            },
        )
    reply = house.site.post("/games", data={"quest": QUEST, "pack.bog": "on", "pack.tarn": "on"})
    assert reply.status_code == 400 and "clashes with the pack &#39;bog&#39;" in reply.text
    assert "Waders" in house.site.get("/builder/warcry").text


def test_the_builder_shows_a_packs_fighters_with_their_pictures(house):
    add(house, fen())
    page = house.site.get("/builder/warcry?faction=waders").text
    assert 'href="#picture-' in page.partition('class="recruit"')[2]
    expect_drawn(page, "")
    form = {"faction": "Waders", "leader": "waders/heron", "do": "play"}
    counts = {"count.waders/heron": 1, "count.waders/stilt": 2}
    reply = house.site.post("/builder/warcry", data=form | counts)
    assert reply.url.params["pack.fen"] == "on"


def test_markup_in_a_pack_stays_text(house):
    odd = "<i>x</i>"
    files = {
        path: each.replace("Heron", odd).replace("The ", odd) if isinstance(each, str) else each
        for path, each in fen().items()
    }
    add(house, files | {"pack.toml": head(version=odd).replace("The ", odd)})
    game = deployed(house, begin(house.site, {"quest": QUEST}))
    pages = ["/", game, "/builder/warcry?faction=waders"]
    pages += [f"/{page}?quest={QUEST}" for page in ("setup", "playtest", "export/sheet")]
    texts = [house.site.get(page).raise_for_status().text for page in pages]
    assert odd not in "".join([*texts, *house.sit(game).board.values()])


def test_a_save_plays_on_after_a_later_release_has_changed_the_base_pack(house, monkeypatch):
    game = deployed(house, begin(house.site, {"quest": "warcry/cinder-cross"}))
    with opened(house.data, game) as match:
        old, step = match.ruleset.catalogue.key, match.step
    kind = games.ruleset("warcry").content.kind
    (base,) = kind.built_in()
    later = Source((*base.texts, ("more.toml", STATUS)))
    monkeypatch.setattr(kind, "built_in", lambda: [later])
    with opened(house.data, game) as match:
        assert old != match.ruleset.catalogue.key and old.encode() not in match.encoded
        play_on(match, 2)
    with opened(house.data, game) as match:
        assert match.step > step and match.replay(1)[0].catalogue == match.ruleset.catalogue.key


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda path: path.name)
def test_each_games_example_is_switched_on_played_and_outlived(house, folder):
    kept = add(house, files_in(folder))
    (pack,) = (each.pack for each in PackLibrary(house.data).kept())
    game, first = pack.ruleset.id, next(iter(pack.ruleset.scenarios.built_in()))
    form = {"quest": f"{game}/{next(iter(pack.quests()), first)}", f"pack.{pack.head.id}": "on"}
    for page in ("/setup", "/playtest"):
        expect_drawn(house.site.get(page, params=form).raise_for_status().text, "")
    path = deployed(house, begin(house.site, form))
    house.site.post(f"/packs/{kept}/remove")
    player = house.sit(path)
    sheets = "".join(f'href="#{sheet["art"]}"' for sheet in player.sheets)
    expect_drawn(house.site.get(path).text, "".join(player.board.values()) + sheets)
    assert house.site.post("/library", content=house.site.get(f"{path}/export").content).is_success
