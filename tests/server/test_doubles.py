"""Orders of events in which something was once lost or doubled."""

from contextlib import closing

import pytest

from tests.server.editing import Tab
from tests.server.folder import id_of, opened
from tests.server.house import House
from tests.server.test_parties import Campaign
from tests.server.test_repeats import SURPRISE
from undercroft.core.match.corrections import EndGame, GiveGold
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store


@pytest.fixture
def ringers(house):
    return Campaign(house)


def restore_to_first(house, ringers):
    state = Parties(Store(house.data)).states(ringers.party)[-1].state
    house.site.post(f"/parties/{ringers.party}/states/{state}")


def test_a_game_that_is_imported_again_makes_no_copy_of_the_party_that_it_left(house, ringers):
    second, third = ringers.begin(1), ringers.begin(2)
    for game in (second, third):
        assert ringers.win(game) and ringers.front
    file = house.site.get(f"{third}/export").content
    house.site.post(f"{third}/remove")
    house.site.post(f"/bin/game/{id_of(third)}/purge")
    assert house.site.post("/library", content=file).status_code == 201
    assert ringers.purses == {"Ringers": (320, 2), "Ringers (2)": (301, 2)}


def test_a_party_restored_to_where_a_game_set_out_takes_its_new_ending(house, ringers):
    second = ringers.win(ringers.begin(1))
    ringers.begin(2)
    ringers.do(second, "undo")
    assert ringers.purses == {"Ringers": (320, 2)}
    restore_to_first(house, ringers)
    with opened(house.data, second) as match:
        match.correct(GiveGold("barbarian", 5))
    ringers.win(second)
    assert ringers.purses == {"Ringers": (325, 2)}


def test_the_bin_offers_no_party_whose_only_quest_is_undone(house, ringers):
    house.site.post(f"/parties/{ringers.party}/remove")
    assert "Ringers" in house.site.get("/bin").text
    ringers.do(ringers.first, "undo")
    assert ringers.purses == {} and "Ringers" not in house.site.get("/bin").text


def test_a_backup_keeps_two_quests_that_are_alike(house, tmp_path_factory):
    for _ in range(2):
        Tab(house.site, quest="heroquest/drowned-bell").send("set", path="story", value="Mine.")
    with closing(House(tmp_path_factory.mktemp("other"))) as other:
        for _ in range(2):
            other.site.post("/library", content=house.site.get("/backup").content)
        ids = [[quest.id for quest in Store(each.data).quests()] for each in (house, other)]
    assert ids[0] == ids[1] and len(ids[0]) == 2


def test_an_old_surprise_button_leaves_no_quest_without_a_game(house, ringers):
    form = SURPRISE | {"party": ringers.party, "once": "a"}
    with opened(house.data, house.site.post("/surprise", data=form).url.path) as match:
        match.correct(EndGame("heroes"))
    for _ in range(2):
        house.site.post("/surprise", data=form)
    store = Store(house.data)
    made = {f"library/{quest.id}" for quest in store.quests()} - set(ringers.quests)
    assert len(made) == 2 and made <= {label.quest for label in store.games().values()}
