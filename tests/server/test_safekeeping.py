"""The bin, a party's past, and backups."""

import io
import json
import time
import zipfile
from contextlib import closing

import pytest

from tests.server import quests
from tests.server.folder import id_of, opened, slay_and_leave
from tests.server.house import House
from tests.server.players import add_quest, begin, start
from tests.server.test_parties import Campaign
from tests.warcry.files.examples import WARBAND
from undercroft.core.match.corrections import GiveGold
from undercroft.games.heroquest.actions import Concede
from undercroft.server.data import backup
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands


@pytest.fixture
def ringers(house):
    return Campaign(house)


def holdings(data):
    store = Store(data)
    games, parties = store.games(), Parties(store)
    parties.settle_all(games)
    return {
        "games": games,
        "parties": {id_: (party, parties.states(id_)) for id_, party in parties.all().items()},
        "outings": {game: each for game, each in parties.outings().items() if game in games},
        "quests": store.quests(),
        "forces": [(kept.id, kept.text) for kept in Warbands(data).kept()],
        "habits": store.habits("heroquest"),
    }


def things(house, ringers):
    """The address of one of each kind."""
    force = house.site.post("/library", content=WARBAND).json()["force"]
    return {
        "game": ringers.first,
        "party": f"/parties/{ringers.party}",
        "quest": f"/{ringers.quests[0]}",
        "warband": f"/forces/{force}",
    }


def test_whatever_is_deleted_comes_back_as_it_was(house, ringers):
    addresses = things(house, ringers)
    before = holdings(house.data)
    for address in addresses.values():
        assert f"{address}/remove" not in house.site.post(f"{address}/remove").text
    house.restart()
    assert house.site.get("/bin").text.count("30 days left") == 4
    for kind, address in addresses.items():
        assert f"{address}/remove" in house.site.post(f"/bin/{kind}/{id_of(address)}/restore").text
    assert holdings(house.data) == before
    assert "It is empty" in house.site.get("/bin").text


@pytest.mark.parametrize(("days", "status"), [(29.9, 200), (30.1, 404)])
def test_the_bin_keeps_things_for_thirty_days(house, ringers, monkeypatch, days, status):
    addresses = things(house, ringers)
    for address in addresses.values():
        house.site.post(f"{address}/remove")
    then = time.time() + days * 86_400
    monkeypatch.setattr(time, "time", lambda: then)
    house.restart()
    for kind, address in addresses.items():
        assert house.site.post(f"/bin/{kind}/{id_of(address)}/restore").status_code == status
    assert bool(list(house.data.glob("games/*"))) == (status == 200)


def test_only_what_the_bin_showed_is_emptied_and_nothing_outside_it(house, ringers):
    for kind, address in (addresses := things(house, ringers)).items():
        house.site.post(f"/bin/{kind}/{id_of(address)}/purge")
        assert f"{address}/remove" in ringers.front
    house.site.post(f"{addresses['quest']}/remove")
    shown = time.time()
    house.site.post(f"{addresses['warband']}/remove")
    left = house.site.post(f"/bin/empty?shown={shown}").text
    assert ("Restore First" in left, "Restore The Lamplighters" in left) == (False, True)


def test_a_party_is_restored_to_after_any_quest_and_can_try_again(house, ringers):
    second = ringers.win(ringers.begin(1))
    onward = {"after": id_of(second), "quest": ringers.quests[2]}
    with opened(house.data, ruin := begin(house.site, onward)) as match:
        match.correct(GiveGold("barbarian", -320))
        match.command(["barbarian"], Concede())
    for game in (ringers.first, ruin):
        house.site.post(f"{game}/remove")
    assert f'href="/parties/{ringers.party}/states"' in ringers.front
    ruined, rich, first = Parties(Store(house.data)).states(ringers.party)
    for state, purse in ((first, (300, 1)), (ruined, (0, 2)), (rich, (320, 2))):
        address = f"/parties/{ringers.party}/states/{state.state}"
        assert address in house.site.get(f"/parties/{ringers.party}/states").text
        house.site.post(address)
        assert ringers.purses == {"Ringers": purse}
    house.site.post(f"/bin/game/{id_of(ruin)}/restore")
    assert ringers.purses == {"Ringers": (320, 2)}
    ringers.win(begin(house.site, onward))
    assert ringers.purses == {"Ringers": (321, 3)}


@pytest.mark.parametrize("is_purged", [False, True])
def test_importing_a_listed_game_says_so_and_brings_back_its_party(house, ringers, is_purged):
    file = house.site.get(f"{ringers.first}/export").content
    house.site.post(f"/parties/{ringers.party}/remove")
    if is_purged:
        house.site.post(f"/bin/party/{ringers.party}/purge")
    reply = house.site.post("/library", content=file).json()
    assert (reply["game"], reply["was_listed"]) == (id_of(ringers.first), True)
    assert ringers.purses == {"Ringers": (300, 1)}


def test_a_backup_makes_an_empty_folder_the_same_and_again_changes_nothing(
    house, ringers, tmp_path_factory
):
    ringers.win(ringers.begin(1))
    third = ringers.begin(2)
    things(house, ringers)
    Store(house.data).keep_habit("heroquest", "potion", "never")
    table = house.sit(third)
    file = house.site.get("/backup").content
    with closing(House(tmp_path_factory.mktemp("other"))) as other:
        for site in (other.site, other.site, house.site):
            assert site.post("/library?backup", content=file).json()["problems"] == []
            assert holdings(other.data) == holdings(house.data)
        slay_and_leave(other.data, third)
        assert "321 gold" in other.site.get("/").text
    assert table.catch_up()


def test_an_old_backup_overwrites_nothing_and_a_new_one_moves_the_party_on(
    house, ringers, tmp_path_factory
):
    second = ringers.begin(1)
    old = house.site.get("/backup").content
    ringers.win(second)
    assert ringers.purses == {"Ringers": (320, 2)}
    new = house.site.get("/backup").content
    house.site.post("/library", content=old)
    assert ringers.purses == {"Ringers": (320, 2)}
    names = {label.name: label.over for label in Store(house.data).games().values()}
    assert names == {"First": True, "Second": True, "Second (from backup)": False}
    with closing(House(tmp_path_factory.mktemp("other"))) as other:
        for file, gold in ((old, 300), (new, 320)):
            other.site.post("/library", content=file)
            assert f"{gold} gold" in other.site.get("/").text
        assert len(Parties(Store(other.data)).all()) == 1


def test_a_backup_says_what_it_must_leave_out(house):
    ruined, _ = start(house.site, quests.KEEPER), start(house.site, quests.CELLAR)
    (house.data / f"{ruined[1:]}.sqlite").write_bytes(b"rot" * 999)
    reply = house.site.get("/backup")
    assert (reply.status_code, id_of(ruined) in reply.text) == (409, True)
    rest = backup.read(io.BytesIO(house.site.get("/backup?anyway").content), None)
    assert (str(rest.summary), rest.problems) == ("2 quests, 1 game", [])


def altered(file, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return out.getvalue()


def with_contents(**changes):
    def change(name, data):
        return json.dumps(json.loads(data) | changes) if name.startswith("undercroft") else data

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (with_contents(version=3), "newer Undercroft"),
        (with_contents(games=["../elsewhere"]), "damaged"),
        (with_contents(games=["absent"]), "damaged or cut short"),
        (lambda name, data: data[:99] if name.endswith("undercroft") else data, "cut short"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause(house, change, cause):
    start(house.site, quests.KEEPER)
    before, file = holdings(house.data), house.site.get("/backup").content
    assert cause in house.site.post("/library", content=altered(file, change)).text
    assert holdings(house.data) == before


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_MEMBER"])
def test_a_backup_past_a_limit_is_neither_read_nor_written(house, monkeypatch, limit):
    add_quest(house.site, quests.KEEPER)
    file = house.site.get("/backup").content
    monkeypatch.setattr(backup, limit, 100)
    for reply in (house.site.get("/backup"), house.site.post("/library", content=file)):
        assert (reply.status_code, "too large" in reply.text) == (400, True)
