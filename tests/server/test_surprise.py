import pytest

from tests.server import quests
from tests.server.folder import id_of, opened
from undercroft import games
from undercroft.core.content.generating import Recipe
from undercroft.core.match.corrections import GiveGold
from undercroft.games.heroquest.actions import Concede
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store

WISH = {"game": "heroquest", "length": "short", "difficulty": "hard"}


def test_one_click_begins_a_new_quest_that_the_library_keeps(house):
    assert house.site.get("/").text.count(">Surprise me<") == 1
    table = house.site.post("/surprise", data=WISH)
    assert table.url.path.startswith("/games/")
    house.restart()
    page = house.site.get("/").text
    assert (page.count('href="/setup?quest=library/'), "Hard, short" in page) == (1, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"game": "warcry"}, "no generator"), ({"length": "epic"}, "epic"), ({"game": ""}, "game")],
)
def test_a_bad_wish_is_refused_and_nothing_is_kept(house, change, cause):
    reply = house.site.post("/surprise", data=WISH | change)
    assert (reply.status_code, cause in reply.text) == (400, True)
    assert "quest=library/" not in house.site.get("/").text


def test_a_surprise_ends_by_offering_another_like_it_to_the_same_party(house):
    first = house.site.post("/surprise", data=WISH).url.path
    with opened(house.data, first) as match:
        match.correct(GiveGold("barbarian", 5))  # a party with nothing is not kept
        match.command(["barbarian"], Concede())
    wish = house.sit(first).update["ending"]["surprise"]
    assert wish == WISH | {"again": True}
    second = house.site.post("/surprise", data=WISH | {"after": id_of(first)}).url.path
    (party,) = Parties(Store(house.data)).all()
    third = house.site.post("/surprise", data=WISH | {"party": party}).url.path
    outings = Parties(Store(house.data)).outings()
    assert [outings[id_of(game)].before.id for game in (second, third)] == [party, party]


def test_a_generated_quest_of_the_first_release_still_says_what_was_asked_for():
    old = quests.KEEPER.replace("version = 1", 'version = 1\ndifficulty = "Hard, short"')
    scenarios = games.ruleset("heroquest").scenarios
    assert scenarios.cover(scenarios.read(old)).generated == Recipe("short", "hard")
    assert scenarios.cover(scenarios.read(quests.KEEPER)).generated is None


def test_a_surprise_may_draw_on_a_pack_and_make_its_board_and_so_does_the_next(house):
    assert '<option value="ebb">The Long Ebb</option>' in house.site.get("/").text
    wish = WISH | {"packs": "ebb", "board": "new"}
    first = house.site.post("/surprise", data=wish).url.path
    with opened(house.data, first) as match:
        quest, _ = match.content()
        match.command(["barbarian"], Concede())
    assert quest.plan and any(each.kind.startswith("ebb:") for each in quest.monsters)
    assert house.sit(first).update["ending"]["surprise"] == wish | {"again": True}
    assert "import it first" in house.site.post("/surprise", data=WISH | {"packs": "no"}).text
