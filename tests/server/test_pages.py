import re
from pathlib import Path

import pytest

from tests.formats.hquestbuilder.building import entry, file
from tests.server import quests
from tests.server.folder import opened
from tests.server.players import ALONE, add_quest, begin, start
from undercroft import games
from undercroft.formats.opening import MAX_BYTES
from undercroft.server.app import create_app
from undercroft.server.data.store import Store
from undercroft.server.pages import reference


def test_the_front_page_offers_every_built_in_quest(house):
    page = house.site.get("/").text
    for name in games.ruleset("heroquest").scenarios.built_in():
        assert f'value="heroquest/{name}"' in page
        assert house.site.get(f"/setup?quest=heroquest/{name}").status_code == 200


def test_an_import_is_kept_once_and_can_be_removed_without_its_games(house):
    quest = add_quest(house.site, quests.HEROSCRIBE)
    assert add_quest(house.site, quests.HEROSCRIBE) == quest
    game = begin(house.site, {"quest": quest, **ALONE})
    house.restart()
    assert house.site.get("/").text.count(f'href="/setup?quest={quest}"') == 1
    assert quest not in house.site.post(f"/{quest}/remove").text
    assert house.sit(game).update["title"] == "The Rat's Larder"


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"<quest>\n<board>\n</quest>", 400, "line 3"),
        (b"", 400, "empty"),
        (b" " * (MAX_BYTES + 1), 413, "5 MB"),
        (quests.quest('monstres = [{ kind = "orc", at = [6, 2] }]'), 400, "monstres"),
    ],
    ids=["broken", "empty", "large", "misspelt"],
)
def test_a_bad_file_is_refused_with_its_cause(house, content, status, cause):
    reply = house.site.post("/library?name=bad.xml", content=content)
    assert (reply.status_code, cause in reply.text) == (status, True)
    assert "library/" not in house.site.get("/").text


def test_the_form_sets_the_seats(house):
    form = {"seat.dwarf": "random", "seat.elf": "", "seat.wizard": ""}
    with opened(house.data, start(house.site, quests.KEEPER, form)) as match:
        assert match.players == {"barbarian": "person", "dwarf": "random", "master": "standard"}


@pytest.mark.parametrize("game", games.GAMES)
def test_every_seat_may_be_a_persons_or_a_bots_of_any_level(house, game):
    ruleset = games.ruleset(game)
    page = house.site.get(f"/setup?quest={game}/{next(iter(ruleset.scenarios.built_in()))}").text
    for chair in ruleset.chairs:
        offered = set(re.findall(f'name="seat.{chair.seat}" value="(\\w+)"', page))
        assert offered == {"person", *ruleset.bots[chair.side]}


def test_games_quests_and_warbands_are_renamed(house):
    site, forces = house.site, games.ruleset("warcry").forces
    quest = add_quest(site, quests.KEEPER)
    game = begin(site, {"quest": quest, **ALONE})
    warband = forces.write(forces.built_in()["ashen-watch"])
    force = site.post("/library", content=warband).json()["force"]
    for n, address in enumerate([game, f"/{quest}", f"/forces/{force}"]):
        page = site.post(f"{address}/rename", data={"name": f" Name\n{n} {quests.MARKUP}"}).text
        assert f"<h3>Name {n} &lt;img src=x" in page
        assert "<img src=x" not in page
    assert page.count("<h3>Name ") == 3
    assert "<h3>The Keeper" not in page
    with opened(house.data, begin(site, {"quest": quest, **ALONE})) as match:
        assert match.state.known.name.startswith("Name 1")


@pytest.mark.parametrize("name", [" ", "x" * 81])
def test_a_name_that_is_empty_or_too_long_is_refused(house, name):
    reply = house.site.post(f"{start(house.site, quests.KEEPER)}/rename", data={"name": name})
    assert (reply.status_code, "from 1 to 80 characters" in reply.text) == (400, True)


@pytest.mark.parametrize(
    ("form", "cause"),
    [({**ALONE, "seat.barbarian": ""}, "at least one"), ({"seat.master": "sly"}, "not one of")],
)
def test_a_form_that_cannot_start_comes_back_as_it_was_filled_in(house, form, cause):
    sent = {"quest": "heroquest/drowned-bell", "option.one_damage": "on", **form}
    reply = house.site.post("/games", data=sent)
    assert (reply.status_code, cause in reply.text) == (400, True)
    assert re.search(r'name="option.one_damage"\s+checked', reply.text)
    assert not list(house.data.glob("games/*"))


@pytest.mark.parametrize(
    "path", ["/games/0123", "/setup?quest=library/0123", "/rules/chess", "/attic"]
)
def test_what_is_not_there_gets_a_page_that_says_so(house, path):
    reply = house.site.get(path)
    assert (reply.status_code, "no such" in reply.text) == (404, True)


def test_a_quests_text_stays_text(house):
    quest = add_quest(house.site, quests.MARKED_UP)
    game = begin(house.site, {"quest": quest, **ALONE})
    board = "".join(house.sit(game).board.values())
    for markup in [board, *(house.site.get(p).text for p in ("/", f"/setup?quest={quest}", game))]:
        assert "&lt;img src=x" in markup
        assert "<img src=x" not in markup


def test_the_reference_has_an_anchor_for_each_rule():
    table = "| Id | Rule |\n|--:|---|\n| XY-OPT-12 | See XY-MOVE-1. |\n"
    page = reference.render(f"## Moving on\n\n- **XY-MOVE-1** Go <b>on</b>.\n\n{table}")
    assert re.findall(r'<(\w+) id="(.+?)"', page.html) == [
        ("h2", "moving-on"),
        ("li", "XY-MOVE-1"),
        ("tr", "XY-OPT-12"),
    ]
    assert re.findall(r'href="#(.+?)"', page.html) == ["XY-MOVE-1"]
    assert "<b>" not in page.html
    assert "style=" not in page.html


def test_every_playable_quest_of_a_dropped_file_is_kept_in_its_order(house):
    data = file(entry(title="Attic"), {"title": "Torn"}, entry(title="Crypt"))
    reply = house.site.post("/library?name=three.hqb", content=data).json()
    assert (len(reply["quests"]), reply["problems"][0]["where"]) == (2, "quest 2, map")
    page = house.site.get(f"/books/{reply['book']}").text
    assert page.index("<h3>Attic") < page.index("<h3>Crypt") and "Torn" not in page


def test_every_address_that_the_manual_calls_public_is_a_route(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    table = manual.partition("| Address | Opens |")[2].partition("\n\n")[0]
    public = {re.sub("[A-Z]+", "*", address) for address in re.findall("`(/.*?)`", table)}
    routes = create_app(Store(tmp_path)).routes
    pages = {re.sub("{.*?}", "*", r.path) for r in routes if "GET" in getattr(r, "methods", ())}
    assert "/games/*" in public and public <= pages
