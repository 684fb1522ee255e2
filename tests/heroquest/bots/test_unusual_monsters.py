"""Both sides' bots, with monsters that have powers."""

import pytest
from msgspec.structs import replace

from tests.heroquest.bots import hero_turn, master_turn
from tests.heroquest.position import door, quest, square
from tests.heroquest.rules.test_monster_nature import LEVER, odd
from tests.heroquest.rules.test_monster_powers import SLAY_X, able
from tests.heroquest.test_packs import played
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.bots.heroes.danger import Danger
from undercroft.games.heroquest.bots.heroes.outlook import Outlook
from undercroft.games.heroquest.bots.levels import BOTS
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.rules import looking
from undercroft.games.heroquest.state import MASTER_SIDE

CLEAR = {"goals": [{"kind": "clear"}]}
SEATS = ["barbarian", "dwarf", "elf", "wizard", "master"]
levels = pytest.mark.parametrize("level", ["easy", "standard", "hard"])


def masters_turn(game, level):
    return master_turn.play(game, BOTS[MASTER_SIDE][level])


@levels
def test_a_shooter_shoots_from_afar_and_steps_out_for_a_clear_shot(level):
    game = odd("X......B", traits=["shoots"])
    assert masters_turn(game, level).targets == ["barbarian"]
    game = odd("X#...B ......", traits=["shoots"])
    assert masters_turn(game, level).targets == ["barbarian"]
    assert not game.known.edges.joins(game["X"].at, game["barbarian"].at)


@levels
def test_a_monster_makes_all_its_attacks(level):
    assert masters_turn(odd("X..B", attacks=3), level).targets == ["barbarian"] * 3


@levels
def test_a_monster_strikes_from_a_corner_when_the_sides_are_taken(level):
    game = odd("BT. T.X", traits=["strikes-diagonally"])
    assert masters_turn(game, level).targets == ["barbarian"] and game.where("X") == (11, 8)


@levels
def test_a_monster_comes_through_a_wall_or_past_the_front_line(level):
    assert masters_turn(odd("X.T..B", traits=["passes-walls"]), level).targets == ["barbarian"]
    game = odd("X.BW.", traits=["passes-heroes"])
    assert masters_turn(game, level).targets == ["barbarian" if level == "easy" else "wizard"]


@levels
def test_a_large_monster_attacks_and_a_bound_one_waits_at_its_door(level):
    assert masters_turn(odd("..X...B", large=True), level).targets == ["barbarian"]
    game = odd("..X ..B", traits=["bound"], more={"doors": [door((10, 7), (10, 6), open=True)]})
    game["barbarian"].at = square((12, 6))
    looking.look(game.state, game.last, game["barbarian"])
    assert not masters_turn(game, level).targets and game.where("X") == (10, 7)


@levels
def test_a_monster_pulls_a_hero_in_and_then_strikes(level):
    pull = {"cost": "free", "target": {"side": "foe"}}
    game = able("X...B", "chosen", {"do": "pull", "squares": 3}, ability=pull, move=0)
    assert masters_turn(game, level).targets == ["barbarian"]


def test_a_hero_closes_on_a_shooter_from_beyond_his_usual_alarm():
    game = odd("B" + "." * 14 + "X", turn="", more=CLEAR, traits=["shoots"])
    assert "Advancing" in hero_turn.decide(game).why


def test_a_hero_strikes_the_nest_and_the_thief_before_another():
    game = able(
        "oBX",
        "turn-end",
        {"do": "breed", "kind": "goblin"},
        turn="",
        more=CLEAR,
        attack=1,
        defend=1,
    )
    assert hero_turn.decide(game).action.target == game["X"].id
    game = able("oBX", "wounds", {"do": "steal", "gold": 50}, turn="", more=CLEAR, name="")
    assert hero_turn.decide(game).action.target == game["orc"].id
    game["orc 2"].stolen_gold = 50
    assert hero_turn.decide(game).action.target == game["orc 2"].id


def test_a_hero_strikes_a_large_monsters_nearer_half():
    game = odd("B.X", turn="", more=CLEAR, large=True, facing="east")
    assert hero_turn.decide(game).action == do.Attack(game["X"].id, weapon="broadsword")


def test_a_hero_leaves_the_unharmable_alone_until_he_has_found_the_way():
    more = LEVER | SLAY_X | {"blocks": [(0, 1)]}
    game = odd("...BX#", turn="", more=more, unharmed_until=[{"flag": "lever"}], move=0)
    assert len(hero_turn.doers(hero_turn.rounds(game, 12), do.Attack)) == 1 and game.is_dead("X")


@pytest.mark.parametrize(
    ("keys", "at", "is_threatened"),
    [
        ({}, (12, 7), False),
        ({"traits": ["shoots"]}, (14, 7), True),
        ({"traits": ["strikes-diagonally"]}, (11, 8), True),
        ({"large": True, "facing": "west"}, (12, 7), True),
        ({"dormant_until": [{"flag": "x"}]}, (11, 7), False),
    ],
)
def test_a_hero_counts_the_danger_of_large_and_reaching_monsters(keys, at, is_threatened):
    game = odd("X.... ....B", turn="", move=0, **keys)
    danger = Danger(Outlook(game.view(), game["barbarian"]))
    assert (danger.cost(square(at)) > 0) == is_threatened


EBB = [
    each for each in Catalogue.of(wanted=["ebb"]).monsters.values() if each.id.startswith("ebb:")
]


def arena(*kinds):
    monsters = [
        {"kind": kind.id, "at": (10 + n % 5, 7 + n // 5 * 2)} for n, kind in enumerate(kinds)
    ]
    starts = [{"squares": [(11, 11), (12, 11), (13, 11), (14, 11)]}]
    return quest(version=2, packs=["ebb"], monsters=monsters, starts=starts, **CLEAR)


@pytest.mark.parametrize("kind", EBB, ids=lambda kind: kind.id)
def test_bots_use_every_power_of_the_long_ebbs_monsters(kind):
    unused = {each.id for each in kind.abilities.values() if each.when != "always"}
    strikers, purse = (
        set(),
        {"when": "start", "effects": [{"do": "gold", "amount": 9, "on": "party"}]},
    )
    field = replace(arena(kind, kind), triggers=quest(version=2, triggers=[purse]).triggers)
    for seed in range(20):
        game, events = played(field, seed, seats=SEATS)
        assert game.state.known.outcome
        unused -= {each.spell for each in events if isinstance(each, ev.PowerUsed)}
        strikers |= {each.attacker.kind for each in events if isinstance(each, ev.Attacked)}
        if not unused and (kind.id in strikers or not kind.attack):
            return
    pytest.fail(f"it never struck, or never used {unused}")


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_every_level_can_play_among_them(level):
    _, events = played(arena(*EBB), 1, level, SEATS, most=25 if level == "hard" else 150)
    assert any(isinstance(each, ev.Attacked) and ":" in each.attacker.kind for each in events)
