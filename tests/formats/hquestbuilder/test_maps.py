"""Pieces, prose notes, and the choice of a start."""

import pytest

from tests.formats.hquestbuilder.building import imported, played, warns
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.scenario import form
from undercroft.games.heroquest.scenario.survey import footprint


def box(left, top, right, bottom):
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


@pytest.mark.parametrize(
    ("id_", "squares"),
    [
        ("tableN", box(11, 8, 13, 9)),
        ("tombE", box(12, 8, 13, 10)),
        ("rackS", box(11, 9, 13, 10)),
        ("alchemistsbenchW", box(11, 8, 12, 10)),
        ("bookcaseN", box(11, 9, 13, 9)),
        ("weaponsrackW", box(12, 8, 12, 10)),
        ("throneE", {(12, 9)}),
        ("THRONE", {(12, 9)}),
    ],
)
def test_furniture_lies_round_its_key(id_, squares):
    quest, _ = imported(J13=f"furniture:{id_}")
    assert set(BOARD.points(footprint(BASE, quest.pieces[1]))) == squares


@pytest.mark.parametrize(
    ("side", "other"), [("N", (11, 9)), ("E", (12, 8)), ("S", (13, 9)), ("W", (12, 10))]
)
def test_a_double_block_covers_two_squares(side, other):
    assert set(imported(J13=f"tile:blockedwalldouble{side}")[0].blocks) == {(12, 9), other}


def test_a_plain_map_is_carried_over_whole():
    quest, warnings = imported(
        title="Caf\u00e9 <b>Cellar</b>",
        narrative="<p>Go &amp; see.</p><p>Now.</p>",
        wandering="zombie",
        E2="door:secretdoorN",
        B7="creature:abominationAlt",
        B8="creature:dreadwarrior tile:pittrap",
        C7="tile:rocktrap",
        C8="tile:speartrap",
        D9="furniture:chesttrapW",
        B9="annotation:rock",
        S1="",
    )
    assert [each for each in warnings if "seal" not in each] == []
    assert (quest.name, quest.story) == ("Caf\u00e9 Cellar", "Go & see.\n\nNow.")
    assert [(d.a, d.b, d.secret) for d in quest.doors] == [
        ((4, 2), (5, 2), False),
        ((1, 3), (1, 4), True),
    ]
    assert [(m.kind, m.at) for m in quest.monsters] == [
        ("fimir", (6, 1)),
        ("chaos-warrior", (7, 1)),
    ]
    assert [trap.kind for trap in quest.traps] == ["pit", "falling-block", "spear", "furniture"]
    assert (BOARD.rock_in(quest.map), quest.wandering) == (BOARD.mask((8, 1)), "zombie")
    assert set(quest.starts[0].squares) == box(1, 1, 2, 2)


def test_a_door_into_rock_is_false_and_one_in_no_wall_gets_one():
    quest, warnings = imported(D2="door:doorS", E2="annotation:rock", A9="door:doorE")
    assert [(door.a, door.false) for door in quest.doors] == [
        ((8, 0), False),
        ((4, 2), False),
        ((1, 3), True),
    ]
    assert quest.board.has_wall((8, 0), (9, 0)) and not warns(warnings, "left out")


def test_monsters_that_we_lack_are_breeds_and_the_warning_names_none():
    quest, warnings = imported(
        wandering="Ice Gremlin", B7="creature:yeti", B8="creature:chaossorcerer", C8="creature:wyrm"
    )
    assert [(breed.id, breed.kind) for breed in quest.breeds] == [
        ("yeti", "fimir"),
        ("chaos-sorcerer", "chaos-warrior"),
        ("wyrm", "chaos-warrior"),
        ("ice-gremlin", "goblin"),
    ]
    assert len(warnings) == 1 and "stand-in" in warnings[0] and "Yeti" not in warnings[0]
    assert "slay" in form.fields(quest)[0].choices


def test_no_address_in_a_file_reaches_the_quest_or_a_warning():
    url = "https://example.invalid/a.png"
    notes = f"""{{[[(A), ON_SHOW]] <a href="{url}">Look</a><img src='{url}'>. [[BG_PLAY: {url}]]
    [[EFFECT_STOP]] [[ADD_MONSTER(NEAR, ICON={url})]] <script>fetch("{url}")</script>}}"""
    quest, warnings = imported(notes, B7=f"homebrew:{url}", B8=f"creature:{url}")
    assert "example" not in repr((quest, warnings))
    assert quest.triggers[0].effects[0].text == "Look."
    assert warns(warnings, "Music") and warns(warnings, "nothing is fetched")


def test_unknown_and_misplaced_pieces_are_kept():
    quest, warnings = imported(B7="furniture:pianoN", B9="furniture:tableN", Z9="tile:pittrap")
    assert [piece.kind for piece in quest.pieces] == ["stairs", "table"]
    assert [kind.name for kind in quest.terrain_kinds] == ["Piano"]
    assert [note.when for note in quest.notes] == ["never"] and not warns(warnings, "left out")


def test_an_expansion_s_pieces_lie_round_their_keys():
    quest, _ = imported(
        J13="tile:icyriver1x3E", B7="tile:stalactite", D2="door:portcullisS", H12="tile:fog"
    )
    assert [(each.kind, set(each.at)) for each in quest.terrain] == [
        ("fog", {(11, 7)}),
        ("icy-water", box(11, 9, 13, 9)),
    ]
    assert (quest.traps[0].kind, quest.doors[1].kind) == ("falling-icicle", "portcullis")


def test_prose_notes_go_through_the_note_reader():
    notes = "Be kind.\n\nB) The chest holds 70 gold coins.\nEpilogue:\nDawn breaks."
    quest, _ = imported(notes, C8="B", D9="furniture:chestW")
    assert [(each.at, each.gold) for each in quest.treasure] == [((8, 3), 70)]
    assert quest.ending.startswith("Dawn breaks.") and "kind" not in quest.story
    assert "explore" in form.fields(quest)[0].choices


def test_arrows_on_outer_doors_are_the_start_and_the_exit():
    quest, _ = imported(
        bare=True, J1="door:doorW annotation:arrowE", J26="door:doorE annotation:fancyarrowE"
    )
    assert ([start.squares for start in quest.starts], quest.exit) == ([((0, 9),)], ((25, 9),))


def test_stairs_that_a_note_calls_the_exit_are_no_start():
    quest, _ = imported("B) These stairs are the exit.", C8="door:staircaseS", D8="B")
    assert (len(quest.starts), set(quest.exit)) == (1, box(6, 1, 7, 2))


def test_a_map_with_no_start_offers_several():
    quest, warnings = imported(bare=True, A9="creature:orc")
    assert len(quest.starts) > 1 and warns(warnings, "where the heroes start")


def test_a_number_drawn_twice_joins_two_places_and_the_last_note_is_the_way_out():
    game = played("B) The roof.", B4="1", H11="1", K14="B")
    assert game.quest.exit == ((13, 10),)
    game.roll("66").move((3, 1))
    assert game.where("barbarian") == (10, 7)


def test_two_numbers_that_head_a_note_about_a_slide_lead_one_way():
    game = played("1 & 2 A slide.", B4="1", B5="tile:pittrap", B8="2")
    game.roll("66").move((3, 1))
    assert (game.where("barbarian"), game.quest.traps) == ((7, 1), ())
    assert [(each.at, each.to) for each in game.quest.terrain] == [(((3, 1),), ((7, 1),))]


def test_numbers_that_can_be_walked_between_are_no_link():
    assert imported("1 & 2 Rats.", B4="1", B8="2", D4="3", D8="3")[0].terrain == ()
