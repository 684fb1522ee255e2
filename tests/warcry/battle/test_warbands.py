"""What makes a warband, and how it comes to the battle."""

import msgspec
import pytest

from tests.warcry.battle.places import HERE
from tests.warcry.position import PIT, begin, fighter, position
from undercroft.core.files.problems import BadInput
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.warband import muster, reader

rule = pytest.mark.rule
AXE = {"name": "Axe", "range": 1, "attacks": 2, "strength": 3, "damage": [1, 4]}
SLING = {"name": "Sling", "range": 9, "min_range": 3, "attacks": 1, "strength": 2, "damage": [2, 3]}


def entry(name, *runemarks, **fields):
    usual = {"points": 50, "move": 4, "toughness": 3, "wounds": 8, "weapons": [AXE]}
    return {"name": name, "runemarks": runemarks} | usual | fields


def guest(*runemarks, **fields):
    return entry("Guest", *runemarks, **{"faction": "Others"} | fields)


CHIEF, PAIR = entry("Chief", "hero", leader=True), entry("Grunt", count=2)


def text(*fighters, **more):
    head = {"version": 1, "game": "warcry", "kind": "warband", "name": "Ours", "faction": "Ours"}
    return msgspec.toml.encode(head | {"alliance": "order", "fighters": fighters} | more).decode()


def faults(*fighters):
    return [fault.rule for fault in muster.faults(reader.read(text(*fighters)))]


def fielding(*fighters, dungeon=True, **more):
    return begin(forces={"red": text(*fighters, **more)}, dungeon=dungeon)


@rule("WC-WAR-1")
def test_a_profile_comes_whole_to_the_battle():
    scout = entry("Scout", "agile", "scout", points=75, move=6, wounds=9, weapons=[AXE, SLING])
    it = fielding(CHIEF, scout, PAIR)["red-2"]
    profile, sling = it.profile, it.profile.weapons[1]
    assert (profile.points, profile.move, profile.toughness, it.wounds_left) == (75, 6, 3, 9)
    assert set(it.runemarks) == {"agile", "scout", "ours"}
    assert (sling.range, sling.min_range, sling.attacks, sling.strength) == (9, 3, 1, 2)
    assert sling.damage == (2, 3)
    marks = [f"mark-{n}" for n in range(9)]
    assert len(fielding(CHIEF, entry("Odd", *marks[:8]), PAIR)["red-2"].profile.runemarks) == 8
    with pytest.raises(BadInput, match="runemarks"):
        fielding(CHIEF, entry("Odd", *marks), PAIR)


@rule("WC-WAR-2")
@pytest.mark.parametrize("mark", ["hero", "fly", "beast", "monster", "scout"])
def test_only_the_core_runemarks_carry_rules(mark):
    a = fighter((15, 6), mark)
    game = position(a=a, b=(13, 6), x=HERE, pits=[PIT], treasure=[(15, 7.5)], dice="1x3")
    game.activate("a")
    assert (game.refusal(do.Use("inspiring-presence", 1, "b")) is None) == (mark == "hero")
    assert bool(game.refusal(do.Move((15, 6.5), take=1))) == (mark in ("beast", "monster"))
    assert game.move("a", (20, 6), "" if mark == "fly" else "6").rolled() == (
        [] if mark == "fly" else ["impact"]
    )


@rule("WC-WAR-3")
def test_a_base_goes_by_wounds_unless_it_is_given():
    sized = [entry(f"W{wounds}", wounds=wounds) for wounds in (10, 11, 19, 20, 29, 30)]
    state = fielding(CHIEF, *sized, entry("Wide", base=60)).state
    across = [round(each.radius * 2 * 25.4, 6) for each in state.warband("red")[1:]]
    assert across == [25, 32, 32, 40, 40, 50, 60]


@rule("WC-WAR-4")
@pytest.mark.parametrize(
    ("legal", "illegal"),
    [
        ([CHIEF, PAIR], [CHIEF, entry("Grunt")]),
        ([CHIEF, entry("Grunt", count=14)], [CHIEF, entry("Grunt", count=15)]),
        ([CHIEF, PAIR, entry("Ogre", points=850)], [CHIEF, PAIR, entry("Ogre", points=851)]),
        ([CHIEF, entry("Aide", "hero", count=2)], [CHIEF, entry("Aide", "hero", count=3)]),
        ([CHIEF, PAIR], [entry("Chief", "hero"), PAIR]),
        ([CHIEF, PAIR], [entry("Chief", leader=True), PAIR]),
        ([CHIEF, PAIR], [CHIEF | {"count": 2}, PAIR]),
    ],
)
def test_the_limits_of_a_warband(legal, illegal):
    assert (faults(*legal), faults(*illegal)) == ([], ["WC-WAR-4"])
    with pytest.raises(BadInput):
        fielding(*illegal)


@rule("WC-WAR-4")
def test_its_bases_cover_at_most_60_square_inches():
    assert fielding(CHIEF, entry("Ogre", count=9, base=73))["red-10"]  # 59.1
    with pytest.raises(BadInput, match="square inches"):
        fielding(CHIEF, entry("Ogre", count=9, base=74))  # 60.8


@rule("WC-WAR-4")
def test_only_the_chosen_profile_is_charged_and_once_for_all_its_weapons():
    def warband(chosen):
        profiles = [
            entry("Ogre with axe", points=850, weapons=[AXE, SLING], count=int(chosen == 0)),
            entry("Ogre with maul", points=855, count=int(chosen == 1)),
        ]
        return CHIEF, PAIR, *profiles

    assert [muster.points(reader.read(text(*warband(n)))) for n in (0, 1)] == [1000, 1005]
    assert (faults(*warband(0)), faults(*warband(1))) == ([], ["WC-WAR-4"])
    names = [str(each.name) for each in fielding(*warband(0)).state.warband("red")]
    assert names == ["Chief", "Grunt 1", "Grunt 2", "Ogre with axe"]


@rule("WC-WAR-2", "WC-WAR-5")
@pytest.mark.parametrize(("mark", "most"), [("ally", 2), ("thrall", 3), ("monster", 1), ("x", 0)])
def test_how_many_come_from_other_factions(mark, most):
    assert faults(CHIEF, PAIR, guest(mark, count=most)) == []
    assert faults(CHIEF, PAIR, guest(mark, count=most + 1)) == ["WC-WAR-5"]


@rule("WC-WAR-5")
def test_an_ally_is_of_the_alliance_counts_as_a_hero_and_never_leads():
    assert faults(CHIEF, guest("hero", count=2, alliance="order")) == []
    assert faults(CHIEF, PAIR, guest("hero", alliance="chaos")) == ["WC-WAR-5"]
    assert faults(CHIEF, entry("Aide", "hero"), guest("hero", count=2))
    assert faults(PAIR, guest("hero", leader=True))


@rule("WC-WAR-5")
@pytest.mark.parametrize("key", ["runemarks", "any_of"])
def test_an_ally_keeps_its_own_abilities_and_gains_none(key):
    def ability(name, **keys):
        return {"name": name, "cost": "double", "effects": [{"verb": "heal", "amount": 1}], **keys}

    known = {"ours": ability("Ours"), "theirs": ability("Theirs", **{key: ["others"]})}
    game = fielding(CHIEF, PAIR, guest("ally"), abilities=known)
    for name, own in (("red-1", {"Ours"}), ("red-4", {"Theirs"})):
        names = {each.name for each in game[name].abilities.values()}
        assert names & {"Ours", "Theirs"} == own


@rule("WC-WAR-6")
@pytest.mark.parametrize(("attacks", "defender"), [(True, "red"), (False, "blue")])
def test_the_winner_names_the_roles_and_the_defender_splits_first(attacks, defender):
    game = begin("1 2")
    assert game.refusal(do.ChooseRole(True), "red")
    game.do(do.ChooseRole(attacks), seat="blue")
    attacker = game.state.attacker
    assert attacker != defender
    assert game.refusal(do.Assign(f"{attacker}-1", "dagger"), attacker)
    assert game.refusal(do.Assign(f"{attacker}-1", "dagger"), defender) == "WC-WAR-6"
    assert not game.refusal(do.Assign(f"{defender}-1", "dagger"), defender)


@rule("WC-WAR-6")
def test_the_battle_groups_are_as_even_as_can_be():
    game = fielding(CHIEF, entry("Grunt", count=3)).do(do.ChooseRole(False))
    game.do(do.Assign("red-1", "hammer")).do(do.Assign("red-2", "hammer"))
    assert game.refusal(do.Assign("red-2", "dagger")) == "WC-WAR-6"
    assert game.refusal(do.Assign("red-3", "hammer")) == "WC-WAR-6"
    game.do(do.Assign("red-3", "dagger"))
    assert game.refusal(do.Assign("red-4", "dagger")) == "WC-WAR-6"
    assert game.do(do.Assign("red-4", "shield")).state.tasks[0].seat == "blue"


@rule("WC-PLN-2")
@pytest.mark.parametrize("mark", ["monster", "mount"])
def test_no_monster_or_mount_enters_a_dungeon(mark):
    with pytest.raises(BadInput, match="Steed"):
        fielding(CHIEF, PAIR, entry("Steed", mark))
    assert (
        fielding(CHIEF, PAIR, entry("Steed", mark), dungeon=False)["red-4"].profile.name == "Steed"
    )
