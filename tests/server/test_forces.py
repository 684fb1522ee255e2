from contextlib import closing

from tests.warcry.files.examples import FIGHTERS, WARBAND
from undercroft import games
from undercroft.core.game import PERSON
from undercroft.core.match import Match
from undercroft.server.data.barracks import Barracks
from undercroft.server.data.store import Store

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
    red, blue = (side.name for side in match.state.sides.values())
    assert red == "The Ashen Watch" != blue


def test_a_battle_keeps_its_warband_when_the_library_does_not(house):
    own = house.site.post("/library", content=WARBAND).json()["force"]
    reply = begin(house, blue=f"library/{own}")
    house.site.post(f"/forces/{own}/remove")
    assert match_of(house, reply).state.sides["blue"].name == "The Lamplighters"
    assert "has been deleted" in begin(house, blue=f"library/{own}").text


def test_an_illegal_list_is_saved_and_mended_but_not_played(house):
    form = MARSHALS | {"count.ashen-watch/kiln-marshal": "4"}
    assert "It has 4 Heroes" in house.site.post(BUILDER, data=form).text
    assert "Not legal" in house.site.post(BUILDER, data=form | {"do": "save"}).text
    (kept,) = Barracks(house.data).kept()
    refused = begin(house, red=f"library/{kept.id}")
    assert refused.status_code == 400 and "It has 4 Heroes" in refused.text
    mended = {"count.ashen-watch/kiln-marshal": "3", "force": kept.id, "do": "play"}
    onward = house.site.post(BUILDER, data=form | mended).url
    (kept,) = Barracks(house.data).kept()
    assert (onward.path, onward.params["field.red"]) == ("/setup", f"library/{kept.id}")
    assert kept.is_legal and kept.summary.points == 660


def test_a_warband_outlives_the_list_that_it_was_built_from(house):
    fen = house.site.post("/library", content=FIGHTERS).json()["force"]
    assert 'value="Fen Folk" selected' in house.site.get(BUILDER).text
    form = {"faction": "Fen Folk", "count.fen-folk/eel-catcher": "3"}
    house.site.post(BUILDER, data=form | {"do": "save"})
    house.site.post(f"/forces/{fen}/remove")
    (kept,) = Barracks(house.data).kept()
    assert "Eel-catcher" in house.site.get(BUILDER, params={"force": kept.id}).text


def test_a_wrong_form_is_refused(house):
    for count in ("-1", "x", "99"):
        form = MARSHALS | {"count.ashen-watch/kiln-marshal": count, "do": "save"}
        assert house.site.post(BUILDER, data=form).status_code == 400
    assert house.site.post(BUILDER, data={"count.nobody": "1"}).status_code == 400
    for address in ("/builder/heroquest", f"{BUILDER}?force=gone"):
        assert house.site.get(address).status_code == 404
    assert not Barracks(house.data).kept()
