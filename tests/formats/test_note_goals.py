"""Goals, rewards, starts and exits. Every sentence here was written for these tests."""

import pytest

from tests.formats.drawing import STAIRS, icon, imported
from tests.heroquest.position import begin

DOORS = [icon("Door", left, 3, "rightward") for left in (5, 9, 12)]
A, B, C = icon("LetterA", 7, 3), icon("LetterB", 11, 3), icon("LetterC", 16, 7)
BOARD = STAIRS, *DOORS, A, B, C, icon("Orc", 7, 2), icon("Gargoyle", 11, 2)
OUT = icon("DoorOut", 26, 1, "rightward")
NOTES = [
    "A  The orc is Murk. Whoever searches for treasure finds the Spirit Blade.",
    "B  Odo, a prisoner, is here.",
    "C  The beacon is lit by a roll of 6.",
]
SLAY, FETCH = ("slay", "Murk"), ("fetch", "spirit-blade")
RESCUE, ESCAPE = ("rescue", "Odo"), ("escape", "")


def told(speech):
    return imported(*BOARD, OUT, notes=NOTES, speech=speech)[0]


@pytest.mark.parametrize(
    ("speech", "goals"),
    [
        ("Your mission is to enter the mine and slay the vile Murk.", [SLAY]),
        ("The Duke wants you to hunt down an orc named Murk.", [SLAY]),
        ("Murk has burned three farms. Find him and kill him!", [SLAY]),
        ("Murk, the terror of the fens, must be destroyed.", [SLAY]),
        ("Go now, my friends, and put an end to Murk.", [SLAY]),
        ("The mayor offers 50 gold coins for the head of Murk.", [SLAY]),
        ("You have been hired to kill the gargoyle.", [("slay", "The Gargoyle")]),
        ("You are to retrieve the Spirit Blade and return to the stairs.", [FETCH]),
        ("Somewhere below lies the Spirit Blade. You must bring it back.", [FETCH]),
        ("It is up to you to save Odo before dawn.", [RESCUE]),
        ("Odo has been taken. You must find him and lead him home.", [RESCUE]),
        ("Defeat Murk, free Odo, and escape.", [SLAY, RESCUE, ESCAPE]),
        ("You need to find the exit before your torches fail.", [ESCAPE]),
        ("Your only hope is to fight your way out.", [ESCAPE]),
        ("You must reach the beacon.", [("reach", "")]),
        ("Clear the cellar of every monster.", [("clear", "")]),
        ("Objective: kill all enemies.", [("clear", "")]),
        ("Murk must die.", [SLAY]),
        ("Murk is cruel. He must be stopped.", [SLAY]),
        ("Rid the land of Murk.", [SLAY]),
        ("Whoever kills Murk will be well rewarded.", [SLAY]),
        ("Odo is gone, and it is your job to get him back.", [RESCUE]),
        ("The abbot's plea is short: bring back the Spirit Blade!", [FETCH]),
        ("You must make it out alive.", [ESCAPE]),
        ("Perhaps you will be lucky and find a way out.", []),
        ("Many have tried to kill Murk.", []),
        ("Murk has sworn to destroy Odo.", []),
        ("Do not kill Murk.", []),
        ("You must kill Murk's dog.", []),
        ("Kill Murk, and close the rift.", []),
        ("There is no escape.", []),
    ],
)
def test_the_goal_comes_from_the_story(speech, goals):
    assert [(each.kind, each.target) for each in told(speech).goals] == goals


@pytest.mark.parametrize(
    ("promise", "reward"),
    [
        ("The reward is 200 gold coins, to be shared.", (200, False)),
        ("You will each be paid 60 gold pieces.", (60, True)),
        ("The Duke offers 10 gold coins for each goblin.", (0, False)),
        ("Murk has stolen 500 gold coins.", (0, False)),
    ],
)
def test_and_so_does_the_reward(promise, reward):
    quest = told(f"Kill Murk. {promise}")
    assert (quest.reward, quest.reward_each) == reward


def test_stairs_that_lead_out_are_no_start():
    notes = ["A  These stairs lead to the surface.", "B  The party wakes up here."]
    quest = imported(STAIRS, *DOORS, icon("LetterA", 4, 2), B, notes=notes)[0]
    assert [start.squares for start in quest.starts] == [((10, 2),)] and (1, 1) in quest.exit


def test_a_letter_may_be_the_way_out():
    quest = imported(STAIRS, *DOORS, C, notes=["C  This is the exit."], speech="Find the way out.")[
        0
    ]
    assert (quest.exit, quest.goals[0].kind) == (((15, 6),), "escape")


def test_the_heroes_may_start_apart():
    notes = ["Each hero starts in a room marked A."]
    quest = imported(STAIRS, *DOORS, A, icon("LetterA", 11, 3), notes=notes)[0]
    assert (quest.starts[0].squares, quest.starts[0].apart) == (((6, 2), (10, 2)), True)


def test_their_gear_is_taken_only_if_it_can_be_found_again():
    notes = ["The heroes start without their equipment.", "A  The heroes' gear is kept here."]
    for given, items in ((notes, []), (notes[:1], ["broadsword"])):
        game = begin(imported(STAIRS, *DOORS, A, notes=given, speech="")[0], "B")
        assert game.items("barbarian") == items
