"""Every form counts once, and leads on with what its sender chose."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.server import quests
from tests.server.folder import id_of, opened, slay_and_leave
from tests.server.house import House
from tests.server.players import ALONE, add_quest, begin, start
from tests.server.test_parties import Campaign
from undercroft.core.engine.game import PERSON
from undercroft.server.data.store import Store

BELL = {"quest": "heroquest/drowned-bell"}
SURPRISE = {"game": "heroquest", "length": "short", "difficulty": "easy"}


@pytest.fixture
def ringers(house):
    return Campaign(house)


@pytest.mark.parametrize(("path", "form"), [("/games", BELL), ("/surprise", SURPRISE)])
def test_a_double_click_begins_one_game_and_a_new_page_another(house, path, form):
    def press(once):
        reply = house.site.post(path, data=form | {"once": once}, follow_redirects=False)
        return reply.headers["location"]

    with ThreadPoolExecutor(3) as clicks:
        (game,) = set(clicks.map(press, "aaa"))
    house.restart()
    assert press("a") == game != press("b")
    store = Store(house.data)
    assert (len(store.games()), len(store.quests())) == (2, 2 * (path == "/surprise"))


def test_next_leads_to_the_game_that_it_began_until_that_is_deleted(house, ringers):
    onward = {"after": id_of(ringers.first), "quest": ringers.quests[1]}
    second = begin(house.site, onward)
    assert begin(house.site, {"party": ringers.party, "quest": ringers.quests[1]}) == second
    assert f'href="{second}">Go to that game' in house.site.get("/setup", params=onward).text
    assert begin(house.site, onward) == second == begin(house.site, onward)
    house.site.post(f"{second}/remove")
    again = ringers.win(begin(house.site, onward))
    assert again != second and begin(house.site, onward) == again
    assert ringers.purses == {"Ringers": (320, 2)}


def test_bots_that_took_over_do_not_go_on_unasked(house, ringers):
    with opened(house.data, ringers.first) as match:
        match.seat("barbarian", "standard")
    with opened(house.data, second := ringers.win(ringers.begin(1))) as match:
        match.seat("barbarian", "standard")
    for way in ({"party": ringers.party}, {"after": id_of(second)}):
        page = house.site.post("/games", data=way | {"quest": ringers.quests[2]}).text
        assert "Bots had every seat" in page
        assert f'name="seat.barbarian" value="{PERSON}" checked' in page
    assert len(Store(house.data).games()) == 2
    chosen = {"party": ringers.party, "seat.barbarian": "easy", **ALONE, **BELL}
    with opened(house.data, begin(house.site, chosen)) as match:
        assert match.players["barbarian"] == "easy"


def test_an_imported_game_is_played_again_from_its_own_copy_of_the_quest(house, tmp_path_factory):
    slay_and_leave(house.data, game := start(house.site, quests.KEEPER))
    with closing(House(tmp_path_factory.mktemp("other"))) as other:
        file = house.site.get(f"{game}/export").content
        after = {"after": other.site.post("/library", content=file).json()["game"]}
        page = other.site.post("/games", data=after).text
        (quest,) = re.findall(r'name="quest" value="(.*?)"', page)
        again = begin(other.site, after | {"quest": quest, **ALONE})
        assert Store(other.data).games()[id_of(again)].name == "The Keeper (practice)"


def test_cards_tell_namesakes_apart(house):
    for name, text in (
        ("east.toml", quests.KEEPER),
        ("west.toml", f"story = 'x'\n{quests.KEEPER}"),
    ):
        house.site.post(f"/library?name={name}", content=text)
    for party in ("Owls", "Larks"):
        begin(house.site, BELL | {"party_name": party})
    front = house.site.get("/").text
    assert all(words in front for words in ("east.toml", "west.toml", "· Owls ·", "· Larks ·"))


def test_an_error_is_a_sentence_under_a_heading_that_fits(house):
    quest = add_quest(house.site, quests.KEEPER)
    nobody = {"quest": quest, "seat.barbarian": "", **ALONE}
    assert (
        "start. The heroes need at least one player." in house.site.post("/games", data=nobody).text
    )
    gone = house.site.get("/games/gone").text
    assert "<h1>Not found" in gone and ">There is no such game;" in gone
    unnamed = house.site.post(f"/{quest}/rename", data={"name": " "}).text
    assert "<h1>That could not be done" in unnamed and ">The name must have" in unnamed
