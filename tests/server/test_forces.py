import html
import re
from contextlib import closing

import pytest

from tests.warcry.files.examples import FIGHTERS, WARBAND
from undercroft import games
from undercroft.core.engine.game import PERSON
from undercroft.core.match.match import Match
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

BUILDER = "/builder/warcry"
MARSHALS = {"faction": "Ashen Watch", "leader": "ashen-watch/kiln-marshal", "name": "Brass"}


def begin(house, **fields):
    form = {"quest": "warcry/cinder-cross"} | {f"field.{k}": v for k, v in fields.items()}
    return house.site.post("/games", data=form)


def match_of(house, reply):
    with closing(Store(house.data).open_game(reply.url.path.rpartition("/")[2])) as save:
        return Match(games.ruleset("warcry"), save)


def test_play_seats_the_player_as_red_against_a_bot_with_another_warband(house):
    match = match_of(house, begin(house))
    assert match.players == {"red": PERSON, "blue": "standard"}
    red, blue = (match.state.content.factions[seat].name for seat in match.state.sides)
    assert red == "The Ashen Watch" != blue


def test_a_battle_keeps_its_warband_when_the_library_does_not(house):
    own = house.site.post("/library", content=WARBAND).json()["force"]
    reply = begin(house, blue=f"library/{own}")
    house.site.post(f"/forces/{own}/remove")
    assert match_of(house, reply).state.content.factions["blue"].name == "The Lamplighters"
    assert "has been deleted" in begin(house, blue=f"library/{own}").text


def test_an_illegal_list_is_saved_and_mended_but_not_played(house):
    form = MARSHALS | {"count.ashen-watch/kiln-marshal": "4"}
    assert "It has 4 Heroes" in house.site.post(BUILDER, data=form).text
    assert "Not legal" in house.site.post(BUILDER, data=form | {"do": "save"}).text
    (kept,) = Warbands(house.data).kept()
    refused = begin(house, red=f"library/{kept.id}")
    assert refused.status_code == 400 and "It has 4 Heroes" in refused.text
    mended = {"count.ashen-watch/kiln-marshal": "3", "force": kept.id, "do": "play"}
    onward = house.site.post(BUILDER, data=form | mended).url
    (kept,) = Warbands(house.data).kept()
    assert (onward.path, onward.params["field.red"]) == ("/setup", f"library/{kept.id}")
    assert kept.is_legal and kept.summary.points == 660


def test_a_warband_outlives_the_list_that_it_was_built_from(house):
    fen = house.site.post("/library", content=FIGHTERS).json()["force"]
    assert 'value="Fen Folk" selected' in house.site.get(BUILDER).text
    form = {"faction": "Fen Folk", "count.fen-folk/eel-catcher": "3"}
    house.site.post(BUILDER, data=form | {"do": "save"})
    house.site.post(f"/forces/{fen}/remove")
    (kept,) = Warbands(house.data).kept()
    assert "Eel-catcher" in house.site.get(BUILDER, params={"force": kept.id}).text


def test_a_wrong_form_is_refused(house):
    for count in ("-1", "x", "99"):
        form = MARSHALS | {"count.ashen-watch/kiln-marshal": count, "do": "save"}
        assert house.site.post(BUILDER, data=form).status_code == 400
    assert house.site.post(BUILDER, data={"count.nobody": "1"}).status_code == 400
    for address in ("/builder/heroquest", f"{BUILDER}?force=gone"):
        assert house.site.get(address).status_code == 404
    assert not Warbands(house.data).kept()


def marshals(count, **more):
    return MARSHALS | {"count.ashen-watch/kiln-marshal": str(count), "do": "save", **more}


def test_a_builder_that_is_gone_back_to_saves_the_same_warband(house):
    house.site.post(BUILDER, data=marshals(3, once="page", do="play"))
    (first,) = Warbands(house.data).kept()
    house.site.post(BUILDER, data=marshals(2, once="page"))
    (kept,) = Warbands(house.data).kept()
    assert (kept.id, kept.summary.size) == (first.id, 2)
    assert "Restore Brass" in house.site.get("/bin").text  # the version that the page had not seen


def test_a_warband_that_was_deleted_in_another_tab_is_still_saved(house):
    own = house.site.post("/library", content=WARBAND).json()["force"]
    house.site.post(f"/forces/{own}/remove")
    house.site.post(BUILDER, data=marshals(3, force=own))
    assert [(kept.id, kept.name) for kept in Warbands(house.data).kept()] == [(own, "Brass")]


@pytest.mark.parametrize(
    ("count", "name", "cause"),
    [(16, "Tin", "take 0 to 15"), (0, "Tin", "no fighters yet"), (2, "brass", "already has")],
)
def test_a_refused_builder_keeps_what_was_typed(house, count, name, cause):
    house.site.post(BUILDER, data=marshals(3))
    reply = house.site.post(BUILDER, data=marshals(count, name=name))
    assert (reply.status_code, cause in reply.text) == (400, True)
    assert f'name="name" value="{name}"' in reply.text
    assert f'name="count.ashen-watch/kiln-marshal" value="{count}"' in reply.text
    assert len(Warbands(house.data).kept()) == 1


def test_a_finished_battle_follows_its_warband_through_an_edit_and_outlasts_it(house):
    own = house.site.post("/library", content=WARBAND).json()["force"]
    battle = begin(house, red=f"library/{own}").url.path
    house.sit(battle).do("red", "Concede")
    after = {"after": battle.rpartition("/")[2]}
    house.site.post(f"/forces/{own}/rename", data={"name": "Wicks"})
    elsewhere = after | {"quest": "warcry/nine-crypts"}
    assert f'"library/{own}" selected>Wicks' in house.site.get("/setup", params=elsewhere).text
    assert (
        match_of(house, house.site.post("/games", data=after)).state.content.factions["red"].name
        == "Wicks"
    )
    house.site.post(f"/forces/{own}/remove")
    again = match_of(house, house.site.post("/games", data=elsewhere))
    assert again.state.content.factions["red"].name == "The Lamplighters"


def test_a_map_that_bars_a_warband_says_so_and_is_not_offered_first(house):
    mounted = WARBAND.replace('"hero"', '"hero", "mount"', 1)
    own = house.site.post("/library", content=mounted).json()["force"]
    (address,) = re.findall(r'href="([^"]*)" aria-label="Play as', house.site.get("/").text)
    assert "not legal here" not in house.site.get(html.unescape(address)).text
    barred = house.site.get(f"/setup?quest=warcry/cinder-cross&field.red=library/{own}").text
    assert f'"library/{own}" selected' in barred and "another battlefield" in barred


def test_a_warband_may_have_the_name_of_the_list_that_it_is_built_from(house):
    house.site.post(
        "/library", content=FIGHTERS.replace('"warband": "death"', '"warband": "Fen Folk"')
    )
    house.site.post(
        BUILDER, data={"faction": "Fen Folk", "count.fen-folk/eel-catcher": "3", "do": "save"}
    )
    assert [kept.name for kept in Warbands(house.data).kept()] == ["Fen Folk", "Fen Folk"]
