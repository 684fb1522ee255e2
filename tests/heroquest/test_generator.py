import os
import re
import subprocess
import sys
from functools import cache
from itertools import product

import msgspec
import pytest

from undercroft.core.content.generating import DIFFICULTIES, LENGTHS
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.generator import generate
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.games.heroquest.generator.story import Story
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import checker, layout, reader, writer
from undercroft.games.heroquest.scenario.survey import Survey

KINDS = list(product(LENGTHS, DIFFICULTIES))


@cache
def sample():
    return [generate(seed, *kind) for seed, kind in enumerate(KINDS * 3)]


def start_of(quest):
    return BOARD.mask(*layout.starts(quest)[0].squares)


def lines_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from lines_in(each)


def test_every_quest_passes_the_check_without_a_warning():
    assert [problem for quest in sample() for problem in checker.check(quest)] == []


def test_the_sample_has_every_goal_and_device():
    goals = {goal.kind for quest in sample() for goal in quest.goals}
    assert goals == {errand.kind for errand in tables().errands}
    doors = [door for quest in sample() for door in quest.doors]
    assert all(any(getattr(d, key) for d in doors) for key in ("key", "locked", "secret", "hidden"))


def test_a_quest_reads_back_as_it_was_written():
    for quest in sample()[::4]:
        assert reader.read(writer.write(quest)) == quest


def test_another_process_makes_the_same_quest():
    code = (
        "from undercroft.games.heroquest.generator import generate;"
        "print(ascii(generate(4, 'medium', 'normal')))"
    )
    env = os.environ | {"PYTHONHASHSEED": "77"}
    ran = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert ran.stdout.strip() == ascii(sample()[4])
    assert len({quest.map for quest in sample()}) == len(sample())


def test_there_is_a_loop_that_needs_no_secret_door():
    for quest in sample():
        left, areas = Survey(quest).floor, 0
        while left:
            left &= ~BOARD.walls.flood(left & -left, left)
            areas += 1
        vaults = sum("chest" in note.text and is_secret(quest, note.at) for note in quest.notes)
        plain = [door for door in quest.doors if not (door.secret or door.hidden)]
        assert len(plain) >= areas - vaults, quest.name


def is_secret(quest, square):
    return not in_the_open(quest, 0) & BOARD.mask(square)


def without_secrets(quest):
    plain = tuple(door for door in quest.doors if not (door.secret or door.hidden))
    return Survey(msgspec.structs.replace(quest, doors=plain))


def in_the_open(quest, lost):
    survey = without_secrets(quest)
    return survey.edges.flood(start_of(quest), survey.floor & ~lost)


def test_no_monster_is_behind_a_secret_door_or_cut_off_when_every_trap_has_sprung():
    for quest in sample():
        lost = BOARD.mask(
            *(trap.at for trap in quest.traps if trap.kind in ("pit", "falling-block"))
        )
        assert in_the_open(quest, lost) == in_the_open(quest, 0) & ~lost
        assert not BOARD.mask(*(each.at for each in quest.monsters)) & ~in_the_open(quest, lost)


def test_the_lair_is_worse_than_the_first_room_with_monsters():
    for quest in sample():
        survey = without_secrets(quest)
        held = survey.monsters & sum(BOARD.rooms.values())
        nearest = survey.edges.nearest(start_of(quest), survey.floor, held)
        threats = [
            sum(
                tables().threats[each.kind] for each in quest.monsters if BOARD.mask(each.at) & room
            )
            for room in (
                next(room for room in BOARD.rooms.values() if room & nearest),
                BOARD.area(quest.doors[0].a),
            )
        ]
        assert threats[0] < threats[1], quest.name


def test_every_line_can_be_filled_in_and_reads_cleanly():
    words = msgspec.to_builtins(tables())
    errands = words.pop("errands")
    words["stranger"] = words["stranger"].replace("{kind}", "an orc")
    for errand in errands:
        for subject in errand["subjects"]:
            story = Story(Picker(0), tables().factions[0])
            own = {slot: story.say(text) for slot, text in subject.items()}
            theirs = {slot for each in errands for slot in each["subjects"][0]}
            story.slots = {k: v for k, v in story.slots.items() if k not in theirs} | own
            for line in map(story.say, lines_in([errand, words])):
                assert not re.search(r"[{}]|  |\b(\w+) \1\b|[.?!] [a-z]", line), line


def test_the_vocabulary_names_only_what_there_is():
    for faction in tables().factions:
        assert set(faction.ranks) <= {*BASE.monsters, *(breed.id for breed in faction.breeds)}
        assert all(set(each.spells) <= set(BASE.chaos_spells) for each in faction.villains)
    assert all(set(level.prizes) <= set(BASE.items) for level in tables().difficulties.values())
    for purpose in tables().purposes:
        assert set(purpose.factions) <= {faction.id for faction in tables().factions}
        assert set(purpose.keepers) <= set(tables().threats)
        assert set(purpose.pieces) <= set(tables().furniture)
        assert not purpose.gear or purpose.gear.item in BASE.items


@pytest.mark.parametrize("kind", [errand.kind for errand in tables().errands])
def test_bots_can_win_each_kind_of_goal(kind):
    quests = (generate(seed, "short", "easy") for seed in range(99))
    quest = next(each for each in quests if each.goals[-1].kind == kind)
    setup = Setup({chair.seat: "standard" for chair in RULESET.chairs})
    assert any(Simulation(RULESET, quest, setup, n).play().winner == "heroes" for n in range(4))
