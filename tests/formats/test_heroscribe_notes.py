import pytest

from tests.formats.drawing import STAIRS, dark, icon, imported
from undercroft.games.heroquest.scenario.schema import Note, Treasure

LETTER = icon("LetterA", 7, 3)
CHEST = icon("TreasureChest", 8, 3)


def noted(*notes):
    return imported(STAIRS, LETTER, CHEST, notes=notes)[0]


@pytest.mark.parametrize(
    "head", ["A  ", "A ", "A. ", "A: ", "A - ", "\n\nA&#160;&#160;", "<b>A</b> ", "(a) ", "A\n"]
)
def test_a_letter_ties_a_note_to_its_place(head):
    quest = noted(f"{head}The floor may give way.")
    wet = Note(text="The floor may give way.", at=(6, 2), when="enter", letter="A", manual=True)
    assert quest.notes == (wet,)
    assert (quest.story, quest.ending) == ("Go down.", "")


def test_a_note_with_no_letter_continues_the_one_before():
    quest = noted(
        "A  Heroes must hop.", "They may not skip.", "Wandering monster: Fimir", "Be cruel."
    )
    assert quest.notes[0].text == "Heroes must hop.\n\nThey may not skip."
    assert (quest.notes[-1].text, quest.notes[-1].at) == ("Be cruel.", None)


def test_one_note_may_hold_them_all():
    text = "A: Wet.<br/>B: Dry.<br/>Wandering monster: Mummy"
    quest, _ = imported(STAIRS, LETTER, icon("LetterB", 11, 3), notes=[text])
    assert ([note.text for note in quest.notes], quest.wandering) == (["Wet.", "Dry."], "mummy")


def test_a_repeated_letter_counts_once_in_each_room():
    letters = LETTER, icon("LetterA", 8, 2), icon("LetterA", 11, 3)
    quest, _ = imported(STAIRS, *letters, notes=["A  Wet."])
    assert [(note.at, note.text) for note in quest.notes] == [((6, 2), "Wet."), ((10, 2), "Wet.")]


def test_a_letter_in_rock_moves_to_its_false_door():
    quest, _ = imported(STAIRS, dark(6, 2, 4, 3), icon("Door", 6, 1), icon("LetterA", 6, 2))
    assert quest.notes[0].at == (5, 0)


def test_what_a_search_finds_is_not_told_on_entering():
    quest = noted("A  Orcs sleep here. The chest holds 1,200 gold coins. Bats fly.")
    assert [(note.when, note.text) for note in quest.notes] == [
        ("enter", "Orcs sleep here."),
        ("search", "Bats fly."),
        ("never", "The chest holds 1,200 gold coins."),
    ]
    assert quest.treasure == (Treasure(at=(7, 2), gold=1200, letter="A"),)


def test_a_note_about_opening_the_door_is_read_on_sight():
    assert noted("A  When the door is opened, a bell rings.").notes[0].when == "reveal"


def test_a_note_may_name_the_start():
    quest, _ = imported(LETTER, notes=["A  The heroes start in this cell."])
    assert [start.squares for start in quest.starts] == [((6, 2),)]


@pytest.mark.parametrize(
    ("note", "kind", "warned"),
    [
        ("Wandering Monster in this quest: ChaosWarrior", "chaos-warrior", False),
        ("WANDERING MONSTER: chaos warrior.", "chaos-warrior", False),
        ("Wandering Monster:\nSkeleton", "skeleton", False),
        ("The wandering monster is a Zombie", "zombie", False),
        ("Streunendes Monster: Mumie", "mummy", False),
        ("Wandering monster: ", "orc", False),
        ("Wandering Monsters: 2 Mummies", "mummy", False),
        ("Wandering Monsters: a Mummy and an Orc", "mummy", True),
        ("Wandering monster: a cold wind", "orc", True),
    ],
)
def test_the_wandering_monster(note, kind, warned):
    quest, warnings = imported(STAIRS, notes=[note])
    assert (quest.wandering, bool(warnings), quest.ending) == (kind, warned, "")


def test_a_rule_about_wandering_monsters_does_not_name_one():
    notes = ["Wandering monsters flee from the Gargoyle.", "Wandering monster: Goblin"]
    assert imported(STAIRS, notes=notes)[0].wandering == "goblin"


def test_an_expansions_monster_may_wander():
    quest, _ = imported(STAIRS, notes=["Wandering monster: Orc Shaman"])
    assert (quest.wandering, quest.breeds[0].species) == ("orc-shaman", "Orc Shaman")


def test_markup_and_wrapped_lines_become_paragraphs():
    speech = "<p>Go <em>far</em>&nbsp;down,\n   my friends.</p><p>Take &lt;rope&gt;.<br/>Run.</p>"
    story = imported(STAIRS, speech=speech)[0].story
    assert story == "Go far down, my friends.\n\nTake <rope>.\nRun."


def test_joiners_stay_in_the_text():
    text = "\U0001f469\u200d\U0001f527"
    assert imported(STAIRS, speech=text)[0].story == text


def test_an_endless_text_is_cut_with_a_warning():
    quest, (warning,) = imported(STAIRS, speech="x" * 20_001)
    assert (len(quest.story), warning.where) == (20_000, "speech")


@pytest.mark.parametrize(
    ("note", "kinds"), [("The heroes start here.", []), ("A foul cell.", ["orc"])]
)
def test_a_villain_is_put_on_the_x_unless_the_heroes_start_there(note, kinds):
    numbers = ["Attack 4 dice", "Defend 4 dice", "Move 8 squares", "Mind 3", "Body 1"]
    villain = ["MURK", "Use an Orc piece for Murk. He rolls the following dice:", *numbers]
    notes = [f"X  {note}", "A  The floor may give way.", *villain]
    quest = imported(STAIRS, LETTER, icon("LetterX", 11, 3), notes=notes)[0]
    assert [monster.kind for monster in quest.monsters] == kinds
