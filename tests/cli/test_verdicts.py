"""What `check` says of how well a quest plays by itself."""

import pytest

from tests.formats.drawing import STAIRS, drawn, icon
from undercroft.core.content.readiness import Readiness, Verdict
from undercroft.core.files.problems import Problem
from undercroft.formats.notes import accounts
from undercroft.games.heroquest.scenario import outline, tally
from undercroft.games.heroquest.scenario.schema import (
    VERSION,
    Breed,
    FurtherBoard,
    Goal,
    Monster,
    Note,
    Quest,
    Trigger,
)
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster, Pay

ROOM = STAIRS, icon("Door", 5, 3, "rightward"), icon("TreasureChest", 8, 3), icon("LetterA", 7, 3)
GOLD = "The chest holds 70 gold coins."
RULE = "Each hero must whistle a tune, or swap his boots with his neighbour."


def quest(**keys):
    return Quest(version=VERSION, game="heroquest", name="Q", goals=(Goal(kind="clear"),), **keys)


@pytest.mark.parametrize(
    ("note", "automated", "words"),
    [
        (GOLD, 1, "It plays by itself."),
        (f"{GOLD} {RULE}", 0, "It needs the table for 1 note."),
    ],
)
def test_a_note_is_automated_only_if_all_of_it_is(undercroft, folder, note, automated, words):
    text = drawn(*ROOM, icon("Orc", 7, 2), notes=[f"A  {note}"], speech="Kill all the monsters.")
    (folder / "q.xml").write_text(text)
    assert undercroft("convert", "q.xml", "q.toml").status == 0
    for file in ("q.xml", "q.toml"):
        (entry,) = undercroft("check", file, "--json").json["quests"]
        assert list(entry["notes"]) == ["all", "automated", "offered"]
        assert (entry["notes"]["all"], entry["notes"]["automated"]) == (1, automated)
        assert entry["goals"] == [{"kind": "clear"}]
        assert f"  {words}\n" in undercroft("check", file).out


def test_every_game_has_the_keys(undercroft):
    ids = {row["game"]: row["id"] for row in undercroft("list", "--json").json}
    for entry in undercroft("check", *ids.values(), "--json").json["quests"]:
        assert entry["verdict"] == "plays" and entry["notes"]["offered"] == 0
        assert all(list(goal) == ["kind"] for goal in entry["goals"])


def counted(notes, lettered, general=()):
    return tally.readiness(accounts.accounted([quest(notes=notes)], lettered, general)[0])


def test_a_note_that_is_split_up_or_shown_twice_counts_once():
    parts = (
        Note(text="One.", when="never"),
        Note(text="Two.", manual=True, offers=(Pay(amount=5),)),
        Note(text="Two.", manual=True, at=(1, 1)),
    )
    assert counted(parts, {}, ["One. Two."]) == Readiness(notes=1, for_the_table=1, offered=1)


def test_a_sentence_that_the_reader_drops_is_not_counted_as_automated():
    parts = (Note(text="One.", when="never", letter="A"),)
    ready = counted(parts, {"A": "One. Two."}, ["Three."])
    assert ready == Readiness(notes=2, for_the_table=2, unshown=2)
    assert Verdict.of(ready, []).kind == "missing"


def test_a_sentence_that_moves_to_another_letter_counts_for_its_own_note():
    parts = (
        Note(text="Same. One.", when="never", letter="A"),
        Note(text="Same.", when="never", letter="B"),
        Note(text="Two.", manual=True, letter="X"),
    )
    ready = counted(parts, {"A": "Same. One. Two.", "B": "Same."})
    assert (ready.notes, ready.automated) == (2, 1)


def test_a_lost_piece_or_an_empty_mark_is_something_missing():
    lost = Problem("warning", "line 3", "A piece lies off the board, and is left out.")
    vacant = quest(notes=(Note(text="", at=(1, 1), manual=True, vacant=True),))
    assert Verdict.of(Readiness(), [lost]) == Verdict("missing", 0, lacks=("pieces",))
    assert Verdict.of(tally.readiness(vacant), []) == Verdict(
        "missing", 0, lacks=("notes", "marks")
    )


def test_a_map_whose_notes_are_lacking_says_so(undercroft, folder):
    (folder / "q.xml").write_text(drawn(*ROOM, icon("Orc", 7, 2)))
    assert (
        "It is missing something. Its file has no notes. You pick its goal."
        in undercroft("check", "q.xml").out
    )


def test_a_monster_has_the_numbers_that_it_is_fielded_with():
    entry = outline.outline(
        quest(
            breeds=(Breed(id="brute", kind="orc", attack=5, body=3),),
            monsters=(Monster(kind="brute", at=(2, 2), body=4, defend=0),),
            boards=(FurtherBoard(monsters=(Monster(kind="brute", at=(3, 3)),)),),
            triggers=(Trigger(when="start", effects=(AddMonster(kind="orc", attack=6),)),),
        )
    )
    found = [
        (e["attack"], e["defend"], e["body"]) for e in entry["monsters"] + entry["more_monsters"]
    ]
    assert found == [(5, 0, 4), (5, 2, 3), (6, 2, 1)]
    assert entry["more_monsters"][0]["board"] == 2 and entry["more_monsters"][1]["later"]


def test_an_import_that_can_be_played_is_not_drawn(undercroft, folder):
    (folder / "q.xml").write_text(drawn(*ROOM, icon("Orc", 20, 17)))
    told = undercroft("check", "q.xml").out
    assert "can be played" in told and "warning:" in told and "_ _" not in told
