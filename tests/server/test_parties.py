import re

import pytest

from tests.server import quests
from tests.server.folder import id_of, opened, slay_and_leave
from tests.server.players import ALONE, add_quest, begin
from tests.server.test_fixtures import FIXTURES
from undercroft.core.files.problems import BadInput
from undercroft.core.match.corrections import GiveGold
from undercroft.games.heroquest.actions import Concede
from undercroft.server.data import scenario_library
from undercroft.server.data.onward import ways_on
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store


def keeper(name, reward, next_=""):
    text = quests.KEEPER.replace("The Keeper", name).replace("300", str(reward))
    return text.replace("drowned-bell", next_ or "drowned-bell")


class Campaign:
    """The Ringers have won 300 gold in the first quest; the others are worth 20 and 1."""

    def __init__(self, house):
        self.house = house
        texts = keeper("First", 300, "second"), keeper("Second", 20), keeper("Third", 1)
        self.quests = [add_quest(house.site, text) for text in texts]
        self.first = begin(house.site, {"quest": self.quests[0], "party_name": "Ringers", **ALONE})
        self.win(self.first)
        assert self.purses == {"Ringers": (300, 1)}
        (self.party,) = Parties(Store(house.data)).all()

    def begin(self, number):
        return begin(self.house.site, {"quest": self.quests[number], "party": self.party, **ALONE})

    def win(self, game):
        slay_and_leave(self.house.data, game)
        return game

    def do(self, game, deed):
        with opened(self.house.data, game) as match:
            getattr(match, deed)()

    @property
    def front(self):
        return self.house.site.get("/").text

    @property
    def purses(self):
        """Gold and wins, once the front page has been looked at."""
        assert self.front
        parties = Parties(Store(self.house.data)).all().values()
        return {p.name: (sum(m.gold for m in p.members), len(p.wins)) for p in parties}


@pytest.fixture
def ringers(house):
    return Campaign(house)


def test_a_trial_from_the_editor_leads_back_and_makes_no_party(house):
    quest = add_quest(house.site, quests.KEEPER)
    back = f'href="{quest.replace("library", "/editor")}"'
    form = {"quest": quest, "trial": "", **ALONE}
    for _ in ("played", "played again"):
        game = begin(house.site, form)
        assert back in house.site.get(game).text
        slay_and_leave(house.data, game)
        form = {"after": id_of(game)}
    assert "Heroes of" not in house.site.get("/").text
    assert list(Store(house.data).games()) == [id_of(game)]
    house.site.post(f"{game}/rename", data={"name": "Worth keeping"})
    begin(house.site, {"quest": quest, "trial": "", **ALONE})
    names = {label.name.rpartition(" ")[2] for label in Store(house.data).games().values()}
    assert names == {"keeping", "(trial)"}
    assert back not in house.site.get(begin(house.site, {"quest": quest, **ALONE})).text


def test_a_party_is_shown_offered_the_next_quest_and_outlives_its_games(house, ringers):
    for words in ("Ringers", "300 gold", "Broadsword", "1 quest won", "Continue: Second"):
        assert words in ringers.front
    assert "Ringers" in house.site.get("/setup?quest=heroquest/twelfth-tide").text
    assert "Ringers" not in house.site.get("/setup?quest=advanced/deepwarren").text
    second = ringers.begin(1)
    assert f'href="{second}" aria-label="Resume with Ringers"' in ringers.front
    for game in (ringers.first, ringers.win(second)):  # with no look at the front page between
        house.site.post(f"{game}/remove", follow_redirects=False)
    assert ringers.purses == {"Ringers": (320, 2)}
    assert "Continue: The Drowned Bell" in ringers.front


def test_undoing_the_end_takes_the_winnings_back_and_they_count_once(house, ringers):
    second = ringers.win(ringers.begin(1))
    house.site.post(f"/parties/{ringers.party}/rename", data={"name": "Tollers"})
    assert ringers.purses == {"Tollers": (320, 2)}
    for deed, purse in (("undo", (300, 1)), ("redo", (320, 2))):
        ringers.do(second, deed)
        assert ringers.purses == {"Tollers": purse}


def test_a_party_whose_only_quest_is_undone_comes_back_under_its_new_name(house, ringers):
    house.site.post(f"/parties/{ringers.party}/rename", data={"name": "Tollers"})
    ringers.do(ringers.first, "undo")
    assert ringers.purses == {}
    ringers.do(ringers.first, "redo")
    assert ringers.purses == {"Tollers": (300, 1)}


def test_undoing_a_quest_that_the_party_has_gone_on_from_loses_nothing(house, ringers):
    second = ringers.begin(1)
    for deed in ("undo", "redo", "undo"):
        ringers.do(ringers.first, deed)
        assert ringers.purses == {"Ringers": (300, 1)}
    with opened(house.data, ringers.first) as match:
        match.correct(GiveGold("barbarian", 5))
        match.command(["barbarian"], Concede())
    ringers.win(second)
    assert ringers.purses == {"Ringers": (320, 2), "Ringers (2)": (5, 0)}


def test_of_two_games_with_one_party_the_later_to_end_makes_another(ringers):
    second, third = ringers.begin(1), ringers.begin(2)
    ringers.win(third)
    assert ringers.purses == {"Ringers": (301, 2)}
    ringers.win(second)
    assert ringers.purses == {"Ringers": (301, 2), "Ringers (2)": (320, 2)}
    ringers.do(second, "undo")
    assert ringers.purses == {"Ringers": (301, 2)}


def test_a_quest_already_won_is_practice_and_says_so_first(house, ringers):
    assert (
        "the game is practice" in house.site.post("/games", data={"after": ringers.first[7:]}).text
    )
    again = ringers.win(ringers.begin(0))
    assert ringers.purses == {"Ringers": (300, 1)}
    ringers.win(begin(house.site, {"after": id_of(again), "quest": ringers.quests[1]}))
    assert ringers.purses == {"Ringers": (320, 2)}


def test_after_a_defeat_the_same_quest_is_offered(house, ringers):
    with opened(house.data, ringers.begin(2)) as match:
        match.command(["barbarian"], Concede())
    assert ringers.purses == {"Ringers": (300, 1)}
    assert "Continue: Third" in ringers.front


def test_a_party_that_gives_up_with_nothing_is_not_kept_but_may_play_again(house):
    quest = add_quest(house.site, quests.KEEPER)
    game = begin(house.site, {"quest": quest, "party_name": "Ringers", **ALONE})
    with opened(house.data, game) as match:
        match.command(["barbarian"], Concede())
    assert "<h3>Ringers" not in house.site.get("/").text
    slay_and_leave(house.data, begin(house.site, {"after": id_of(game)}))
    assert "<h3>Ringers" in house.site.get("/").text


def test_a_deleted_party_stays_deleted_unless_it_ends_another_quest(house, ringers):
    second = ringers.begin(1)
    house.site.post(f"/parties/{ringers.party}/remove")
    assert ringers.purses == {}
    ringers.win(second)
    assert ringers.purses == {"Ringers": (320, 2)}


def test_importing_a_partys_games_in_any_order_gives_one_party(house, ringers):
    played = [ringers.first, ringers.win(ringers.begin(1))]
    files = [house.site.get(f"{game}/export").content for game in played]
    for order in (files, files[::-1]):
        for game in [*played, f"/parties/{ringers.party}"]:
            house.site.post(f"{game}/remove", follow_redirects=False)
        played = [f"/games/{house.site.post('/library', content=f).json()['game']}" for f in order]
        assert ringers.purses == {"Ringers": (320, 2)}


def test_a_damaged_file_of_parties_is_reported_and_the_campaign_goes_on(house, ringers):
    (house.data / "parties.sqlite").write_bytes(b"rot" * 999)
    assert re.search("The file of parties is damaged", ringers.front)
    game = begin(house.site, {"after": id_of(ringers.first), "quest": ringers.quests[1]})
    with opened(house.data, game) as match:
        assert match.state.known.heroes[0].gold == 300


def test_a_result_that_cannot_be_written_is_reported_and_counted_later(house, ringers, monkeypatch):
    def full(*_):
        raise BadInput("parties.sqlite", "the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Parties, "settle", full)
        house.sit(ringers.win(ringers.begin(1)))
        assert re.search("from Second is not saved yet.*the disk is full", ringers.front)
    assert ringers.purses == {"Ringers": (320, 2)}


def test_the_card_of_a_party_s_next_quest_takes_it_there_and_so_does_the_ending(ringers):
    cards = dict(re.findall(r'data-find="(\w+) HeroQuest(.*?)</article>', ringers.front, re.S))
    taken = f'name="party" value="{ringers.party}"'
    assert [taken in cards[name] for name in ("First", "Second", "Third")] == [False, True, False]
    assert [">Won<" in cards[name] for name in ("First", "Second")] == [True, False]
    assert ringers.house.sit(ringers.first).update["ending"]["next"]["ref"] == ringers.quests[1]


def test_continue_never_offers_a_draft_that_cannot_be_played(ringers):
    site, store = ringers.house.site, Store(ringers.house.data)
    site.post(f"/{ringers.quests[1]}/remove")
    add_quest(site, quests.quest('monsters = [{ kind = "orc", at = [3, 2] }]'))
    library = scenario_library.imported(store)
    assert library[0].errors
    assert ways_on(Parties(store).find(ringers.party), library)[0].quest.ref == ringers.quests[2]


def test_a_full_advanced_party_is_offered_no_new_heroes(house):
    house.site.post("/library", content=(FIXTURES / "advanced-won.undercroft").read_bytes())
    (party,) = Parties(Store(house.data)).all().values()
    asked = {"quest": "advanced/deepwarren"}
    pages = [
        house.site.get("/setup", params=asked | more).text for more in ({}, {"party": party.id})
    ]
    new, returning = (set(re.findall(r'name="field\.(.*?)"', page)) for page in pages)
    assert len(party.members) == 4 and returning < new
