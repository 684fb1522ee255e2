import re
from pathlib import Path
from random import Random

import pytest

from tests.advanced.base import ITEMS, PRIZE, TABLES
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.formats.opening import open_bytes
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.scenario.checker import check
from undercroft.games.advanced.scenario.library import built_in
from undercroft.games.advanced.scenario.reader import read
from undercroft.games.advanced.scenario.writer import write

GUIDE = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
HEAD = 'version = 1\ngame = "advanced"\nname = "Test"\n'
GOODS = [item for item in ITEMS if item != PRIZE]
STATS = "ws = 5, bs = 5, s = 5, t = 5, sp = 5, br = 5, int = 5, w = 2, dice = 2"


def imp(more="", key="imp"):
    return f'characters = ["{key}"]\nmonsters."{key}" = {{ {STATS}{more} }}'


def faults(text):
    try:
        problems = check(read(HEAD + text))
    except BadInput as error:
        problems = [error.problem]
    return [f"{each.level}: {each.where}: {each.message}" for each in problems]


def test_the_three_built_in_scenarios_follow_each_other():
    levels = {name: scenario.levels for name, scenario in built_in().items()}
    assert levels == {"gnawed-vault": 1, "deepwarren": 3, "ninth-barrow": 2}


@pytest.mark.parametrize("scenario", [*built_in().values(), read(EXAMPLE)], ids=lambda s: s.name)
def test_ours_have_no_problem_and_are_written_as_they_are_read(scenario):
    assert check(scenario) == []
    assert read(write(scenario)) == scenario


def test_the_printed_tables_pass_as_a_scenarios_own():
    text = "".join(
        f'tables.{name}.{key} = "{result}"\n'
        for name, table in TABLES.items()
        for key, result in table.rows.items()
    )
    assert faults(text) == []


def test_a_monsters_id_and_name_come_from_its_key():
    profile = read(HEAD + imp(key="Cave Imp")).monsters["cave-imp"]
    assert (profile.id, profile.name) == ("cave-imp", "Cave Imp")


def test_other_spellings_and_encodings_read_the_same():
    text = EXAMPLE
    for ours, theirs in {
        "3 healing-potion, rope": "3 x Healing Potion,ROPE,",
        '"man-at-arms"': '["Man at Arms"]',
        '["forger"]': '"Forger"',
        "[monsters]": "[Monsters]",
        "cutter = { name": "Cutter = { Name",
        "ws =": "WS =",
        "[tables.quest-room]": '[Tables."Quest Room"]',
        '1-8 = "3 cutter"': '"1 \u2013 8" = "3  Cutter"',
        '"fireball"': '"FIREBALL"',
        "\n": "\r\n",
    }.items():
        assert ours in text
        text = text.replace(ours, theirs)
    assert open_bytes(text.encode("utf-16"), "mint.txt").scenario == read(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            'tables.lair = { 1-3 = "", 7-11 = "nothing" }',
            "lair: there is a gap: no row for 4-6, 12",
        ),
        ('tables.lair = { 1-7 = "", 6-12 = "" }', "lair: rows 1-7 and 6-12 overlap at 6-7"),
        ('tables.spell.1-24 = "choke"', "row 1-24 goes outside 2-24, which is what 2D12 rolls"),
        ('tables.lair = { 1-12 = "", 9-7 = "" }', "'9-7' is not a roll or a range"),
        ('tables.lair = { 1-12 = "", "1 - 12" = "" }', "lair: the key '1 - 12' is given twice"),
        ("tables.lair.1-12 = 3", "lair, row 1-12: expected text in quotes"),
        ('[[tables.lair]]\n1-12 = ""', "tables, lair: expected a table"),
        ('tables.lairs.1-12 = ""', "unknown table 'lairs'; did you mean 'lair'?"),
        ('tables.gas.1-12 = "madnes"', "row 1-12: unknown word 'madnes'; did you mean 'madness'?"),
        ('tables.lair.1-12 = "2 warriors"', "unknown monster 'warriors'; did you mean 'warrior'?"),
        ('tables.lair.1-12 = "20 warrior, 11 sentry"', "that is 31 in all; the limit is 30"),
        ('tables.lair.1-12 = "1234567 warrior"', "the limit is 30"),
        (f'tables.lair.1-12 = "{"9" * 40} warrior"', "is not a count and a word"),
        ('tables.chest.1-12 = "2 ropes"', "unknown item 'ropes'; did you mean 'rope'?"),
        ('tables.chest.1-12 = "gas"', "unknown item 'gas'"),
        ('tables.chest.1-12 = "quest-treasure"', "unknown item 'quest-treasure'"),
        ('tables.chest.1-12 = "10001 gold"', "the count of 'gold' must be 1 to 10,000"),
        ('tables.chest.1-12 = "9 any-magic"', "chest: one roll can lead to 55 rolls"),
        ('tables.any-ring.1-12 = "any-magic"', "tables, any-ring: these tables loop: any-"),
        ('tables.room-type.1-12 = "lair"', "room-type: no row gives 'quest'"),
        ('tables.passage-features.2-24 = "nothing"', "passage-features: no row gives a door"),
        ('supplies = "0 rope"', "supplies: the count of 'rope' must be 1 to 99"),
        ('supplies = "wand"', "supplies: unknown item 'wand'"),
        ('henchmen = "9 sergeant"', "henchmen: that is 9 in all; the limit is 8"),
        ('henchmen = "maiden"', "unknown henchman 'maiden'"),
        ('options = "master sat"', "did you mean 'master_seat'?"),
        ('characters = ["asassin"]', "characters: unknown monster 'asassin'; did you mean"),
        ('undead = "zombi"', "undead: unknown monster 'zombi'; did you mean 'zombie'?"),
        ('changeling = ""', "changeling: unknown monster ''"),
        ("levels = 10", "levels: 10 is too large; the most is 9"),
        (f'story = "{"a" * 20_001}"', "story: it has 20,001 characters; the limit is 20,000"),
        (imp(', spells = ["firebal"]'), "imp, spells: unknown spell 'firebal'; did you mean"),
        (imp(', spells = ["bright-key"]'), "no monster can cast 'bright-key'"),
        (imp(', bow = "sword"'), "imp, bow: unknown bow 'sword'"),
        (imp(', items = "rubie"'), "imp, items: unknown item 'rubie'; did you mean 'ruby'?"),
        (imp(", hire = 5"), "imp: a monster has no 'hire'"),
        (imp(", armour = 2"), "imp: a monster has no 'armour'"),
        (imp(", pv = nan"), "monsters, imp, pv: "),
        (imp(", fearsom = true"), "monsters, imp: unknown key 'fearsom'; did you mean 'fearsome'?"),
        (imp(key="hero"), "the game uses the id 'hero'"),
        (imp(key="<b>"), "an id is a letter, then"),
        ("monsters.imp.ws = 13", "monsters, imp, ws: 13 is too large; the most is 12"),
    ],
    ids=lambda text: text[:30],
)
def test_an_error_names_its_place_and_its_cause(text, fault):
    (found,) = faults(text)
    assert found.startswith("error: ") and fault in found


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"monsters.imp = {{ {STATS} }}", "monsters, imp: it is never met"),
        (imp(', art = "zombi"'), "unknown picture 'zombi'; did you mean 'zombie'?"),
        ('next = "deepwaren"', "did you mean 'deepwarren'?"),
        ('tables.solo-combat.1-12 = "wanderers"', "the fighting may never stop"),
    ],
)
def test_what_can_still_be_played_is_only_a_warning(text, fault):
    (found,) = faults(text)
    assert found.startswith("warning: ") and fault in found


def test_a_hopeless_file_gets_a_hundred_errors():
    found = faults("\n".join(f'tables.t{n}.1 = ""' for n in range(100)) + '\nundead = "x"')
    assert (len(found), found[-1]) == (101, "warning: file: more problems are not listed")


def outlandish(rng):
    """The text of a scenario with extreme monsters, and any of the permitted results anywhere."""
    spells = ["choke", "flight", "swift-wind", "still-air", "flaming-hand", "inferno-of-doom"]
    spells += ["flames-of-the-phoenix", "dragon-armour", "courage"]
    lines = [f"levels = {rng.randint(1, 9)}", f"characters = {rng.choice([[], ['a', 'a']])}"]
    lines += [f"supplies = {[f'{rng.choice([1, 99])} {i}' for i in rng.sample(GOODS, 9)]}"]
    for key in ("a", "elf", "witch"):
        stats = [f"{s} = {rng.choice([1, 12])}" for s in ("ws", "bs", "s", "t", "sp", "br", "int")]
        stats += [f"w = {rng.choice([1, 3])}", f"dice = {rng.choice([0, 1, 20])}"]
        stats += [f"spells = {rng.sample(spells, 3)}", f"items = {rng.sample(GOODS, 2)}"]
        stats += [f"bow = '{rng.choice(['', 'crossbow'])}'", "sentry = true", "long_reach = true"]
        lines.append(f"monsters.{key} = {{ {', '.join(stats)} }}")
    for name, table in TABLES.items():
        results = {
            "goods": ["", "10000 gold", "99 map", "3 wand", f"40 {rng.choice(GOODS)}"],
            "monsters": ["", "a", "elf, witch", "30 a"],
        }.get(table.gives, list(table.rows.values()))
        first = {"room-type": "quest", "passage-features": "two-doors"}.get(name)
        lines.append(f"tables.{name}.{table.dice}-8 = '{first or rng.choice(results)}'")
        lines.append(f"tables.{name}.9-{12 * table.dice} = '{rng.choice(results)}'")
    return HEAD + "\n".join(lines)


def play_outlandish(seed, steps):
    scenario = read(outlandish(Random(seed)))
    assert [problem for problem in check(scenario) if problem.level == "error"] == []
    seats = {chair.seat: "standard" for chair in RULESET.chairs}
    game = Simulation(RULESET, scenario, Setup(seats, ("master_seat",) * (seed % 2)), seed)
    while game.is_running() and game.decisions < steps:
        seat, decision = game.decide()
        game.apply(seat, decision.action)
    assert RULESET.invariants(game.state) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_scenario_that_passes_can_be_played(seed):
    play_outlandish(seed, 150)
