"""Generated quests that draw on packs, or lie on boards of their own."""

from functools import cache

import pytest
from msgspec.structs import replace

from undercroft.core.content.generating import LENGTHS
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.heroquest import strength
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.generator import generate
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.games.heroquest.generator.stock import stock_of
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import checker, reader, writer

EBB = RULESET.packs_among((), ["ebb"])
HEAD = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nid = "own"\nname = "Own"\n'


def pack(text):
    return (Source((("pack.toml", HEAD + text),)),)


@cache
def sample():
    return [generate(n, length, "normal", EBB, n % 2 == 1) for n, length in enumerate(LENGTHS * 2)]


def test_a_seed_with_no_pack_and_no_new_board_gives_what_it_gave_in_the_first_release():
    quest = generate(4, "medium", "normal")
    assert (quest.name, quest.monsters[0].at, quest.traps[-1].at) == (
        "The End of Malachar's Reign",
        (4, 0),
        (25, 14),
    )


def test_they_are_sound_as_written_and_use_each_sort_of_thing_in_the_pack():
    for quest in sample():
        assert checker.check(RULESET.with_packs(reader.read(writer.write(quest)), ())) == []
    for key in ("monsters", "traps", "terrain", "pieces", "doors"):
        assert any(each.kind.startswith("ebb:") for q in sample() for each in getattr(q, key)), key
    assert any("ebb:" in item for q in sample() for each in q.treasure for item in each.items)


def test_each_new_board_is_another_and_bots_finish_a_quest_on_one():
    assert len({quest.board.symbols for quest in sample() if quest.plan}) == 3
    quest, setup = sample()[3], Setup({chair.seat: "standard" for chair in RULESET.chairs})
    assert Simulation(RULESET.for_scenario(quest), quest, setup, 1).play()


def test_the_strength_of_the_base_monsters_is_near_what_they_were_tuned_to():
    base = Catalogue.of()
    for id_, kind in base.monsters.items():
        assert strength.threat(base, kind) == pytest.approx(tables().threats[id_], rel=0.1)
    orc = base.monsters["orc"]
    assert strength.threat(base, replace(orc, attacks=2)) > 1.5 * strength.threat(base, orc)


def test_stronger_monsters_come_in_smaller_numbers():
    def count(numbers):
        own = pack("".join(f"[monsters.m{n}]\n{numbers}\n" for n in range(4)))
        quests = (generate(seed, "short", "normal", own) for seed in range(3))
        return sum(each.kind.startswith("own:") for quest in quests for each in quest.monsters)

    assert count("attack = 4\ndefend = 3\nbody = 2") < 0.8 * count("attack = 3\ndefend = 2")


def test_a_packs_board_is_used_if_it_has_rooms_enough():
    rows = (
        ("AAAABBBB.CCCCDDDD", "EEEEFFFF.GGGGHHHH", "IIIIJJJJ.KKKKLLLL")[n // 5] for n in range(15)
    )
    large, small = (f'[boards.b]\nname = "B"\nplan = "{it}"' for it in (" ".join(rows), "AAB AAB"))
    used = [generate(1, "short", "easy", pack(each)).board_id for each in (large, small)]
    assert used == ["own:b", ""]


def test_a_monster_that_needs_a_plot_is_left_out_and_a_name_is_only_text():
    own = pack(
        '[monsters.a]\nname = "{town} {"\n[monsters.b]\nunharmed_until = [{ flag = "never" }]'
    )
    quest = generate(2, "short", "easy", own)
    assert "{town} {" in quest.story
    assert "own:b" not in {each.kind for each in quest.monsters}


def test_a_nest_costs_more_than_its_brood():
    ebb = sample()[0].catalogue
    nest, young = ebb.monsters["ebb:midden"], ebb.monsters["ebb:saltling"]
    barren = replace(nest, abilities={})
    assert strength.threat(ebb, nest) - strength.threat(ebb, barren) > 4 * strength.threat(
        ebb, young
    )


def test_a_packs_ranks_hold_one_that_is_strong():
    stock = stock_of(sample()[0].catalogue)
    for seed in range(40):
        ranks = [stock.catalogue.monsters[each] for each in stock.faction(Picker(seed)).ranks]
        assert any(kind.attack and stock.threat(kind.id) > 20 for kind in ranks)
