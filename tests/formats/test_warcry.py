import json

import pytest

from tests.warcry.files.examples import FEN_ROSTER, FIGHTERS, ROSTER, complaints, opened, spoilt
from tests.warcry.packs.packing import MIRE
from undercroft.core.files.reading import MAX_VALUES
from undercroft.formats.opening import open_bytes, open_path
from undercroft.formats.warcry import NO_ABILITIES
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.warband import reader, writer
from undercroft.games.warcry.warband.checker import MAX_FIGHTERS, MAX_WEAPONS

FEN = opened(FIGHTERS).force


def test_a_fighter_keeps_its_numbers_and_the_import_says_what_is_absent():
    queen = FEN.fighters[0]
    assert (queen.name, queen.faction, queen.alliance) == ("Bog Quéen", "Fen Folk", "death")
    assert (queen.points, queen.move, queen.toughness, queen.wounds) == (200, 6, 4, 11)
    assert queen.runemarks == ("hero", "fly")
    assert queen.weapons == (
        Weapon(name="Ranged", range=12, min_range=3, attacks=3, strength=5, damage=(2, 4)),
    )
    assert "Their own are absent" in complaints(FIGHTERS, "warning")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_ordinary_file_reads_like_a_clean_one(encoding):
    def saved(text):
        data = text.replace("\n", "\r\n").encode(encoding, "replace")
        return open_bytes(data, "file", lambda _: [FEN]).force

    assert saved(FIGHTERS) == FEN
    assert saved(FEN_ROSTER) == opened(FEN_ROSTER, FEN).force


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FIGHTERS[:-1], "not valid JSON"),
        (spoilt(FIGHTERS, '"movement": 6', '"movement": NaN'), "#1, movement: expected a whole"),
        (spoilt(FIGHTERS, '"max_range": 12,', ""), "weapons #1, max_range: this key is missing"),
        (spoilt(FIGHTERS, "Bog ", "Bog\\u0000"), "#1, name: it has a line break or control"),
        ("[]", "there are none"),
        ("[{}" + ",{}" * 2000 + "]", "the limit is 2,000"),
        ('[{"cost": "double", "description": ""}]', "it holds abilities"),
        ('{"grand_alliance": "death", "subfactions": []}', "it describes a faction"),
        (spoilt(FEN_ROSTER, "Eel-catcher", "Eel-cacher"), "line 7: your library has no fighter"),
        (spoilt(FEN_ROSTER, "Eel-catcher", "Eel-cacher"), "did you mean 'Eel-catcher'?"),
        (spoilt(FEN_ROSTER, "Eel-catcher", "Arbalester"), "no fighter 'Arbalester'"),
        (spoilt(FEN_ROSTER, "Fen Folk", "Skaven"), "import its faction's fighters (JSON) first"),
        (spoilt(FEN_ROSTER, "- Stray Shade (60pts)", ""), "it says 4 fighters, but lists 3"),
        (spoilt(FEN_ROSTER, " (60pts)", ""), "line 10: expected a fighter"),
        (spoilt(FEN_ROSTER, "Bog Quéen", "Eel-catcher"), "must be its leader"),
        (FEN_ROSTER * 2, "a second roster"),
    ],
    ids=lambda value: ascii(value[-16:]),
)
def test_a_broken_file_gets_its_place_and_cause(text, message):
    assert message in complaints(text, "error", FEN)


def test_a_roster_is_matched_in_its_faction_and_then_in_its_alliance():
    roster = opened(FEN_ROSTER.replace("Bog Quéen (200", "BOG QUEEN (190"), FEN)
    assert (roster.playable, roster.force.name) == (True, "Wet Feet")
    assert [(f.name, f.count, f.leader, f.faction) for f in roster.force.fighters] == [
        ("Bog Quéen", 1, True, ""),
        ("Eel-catcher", 2, False, ""),
        ("Stray Shade", 1, False, "death"),
    ]
    cost, abilities = roster.problems
    assert (cost.where, abilities) == ("line 8", NO_ABILITIES) and "200" in cost.message


def test_a_roster_may_be_of_a_packs_faction():
    text = "Peat Cutters\n- Turf Reeve (200pts)\n- Bog Body (140pts)\n- Spadehand (90pts)"
    assert "no fighters of 'Peat Cutters'" in complaints(text)
    roster = open_bytes(text.encode(), "file", packs=lambda _: [MIRE])
    assert roster.problems == []
    assert [f.name for f in roster.force.fighters] == ["Turf Reeve", "Bog Body", "Spadehand"]
    assert "Fling Mud" in [each.name for each in roster.force.abilities.values()]


def test_a_code_fence_and_a_comment_are_passed_over():
    assert opened(f"```json\n// mine\n{FIGHTERS}\n```").force == FEN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("]}\n]", "],},\n]"),
        ('"Eel-catcher", "warband": "Fen Folk"', '"Eel-catcher", "Warband": "FEN FOLK"'),
        ('Quéen", "warband": "Fen Folk"', 'Quéen", "warband": "\uff26en Folk."'),
        ('"hero"', '"\uff48ero"'),
        ('"Heron Rider"', "\u201cHeron Rider\u201d"),
        ("é", "e\\u0301"),
        (FIGHTERS, f'{{"fighters": {FIGHTERS}}}'),
    ],
    ids=["commas", "case", "faction", "full width", "quotes", "accents", "wrapped"],
)
def test_fighters_that_were_edited_by_hand(old, new):
    assert opened(spoilt(FIGHTERS, old, new)).force == FEN


@pytest.mark.parametrize(
    ("old", "new"),
    [('"Wet Feet"', "**\u2018Wet Feet\u2019**"), ("- Eel", "1. Eel"), ("(80pts)", "(80pts),")],
)
def test_a_roster_that_was_pasted_into_a_chat(old, new):
    assert opened(spoilt(FEN_ROSTER, old, new), FEN) == opened(FEN_ROSTER, FEN)


def test_no_fighter_drops_out_of_a_roster_in_silence():
    text = "Fen Folk\n- Bog Quéen (200pts)\nEel-catcher (80pts) x2"
    assert "line 3: expected a fighter" in complaints(text, "error", FEN)


def test_the_longest_list_can_be_read_back_as_we_write_it():
    fullest = json.loads(FIGHTERS)[0] | {"runemarks": list("abcdefgh")}
    fullest["weapons"] *= MAX_WEAPONS
    found = opened(json.dumps([fullest] * 10))
    written = found.forces.write(found.force)
    assert sum(map(written.count, "=,[")) / 10 * MAX_FIGHTERS["fighters"] < MAX_VALUES


def test_the_manuals_roster():
    assert opened(ROSTER).playable


def test_every_sample_opens_whole(samples):
    paths = list((samples / "warcry-data").glob("*.json"))
    assert paths
    for path in paths:
        found, given = open_path(path), json.loads(path.read_bytes())
        assert found.problems == [NO_ABILITIES]
        assert [
            (f.name, f.points, f.move, f.wounds, len(f.weapons)) for f in found.force.fighters
        ] == [
            (f["name"], f["points"], f["movement"], f["wounds"], len(f["weapons"])) for f in given
        ]
        assert reader.read(writer.write(found.force)) == found.force
