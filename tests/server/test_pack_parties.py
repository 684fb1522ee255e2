"""A party with a pack's hero, from quest to quest."""

import re
from contextlib import closing

import pytest

import undercroft
from tests.packing import head, picture
from tests.server import quests
from tests.server.folder import opened, slay_and_leave
from tests.server.house import House
from tests.server.players import ALONE, add_quest, begin
from tests.server.test_packs import add, expect_drawn
from undercroft.core.match.corrections import EndGame
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store

BELL = "heroquest/drowned-bell"
WARDEN = '[heroes.warden]\nlike = "barbarian"\nname = "Warden"\nart = "warden.png"\nbody = 9\n'


def fen(entries=WARDEN, version="1"):
    return {"pack.toml": head(game="heroquest", version=version) + entries, "warden.png": picture()}


def party_in(house):
    (party,) = Parties(Store(house.data)).all().values()
    return party


def version_in(house, game):
    with opened(house.data, game) as match:
        assert "fen:warden" in match.players
        return match.content()[0].sources[0].head.version


@pytest.fixture
def won(house):
    house.pack = add(house, fen())
    form = {"quest": BELL, "pack.fen": "on", **ALONE, "party_name": "Reeds"}
    with opened(house.data, game := begin(house.site, form)) as match:
        match.correct(EndGame("heroes"))
    house.site.get("/")
    return game


def test_its_hero_is_a_seat_that_a_person_or_a_thinking_worker_takes(house):
    add(house, fen())
    seats = {**ALONE, "seat.barbarian": "", "pack.fen": "on"}
    player = house.sit(begin(house.site, {"quest": add_quest(house.site, quests.KEEPER), **seats}))
    assert player.place("fen:warden")["name"] == "Warden"
    player.deed("hand", seat="fen:warden", level="hard")
    assert player.update["ending"]


def test_the_party_keeps_its_copy_of_a_deleted_pack_and_takes_it_on(house, won):
    house.site.post(f"/packs/{house.pack}/remove")
    house.site.post(f"{won}/remove")
    house.site.post("/bin/empty?shown=9e99")
    front = house.site.get("/").text
    assert "<b>Warden</b>" in front and "#picture-" in front
    expect_drawn(front, "")
    form = {"quest": add_quest(house.site, quests.KEEPER), "party": party_in(house).id}
    page = house.site.get("/setup", params=form).text
    assert re.search('name="pack.fen"[^>]*checked', page) and "kept from the last game" in page
    assert version_in(house, begin(house.site, form)) == "1"


@pytest.mark.parametrize(
    ("entries", "version"),
    [(WARDEN.replace("9", "7"), "2"), (WARDEN.replace("s.warden", "s.x"), "1")],
)
def test_the_next_quest_takes_a_newer_version_unless_that_lacks_the_hero(
    house, won, entries, version
):
    add(house, fen(entries, "2"))
    form = {"quest": add_quest(house.site, quests.KEEPER), "after": won.rpartition("/")[2]}
    assert version_in(house, begin(house.site, form)) == version


def test_the_party_cannot_leave_off_its_heros_pack(house, won):
    form = {"quest": BELL, "party": party_in(house).id, **ALONE}
    reply = house.site.post("/games", data=form)
    assert reply.status_code == 400 and "from a pack that is off" in reply.text


@pytest.mark.parametrize("address", ["/backup", "{game}/export"])
def test_the_party_moves_house_with_its_pack(house, won, tmp_path, address):
    house.site.post(f"/packs/{house.pack}/remove")
    file = house.site.get(address.format(game=won)).content
    with closing(House(tmp_path / "elsewhere")) as other:
        assert other.site.post("/library", content=file).json()["problems"] == []
        assert [str(each.name) for each in party_in(other).members] == ["Barbarian", "Warden"]


def test_a_partys_file_holds_a_pack_once_and_drops_it_with_the_last_party(house, won):
    parties = Parties(Store(house.data))

    def copies():
        with parties.rows.open() as sql:
            return sql.execute("SELECT count(*) FROM packs").fetchone()[0]

    assert copies() == 1
    for address in (won, f"/parties/{party_in(house).id}"):
        house.site.post(f"{address}/remove")
    house.site.post("/bin/empty?shown=9e99")
    assert copies() == 0


def test_a_packs_quests_follow_one_another(house):
    first = quests.KEEPER.replace("drowned-bell", "second")
    second = quests.KEEPER.replace("The Keeper", "The Other")
    add(house, fen() | {"scenarios/start.toml": first, "scenarios/second.toml": second})
    game = begin(house.site, {"quest": "heroquest/fen:start", **ALONE, "seat.fen:warden": ""})
    slay_and_leave(house.data, game)
    assert house.sit(game).update["ending"]["next"]["ref"] == "heroquest/fen:second"
    assert "Continue: The Other" in house.site.get("/").text


def test_of_many_heroes_six_go_and_no_more_may_be_chosen(house):
    add(house, fen("".join(f'heroes.h{n}.like = "elf"\n' for n in range(30))))
    form = {"quest": BELL, "pack.fen": "on"}
    with opened(house.data, begin(house.site, form)) as match:
        assert [*match.players][4:] == ["fen:h0", "fen:h1", "master"]
    assert len(undercroft.load(BELL, data=house.data).start(packs="fen").turn.figures) == 6
    reply = house.site.post("/games", data=form | {f"seat.fen:h{n}": "easy" for n in range(30)})
    assert reply.status_code == 400 and "at most 6 heroes" in reply.text
