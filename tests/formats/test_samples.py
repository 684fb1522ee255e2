"""Real files. The figures here were counted in their XML."""

import pytest

from tests.formats.drawing import read_soundly
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.heroquest.ruleset import RULESET

# By the start of the file's name: monsters, doors, secret doors, traps, pieces, wandering monster.
COUNTS = {
    "Aelle": (18, 17, 4, 10, 14, "chaos-warrior"),  # a 17th door is in no wall
    "Everyone": (13, 20, 5, 7, 12, "orc"),
    "Example": (2, 2, 0, 0, 2, "goblin"),
    "God": (27, 16, 3, 2, 11, "orc"),
    "HQBase-08": (24, 16, 2, 10, 6, "orc"),
    "HQBase-12": (12, 14, 4, 5, 3, "orc"),
    "Wendigo-01": (7, 8, 0, 0, 6, "chaos-warrior"),  # in these two, a note adds a named one
    "Wendigo-08": (30, 8, 1, 1, 7, "polar-warbear"),
}


def sample(samples, name):
    (path,) = (samples / "heroscribe").glob(f"{name}*.xml")
    return read_soundly(path.read_text(encoding="utf-8"))[0]


@pytest.mark.parametrize("name", COUNTS)
def test_nothing_on_the_map_is_lost(samples, name):
    quest = sample(samples, name)
    secret = sum(door.secret for door in quest.doors)
    assert COUNTS[name] == (
        len(quest.monsters),
        len(quest.doors) - secret,
        secret,
        len(quest.traps),
        len(quest.pieces),
        quest.wandering,
    )


@pytest.mark.parametrize("name", COUNTS)
def test_play_begins_soundly_from_every_start(samples, name):
    quest = sample(samples, name)
    seats = {chair.seat: "random" for chair in RULESET.chairs}
    for start in range(len(quest.starts)):
        game = Simulation(RULESET, quest, Setup(seats, answers={"start": str(start + 1)}), seed=1)
        while game.is_running() and game.decisions < 100:
            seat, decision = game.decide()
            game.apply(seat, decision.action)
        assert game.decisions > 4 and RULESET.invariants(game.state) == []


def test_no_lettered_note_is_read_before_play_reaches_it(samples):
    for name in COUNTS:
        quest = sample(samples, name)
        assert quest.notes and all(note.at for note in quest.notes if note.letter)
        assert not any(note.text and note.text in quest.story for note in quest.notes)


def test_what_the_notes_hide(samples):
    quest = sample(samples, "Everyone")
    assert [(each.gold, each.items) for each in quest.treasure] == [
        (150, ()),
        (0, ("staff",)),
        (0, ("potion-of-healing-4",)),
        (500, ("elixir-of-life",)),
    ]
    assert [trap.damage for trap in quest.traps if trap.kind == "furniture"] == [3]
