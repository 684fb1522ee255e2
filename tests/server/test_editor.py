import html
import random
import re

import pytest
from msgspec import inspect as types

from tests.server.editing import HEAD, STAIRS, Bench, Tab
from tests.server.players import add_quest, begin
from undercroft import games
from undercroft.core.files.document import document_of, dotted, get, path_of
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.server.editor import edits, views
from undercroft.server.editor.forms import Forms
from undercroft.server.editor.typed import item_of, table_of


def test_a_draft_with_errors_outlasts_a_restart_and_is_not_played_until_mended(house):
    tab = Tab(house.site)
    tab.use("monsters:orc", (6.5, 2.5))
    house.restart()
    tab = Tab(house.site, tab.path)
    assert 'kind = "orc"' in tab.view["text"]
    assert house.site.post(f"/{tab.ref}/rename", data={"name": "<b>Pit"}).is_success
    front = house.site.get("/").text
    assert "Draft: 1 error" in front and "&lt;b&gt;Pit" in front
    refused = house.site.post("/games", data={"quest": tab.ref})
    assert refused.status_code == 400 and "cannot be played yet" in refused.text
    tab = Tab(house.site, tab.path)
    tab.use("pieces:stairs", (2, 2))
    game = begin(house.site, {"quest": tab.ref})
    assert house.sit(game).update
    assert Tab(house.site, tab.path).view["text"] == tab.view["text"]
    house.site.post(f"/{tab.ref}/remove")
    assert tab.use("monsters:orc", (7.5, 2.5)).status_code == 404


def test_a_built_in_is_copied_and_an_edited_import_can_be_imported_afresh(house):
    edit = "/editor?quest=warcry/cinder-cross"
    assert f'action="{edit}"' in house.site.get("/").text
    copy = Tab(house.site, house.site.post(edit).url)
    assert copy.view["name"] == "Cinder Cross (copy)"
    ref = add_quest(house.site, HEAD + STAIRS)
    tab = Tab(house.site, quest=ref)
    assert tab.ref == ref
    tab.use("monsters:orc", (6.5, 2.5))
    again = add_quest(house.site, HEAD + STAIRS)
    assert again != ref and again == add_quest(house.site, HEAD + STAIRS)
    assert "monsters" not in Tab(house.site, quest=again).view["text"]


def test_an_edit_that_cannot_be_made_says_why_and_changes_nothing(house):
    tab = Tab(house.site)
    tab.use("monsters:orc", (6.5, 2.5))
    text, spot = tab.view["text"], {"at": [2, 2]}
    for edit, cause in [
        ({"do": "set", "path": "monsters.0.body", "value": "100"}, "Body: 100 is too large"),
        ({"do": "set", "path": "monsters.7.body", "value": "1"}, "no longer there"),
        ({"do": "set", "path": "game", "value": "warcry"}, "cannot be changed"),
        ({"do": "set", "path": "then.0." * 40, "value": ""}, "length <= 200"),
        ({"do": "use", "tool": "doors", "spots": [{"at": [13, 9.5]}]}, "goes in a wall"),
        ({"do": "use", "tool": "blocks", "spots": [{"at": [26.5, 2]}]}, "off the board"),
        ({"do": "use", "tool": "rock", "spots": [{"at": [1e300, 2]}]}, "off the board"),
        ({"do": "use", "tool": "rock", "spots": [spot] * 2001}, "length <= 2000"),
        ({"do": "use", "tool": "rock", "spots": [spot | {"board": 2}]}, "no such board"),
        ({"do": "use", "tool": "passages", "spots": [spot]}, "Say where"),
        ({"do": "use", "tool": "passages", "spots": [spot, {"at": [7, 2]}]}, "joins two boards"),
        ({"do": "restore", "text": "name ="}, "not valid TOML"),
        ({"do": "restore", "text": " " * (6 << 20)}, "over 5 MB"),
    ]:
        reply = tab.send(**edit)
        assert (reply.status_code, cause in reply.json()["refusal"]) == (400, True), cause
    trial = {"trial": True, "edit": {"do": "use", "tool": "blocks", "spots": [spot]}}
    assert "#rubble" in house.site.post(tab.path, json=trial).json()["ghost"]
    assert Tab(house.site, tab.path).view["text"] == text


def test_a_guest_cannot_open_the_editor(shared):
    tab = Tab(shared.site)
    tab.use("monsters:orc", (6.5, 2.5))
    guest = shared.stranger().site
    assert {guest.get(tab.path).status_code, guest.post(tab.path, json={}).status_code} == {403}


def test_pieces_snap_turn_and_take_their_treasure_with_them():
    bench = Bench()
    bench.use("doors", (4.6, 2.4))
    bench.use("doors:secret", (5.2, 2.6))
    assert [(d.a, d.b, d.secret) for d in bench.it.doors] == [((4, 2), (5, 2), True)]
    table = bench.use("pieces:table", (1.1, 1.1))
    assert bench.it.pieces[0].at == (1, 1)
    bench.do(edits.Turn(table))
    assert bench.it.pieces[0].facing == "west"
    bench.use("treasure", (1.5, 1.5))
    bench.do(edits.Move(table, (1.5, 1.5), (10.5, 7.5)))
    assert bench.it.pieces[0].at == bench.it.treasure[0].at == (10, 7)
    with pytest.raises(BadInput, match="wall would run"):
        bench.use("pieces:table", (5.5, 0.5))


def test_rock_is_painted_by_stroke_by_room_and_wherever_no_way_leads():
    bench = Bench()
    bench.use("rock", (0.5, 0.5), (4.5, 0.5))
    bench.use("floor", (1.5, 0.5))
    bench.use("room", (6.5, 2.5))
    assert bench.it.map.split()[:2] == ["#.###" + "." * 21, ".AAAA####CCC..DDDEEEEFFFF."]
    bench.use("room", (6.5, 2.5))
    bench.use("pieces:stairs", (2, 2))
    bench.use("doors", (5, 2.5))
    unused = bench.draft.palette.unused(document_of(bench.it), 1)
    assert (9, 2) in unused and not {(2, 2), (6, 2), (0, 0)} & {*unused}
    assert "unused" in views.view(bench.draft, views.Looking()).fragments
    bench.use("unused", (0, 0))
    assert "unused" not in views.view(bench.draft, views.Looking()).fragments
    assert re.sub("[#\n]", "", bench.it.map) == "AAAABBBB" * 3


def test_a_room_that_only_a_passage_or_a_teleport_leads_to_is_not_filled():
    trigger = 'triggers = [{ when = "start", then = [{ then = [{ teleport = [6, 2] }] }] }]'
    bench = Bench(text=HEAD + STAIRS + trigger)
    bench.do(edits.Add("boards"))
    bench.use("passages", (10.5, 2.5, 1), (2.5, 6.5, 2))
    first, second = (bench.draft.palette.unused(document_of(bench.it), n) for n in (1, 2))
    assert (2, 6) in first and not {(6, 2), (10, 2)} & {*first}
    assert (10, 2) in second and (2, 6) not in second


def test_the_editor_names_items_and_breeds_as_play_does():
    steps = '[{ give = "orcs-bane" }, { give = "helmet" }, { monster = { kind = "cave-troll" } }]'
    breeds = 'breeds = [{ id = "cave-troll", kind = "orc" }]\n'
    bench = Bench(text=HEAD + breeds + f'triggers = [{{ when = "start", then = {steps} }}]')
    assert bench.draft.outline().sentence(("triggers", 0)).splitlines()[1] == (
        "Give the hero Orc's Bane. Give the hero the Helmet. Add a Cave Troll beside the hero."
    )


def test_every_recipe_is_sound_and_follows_a_renaming():
    bench = Bench(text=HEAD + STAIRS)
    bench.use("riddle-door", (5, 2.5))
    bench.use("lever", (9, 2.5), (6.5, 2.5))
    key = bench.use("lock-and-key", (6.5, 4), (10.5, 1.5))
    boss = bench.use("slay-a-boss", (6.5, 6.5))
    bench.use("fetch-a-relic", (6.5, 6.5))
    bench.use("free-a-captive", (7.5, 7.5))
    bench.use("reach-a-place", (10.5, 4.5))
    bench.use("ambush", (10.5, 3.5))
    bench.do(edits.Set(f"{boss}.name", "Grask"))
    bench.do(edits.Set(f"{key}.name", "Bone Key"))
    bench.do(edits.Move("doors.1", (9, 2.5), (9, 3.5)))
    assert bench.errors == []
    assert [goal.target for goal in bench.it.goals] == ["Grask", "lost-relic", "The Prisoner", ""]
    assert bench.it.doors[2].key == "bone-key" and bench.it.treasure[0].items == ("bone-key",)
    assert bench.it.triggers[1].effects[0].yes[1].at == ((8, 3), (9, 3))
    assert (
        bench.draft.outline()
        .sentence(("triggers", 1))
        .startswith(
            "2: Whenever a hero enters the room at [6, 2], if the flag lever is not set\nAsk “An"
        )
    )


def test_removing_a_board_takes_its_passages_and_renumbers_the_rest():
    bench = Bench(text=HEAD + STAIRS)
    for board in (2, 3):
        bench.do(edits.Add("boards"))
        bench.use("passages", (4.5, board, 1), (2.5, 2.5, board))
    bench.use("monsters:orc", (3.5, 3.5, 3))
    bench.do(edits.Remove("boards.0"))
    assert [(p.a.at, p.b.board) for p in bench.it.passages] == [((4, 3), 2)]
    assert bench.it.boards[0].monsters[0].at == (3, 3)
    with pytest.raises(BadInput, match="the limit is 8"):
        for _ in range(8):
            bench.do(edits.Add("boards"))


def test_a_dungeons_door_cuts_its_gap_and_closes_it_again():
    bench = Bench("warcry")
    bench.use("walls", (7.1, 0.4), (6.8, 21.5))
    assert bench.it.terrain.walls == ((6.5, 0, 7.5, 22),)
    door = bench.use("doors", (7.2, 6))
    bench.do(edits.Move(door, (7, 6), (7, 16)))
    bench.use("pits", (13.5, 4), (16.5, 18))
    bridge = bench.use("bridges", (15, 8))
    bench.do(edits.Set(f"{bridge}.wooden", "true"))
    assert bench.it.terrain.doors[0].area == (6.75, 5, 7.25, 7)
    assert bench.it.terrain.bridges[0].area == (13, 13.25, 17, 14.75)
    assert bench.errors == []
    bench.do(edits.Remove(door))
    assert bench.it.terrain.walls == ((6.5, 0, 7.5, 22),)


def test_a_note_is_shown_with_what_was_read_from_it_and_a_problem_with_its_place():
    bench = Bench(
        text=HEAD + STAIRS + 'notes = [{ letter = "A", at = [2, 2], text = "<i>84 coins" }]\n'
        'triggers = [{ letter = "A", when = "search", then = [{ gold = 84 }] },'
        ' { letter = "B", when = "start", then = [{ gold = 5 }] }]\n'
        'monsters = [{ kind = "dragon", at = [7, 2] }]'
    )
    view = views.view(bench.draft, views.Looking(path="notes.0"))
    assert "Give the hero 84 gold" in view.panel and "5 gold" not in view.panel
    assert "<i>" not in view.panel and "<i>84 coins" in html.unescape(view.panel)
    assert [(p.path, p.at) for p in view.problems] == [("monsters.0", ((7.5, 2.5),))]


def _paths(value, path=()):
    yield path
    parts = enumerate(value) if isinstance(value, list) else ()
    for key, each in value.items() if isinstance(value, dict) else parts:
        yield from _paths(each, (*path, key)) if key != "do" else ()


def _fields(form):
    for field in (*form.parts, *form.more):
        yield field
        yield from _fields(field)


@pytest.mark.parametrize("game", ["heroquest", "warcry"])
def test_every_key_of_a_scenario_has_a_field_and_survives_an_edit(game):
    scenarios = games.ruleset(game).scenarios
    for scenario in list(scenarios.built_in().values())[-2:]:
        bench = Bench(game, scenarios.write(scenario))
        outline = bench.draft.outline()
        forms, paths = Forms(outline), list(_paths(outline.document))
        boards = range(1, len(bench.draft.chart.boards) + 1)
        shown = [forms.section(each, n) for each in outline.palette.sections for n in boards]
        shown += map(forms.entry, set(map(outline.entry, paths)) - {()})
        controls = {field.path: field.control for form in shown for field in _fields(form)}
        assert "kept" not in controls.values()
        keys = [p for p in paths if p and isinstance(p[-1], str) and p != ("terrain",)]
        assert [p for p in keys if dotted(p) not in controls and not outline.label(p).fixed] == []
        bench.do(edits.Set("name", "Other"))
        assert document_of(bench.it) == document_of(scenario) | {"name": "Other"}


def _any_edit(bench, rng):
    outline = bench.draft.outline()

    def point():
        return rng.uniform(-1, 12), rng.uniform(-1, 12)

    path = rng.choice(list(_paths(outline.document)))
    is_table = isinstance(get(outline.document, path), dict)
    if is_table and outline.table(path).fields and rng.random() < 0.8:
        path = (*path, rng.choice(outline.table(path).fields).encode_name)
    item = table_of(item_of(outline.kind(path)) or types.AnyType())
    verbs = list(outline.palette.verbs(item.cls.__name__) or outline.tags(path)) if item else []
    tool, path = rng.choice(outline.palette.tools(bench.it)).id, dotted(path)
    return rng.choice(
        [
            edits.Use(tool, (Spot(point()), Spot(point()))),
            edits.Move(path, point(), point()),
            edits.Pick(path, Spot(point())),
            edits.Set(path, rng.choice(["", "3", "-2", "true", "orc", "step", "<'\"\n"])),
            edits.Add(path, rng.choice(verbs or ["", "x"])),
            rng.choice([edits.Turn, edits.Remove, edits.Shift])(path),
        ]
    )


@pytest.mark.parametrize("game", ["heroquest", "warcry"])
def test_whatever_is_done_the_draft_is_drawn_or_the_edit_is_refused(game):
    rng, bench, done = random.Random(1), Bench(game), 0
    for _ in range(120):
        edit = _any_edit(bench, rng)
        try:
            made = bench.do(edit)
        except BadInput:
            continue
        done += 1
        view = views.view(bench.draft, views.Looking(path=made or getattr(edit, "path", "")))
        assert view.fragments and view.panel
    assert done > 30


def test_a_problem_names_the_other_piece_as_the_editor_does(house):
    tab = Tab(house.site)
    monsters = 'monsters = [{ kind = "orc", at = [3, 3] }, { kind = "goblin", at = [3, 3] }]'
    tab.send("restore", text=HEAD + STAIRS + monsters)
    assert tab.view["problems"][0]["message"] == "Orc at [3, 3] already stands on [3, 3]"


def test_a_misspelt_flag_is_told_the_nearest(house):
    tab = Tab(house.site)
    steps = '[{ set = "rung" }, { if = [{ flag = "rang" }], gold = 1 }]'
    tab.send("restore", text=HEAD + STAIRS + f'triggers = [{{ when = "start", then = {steps} }}]')
    assert tab.view["problems"][0]["message"].endswith("sets. Did you mean 'rung'?")


def test_a_goal_that_would_be_met_at_once_is_not_offered():
    bench = Bench(text=HEAD + STAIRS)
    with pytest.raises(BadInput, match="heroes start there"):
        bench.use("reach-a-place", (3.5, 3.5))
    bench.do(edits.Add("goals"))
    kind = ("goals", 0, "kind")
    assert not {"escape", "explore"} & {*bench.draft.outline().label(kind).choices}
    bench.use("doors", (5, 2.5))
    bench.use("exit", (7.5, 2.5))
    assert {"escape", "explore"} <= {*bench.draft.outline().label(kind).choices}


@pytest.mark.parametrize("holder", ["triggers.0", "things.0.abilities.0"])
def test_every_verb_that_is_offered_can_be_added_and_has_a_form(holder):
    own = 'things = [{ id = "x", name = "X", abilities = [{}] }]\n'
    text = HEAD.replace("= 1", "= 2") + STAIRS + own + 'triggers = [{ when = "start" }]'
    tags = Bench(text=text).draft.outline().tags((*path_of(holder), "effects"))
    assert ("pierce" in tags) == ("abilities" in holder) and len(tags) > 30
    for tag in tags:
        bench = Bench(text=text)
        made = bench.do(edits.Add(f"{holder}.effects", tag))
        outline = bench.draft.outline()
        assert get(outline.document, (*path_of(holder), "effects", 0, "do")) == tag
        controls = [each.control for each in _fields(Forms(outline).entry(path_of(holder)[:2]))]
        assert "kept" not in controls and views.view(bench.draft, views.Looking(path=made)).panel
