"""The edges of items, traps, deaths and goals, and what the log says of them."""

import pytest

from tests.heroquest.position import Script, begin, caster, door, position, quest, square, squares
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.dice import BLACK_SHIELD, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules import goals, traps

rule = pytest.mark.rule
CELL = (1, 0), (1, 1)
RELIC = {"id": "relic", "name": "Relic"}


def statuses(game):
    return [goal.status for goal in game.known.goals]


@rule("HQ-ART-11")
def test_fortune_rerolls_the_first_miss_and_keeps_the_other_dice():
    game = position("By").equip("barbarian", "fortunes-longsword")
    game.attack("gargoyle", "WKB K WWWWW", ["yes"], weapon="fortunes-longsword")
    assert game.told(ev.AttackRolled)[0].attack == (WHITE_SHIELD, SKULL, BLACK_SHIELD)
    assert game.told(ev.Attacked)[0].attack == (SKULL, SKULL, BLACK_SHIELD)
    assert game.last.questions[0][1].amount == 1


@rule("HQ-ART-12")
def test_the_phantom_blade_is_offered_before_any_skull_is_rolled():
    game = position("By").equip("barbarian", "phantom-blade")
    game.attack("gargoyle", "K", ["yes"], weapon="phantom-blade")
    assert (game.last.questions[0][1].amount, game.told(ev.Attacked)[0].thrown) == (0, False)


@rule("HQ-DECK-5", "HQ-FIGHT-4")
def test_the_attack_is_shown_once_before_potions_of_defense_are_offered():
    game = position("Bo", turn="master").equip("barbarian", *["potion-of-defense"] * 2)
    game.attack("barbarian", "KKW WWWW", ["potion-of-defense", "no"], by="orc")
    orc, hero = game["orc"].who, game["barbarian"].who
    assert game.told(ev.AttackRolled) == [ev.AttackRolled(orc, hero, (SKULL, SKULL, WHITE_SHIELD))]
    assert game.last.stakes == [("barbarian", 0, False), (orc.id, 2, False)]


@rule("HQ-ART-14", "HQ-ARM-15")
def test_only_the_rod_minds_a_monster_that_will_miss_its_turn_already():
    game = position("B.s").equip("barbarian", "rod-of-telekinesis", "holy-water")
    game.put_under("skeleton", "delayed")
    assert game.refusal(do.Use("rod-of-telekinesis", "skeleton")) == "HQ-ART-14"
    game.do(do.Use("holy-water", "skeleton"))
    assert game.told(ev.ItemUsed)[0].target == game["skeleton"].who


@rule("HQ-ART-2", "HQ-ART-4")
def test_the_log_names_whom_an_item_is_used_on():
    game = position("Bp.D").hurt("barbarian", 1).equip("dwarf", "elixir-of-life", "ring-of-return")
    game.roll("11").move((1, 0)).do(do.Use("elixir-of-life", "barbarian"), answers=[(2, 0)])
    assert (game.told(ev.ItemUsed)[0].target, game.offered()) == (
        game["barbarian"].who,
        {(2, 0), (4, 0)},
    )
    assert game.do(do.Use("ring-of-return")).told(ev.ItemUsed)[0].target is None


@rule("HQ-ART-4", "HQ-FAQ-8")
def test_the_ring_leaves_one_who_is_at_the_start_and_the_rest_pick_squares_beside_it():
    game = position("B...D", starts=[{"squares": [(0, 0)]}]).equip("barbarian", "ring-of-return")
    game.do(do.Use("ring-of-return"), answers=[(0, 1)])
    assert game.told(ev.Teleported) == [ev.Teleported(game["dwarf"].who, square((0, 1)))]
    assert (game.last.questions[0][0], game.offered()) == ("dwarf", {(1, 0), (0, 1)})


@rule("HQ-QUEST-1", "HQ-TURN-8")
@pytest.mark.parametrize("needed_first", [False, True])
def test_of_two_alike_he_uses_the_one_that_the_quest_does_not_need(needed_first):
    potion = "potion-of-strength"
    game = position(
        "B. ..",
        goals=[{"kind": "fetch", "target": potion}],
        treasure=[{"area": (10, 7), "items": [potion]}],
    )
    if needed_first:
        game.do(do.SearchTreasure("K")).equip("barbarian", potion)
    else:
        game.equip("barbarian", potion).do(do.SearchTreasure("K"))
    assert statuses(game.do(do.Drink(potion))) == ["met"]
    assert game.refusal(do.Drink(potion)) == "HQ-END-9"


@rule("HQ-QUEST-1")
@pytest.mark.parametrize(("found", "met"), [("amber", ["met", "open"]), ("relic", ["open", "met"])])
def test_each_thing_to_fetch_meets_only_its_own_goal(found, met):
    things = [{"id": "amber", "name": "Amber"}, RELIC]
    treasure = [
        {"area": (10, 7) if each["id"] == found else (3, 3), "items": [each["id"]]}
        for each in things
    ]
    aims = [{"kind": "fetch", "target": each["id"]} for each in things]
    game = position("B. ..", things=things, treasure=treasure, goals=aims)
    assert statuses(game.do(do.SearchTreasure("K"))) == met


@rule("HQ-QUEST-1")
def test_only_the_death_of_the_one_who_is_named_meets_the_goal_to_slay():
    vex, snik = ({"kind": "goblin", "name": name} for name in ("Vex", "Snik"))
    game = position("XBY", X=vex, Y=snik, goals=[{"kind": "slay", "target": "Vex"}])
    assert statuses(game.attack("Snik", "KKK W")) == ["open"]
    assert statuses(game.turn("barbarian").attack("Vex", "KKK W")) == ["met"]


@rule("HQ-QUEST-1")
@pytest.mark.parametrize(("status", "goal"), [("in", "open"), ("left", "open"), ("dead", "met")])
def test_what_only_a_dead_hero_could_walk_to_no_longer_counts(status, goal):
    game = position("BD", goals=[{"kind": "clear"}], monsters=[{"kind": "orc", "at": (3, 3)}])
    dwarf = game["dwarf"]
    dwarf.at, dwarf.status, game.known.goals[0].status = square((2, 2)), status, "open"
    if status == "dead":
        dwarf.body, dwarf.held = 0, ()
    game.known.floor |= 1 << dwarf.at
    assert statuses(game.do(do.SearchDoors())) == [goal]


@rule("HQ-END-8")
@pytest.mark.parametrize("bar", "#C")
def test_a_block_or_furniture_cuts_a_hero_off_but_a_shut_door_does_not(bar):
    home = {"starts": [{"squares": [(5, 0)]}], "blocks": [(0, 1)]}
    assert position(f".B{bar}", **home).refusal(do.Abandon()) is None
    game = position(f".B{bar}", doors=[door(*CELL, open=True), door((4, 0), (4, 1))], **home)
    game.known.floor |= 0b111111
    assert game.refusal(do.Abandon()) == "HQ-END-8"


@rule("HQ-END-8", "HQ-END-9")
def test_the_end_cites_its_rule():
    assert position("B").do(do.Concede()).last.log(ev.Ended) == [
        ("HQ-END-8", ev.Ended("master", "conceded"))
    ]
    assert position("B").do(do.Leave()).last.log(ev.Ended) == [
        ("HQ-END-9", ev.Ended("heroes", "goal"))
    ]


@rule("HQ-TURN-1")
@pytest.mark.parametrize("hero", ["B", "W"])
def test_the_dark_master_waits_for_his_turn(hero):
    game = position(f"{hero}.o")
    assert (game.refusal(do.EndTurn(), "master"), game.actions("master")) == ("HQ-TURN-1", [])


@rule("HQ-CHAOS-3", "HQ-FAQ-7")
def test_a_commanded_hero_moves_as_a_monster_does_and_casts_nothing():
    game = position("X.ED.", X=caster("command"), turn="master")
    game.cast("command", "elf", "1111 66", by="Vex")
    assert game.refusal(do.Cast("rock-skin", "elf", "elf")) == "HQ-CHAOS-3"
    assert game.refusal(do.Move((4, 0), "elf")) == "HQ-MOVE-2"


@rule("HQ-CHAOS-7")
def test_a_bolt_needs_a_direction():
    game = position("X.B", X=caster("lightning-bolt"), turn="master")
    assert game.refusal(do.Cast("lightning-bolt", figure="Vex", direction="up")) == "HQ-CHAOS-7"


@rule("HQ-DECK-9", "HQ-CHAOS-10")
def test_a_wandering_monster_comes_on_a_free_square_beside_the_searcher():
    game = position(".D. CB. ...").do(do.SearchTreasure("K"), "wandering WWW", [(12, 8)])
    assert (game.offered(), game.told(ev.Appeared)[0].wandering) == ({(12, 8), (11, 9)}, True)
    game = position("B#", blocks=[(0, 3)])
    game.do(do.SearchTreasure("north rim"), "wandering WWW")
    assert game.where("orc") == (0, 1)
    game = position("XB", X=caster("summon-orcs"), blocks=[(0, 1), (4, 0)], turn="master")
    game.cast("summon-orcs", dice="1", by="Vex")
    assert [event.wandering for event in game.told(ev.Appeared)] == [False, False]
    assert len(game.told(ev.NoRoom)) == 1


@rule("HQ-TRAP-4", "HQ-FIND-3")
def test_in_a_pit_a_search_takes_in_the_pit_alone():
    game = position("B.O^").roll("11").move((2, 0)).turn("barbarian").do(do.SearchTraps())
    assert squares(game.known.searched_for_traps) == {(2, 0)}
    game.turn("barbarian").do(do.SearchTreasure("pit-2"), "gold-15")
    assert squares(game["barbarian"].searched["pit-2"]) == {(2, 0)}


@rule("HQ-TRAP-5", "HQ-FAQ-8")
def test_with_both_ways_taken_he_dodges_to_the_nearest_free_square():
    game = position("BDbE#", blocks=[(0, 1)], options=["free_passing"]).roll("66")
    assert game.move((2, 0), "WWW").where("barbarian") == (0, 0)
    assert game.told(ev.Moved)[-1].squares == (square((2, 0)), square((0, 0)))


@rule("HQ-DISARM-2", "HQ-DISARM-3", "HQ-TURN-4")
@pytest.mark.parametrize("hero", ["barbarian", "elf"])
def test_the_step_onto_a_trap_costs_one_square_and_with_a_tool_kit_a_skull_fails(hero):
    def disarm(face, roll=""):
        game = position(f"{hero[0].upper()}p", found=True).equip(hero, "tool-kit")
        return (game.roll(roll) if roll else game).do(do.Disarm((1, 0)), face)

    assert [disarm(face).told(ev.DisarmRolled)[0].success for face in "KWB"] == [False, True, True]
    assert [event.points for event in disarm("W", "23").told(ev.MovementLost)] == [4]
    assert disarm("W").told(ev.MovementLost) == []
    assert disarm("W").refusal(do.RollMove()) == "HQ-MOVE-1"


@rule("HQ-LOOT-7", "HQ-LOOT-8")
def test_treasure_is_taken_from_its_own_square_or_beside_it():
    treasure = [
        {"at": (12, 7), "gold": 5},
        {"at": (10, 9), "gold": 7},
        {"area": (10, 9), "gold": 9},
    ]
    game = position("B.. ... C..", treasure=treasure).do(do.SearchTreasure("K"))
    assert game.told(ev.Found) == [ev.Found(5), ev.Found(7, piece="chest"), ev.Found(9)]
    pile = game.known.piles[0].id
    assert (game.refusal(do.PickUp(pile)), game.refusal(do.PickUp(99))) == (
        "HQ-LOOT-7",
        "HQ-LOOT-8",
    )
    game.roll("66").move((12, 7)).do(do.PickUp(pile))
    assert game.last.log(ev.Took) == [("HQ-LOOT-8", ev.Took(game["barbarian"].who, 5))]


@rule("HQ-END-3")
def test_the_log_tells_which_of_a_dead_heros_goods_are_lost():
    def dying(drawing, at=(9, 7), **fields):
        game = position(drawing, at, things=[RELIC], **fields).hurt("barbarian", 1)
        return [(e.lost, e.spared) for e in game.roll("11").move((11, 7)).told(ev.GoodsLeft)]

    def start(*steps):
        return {"triggers": [{"when": "start", "then": steps}]}

    assert dying(".BpE ....") == [(False, ())]
    assert (
        dying("EBp ...")
        == dying("EBp ...", **start({"take": "broadsword"}, {"gold": 5}))
        == [(True, ())]
    )
    assert dying("EBp ...", **start({"take": "broadsword"})) == []
    assert dying("EBp ...", **start({"give": "relic"})) == [
        (True, ()),
        (False, (ItemRef("relic"),)),
    ]


@rule("HQ-END-2")
def test_a_hero_cannot_save_himself_by_a_spell_in_anothers_turn():
    game = position("Eo", turn="master").hurt("elf", 1).attack("elf", "KKK BB", by="orc")
    assert game.told(ev.Died) == [ev.Died(game["elf"].who, "wounds", "too-late")]
    trigger = {"when": "step", "at": [(2, 0)], "then": [{"damage": 9, "who": "elf"}]}
    game = position("EW.", triggers=[trigger], turn="wizard").roll("11").move((2, 0))
    assert game.told(ev.Died) == [ev.Died(game["elf"].who, "wounds", "too-late")]


@rule("HQ-SET-7", "HQ-QUEST-5")
def test_after_a_draft_the_opening_triggers_need_no_further_word():
    asks = {"when": "start", "then": [{"ask": "Paid?", "yes": [{"gold": 5}]}]}
    game = begin(quest(starts=[{"squares": [(0, 0)]}], triggers=[asks]), "E", spells="draft")
    assert game.do(do.Draft("air"), answers=["yes"]).known.phase == "play"


@rule("HQ-DISARM-3", "HQ-MOVE-3")
@pytest.mark.parametrize("trap", "pb^")
def test_no_trap_in_the_floor_is_disarmed_under_another_figure_or_with_no_move_left(trap):
    game = position(f"D{trap}E", found=True)
    game["elf"].at = square((1, 0))
    assert game.refusal(do.Disarm((1, 0))) == "HQ-MOVE-3"
    game = position(f"D..{trap}", found=True).roll("11").move((2, 0))
    assert game.refusal(do.Disarm((3, 0))) == "HQ-DISARM-3"


@rule("HQ-LOOT-8", "HQ-QUEST-3")
def test_of_several_piles_or_prisoners_he_takes_the_one_that_he_names():
    treasure = [{"at": (12, y), "gold": gold} for y, gold in ((7, 5), (8, 7), (9, 9))]
    game = position("B.. ... ...", treasure=treasure).do(do.SearchTreasure("K"))
    game.roll("66").move((12, 8)).do(do.PickUp(game.known.piles[1].id))
    assert game["barbarian"].gold == 7
    captives = [
        {"name": name, "at": at}
        for name, at in (("Ann", (11, 7)), ("Bob", (10, 8)), ("Cy", (12, 8)))
    ]
    game = position("... .B.", captives=captives).do(do.Free("Bob"))
    assert [each.name for each in game.known.prisoners] == ["Ann", "Cy"]


@rule("HQ-TRAP-5")
def test_with_no_square_to_dodge_to_he_is_crushed_and_takes_no_further_harm():
    game = position("Bb#", blocks=[(0, 1)])
    trap, hero = game.hidden.traps[0], game["barbarian"]
    hero.at, game.last = trap.at, Script("KKK")
    game.known.blocks |= 1 << square((0, 0))
    traps.spring(game.state, game.last, hero, trap, square((0, 0)))
    assert game.told(ev.Died) == [ev.Died(hero.who, "rock")]
    assert (game.told(ev.Wounded), game.told(ev.Moved)) == ([], [])


@rule("HQ-END-9", "HQ-HOST-1")
def test_a_game_that_is_called_off_is_not_logged_as_conceded():
    game = position("B")
    goals.call_off(game.state, game.last, "master")
    assert game.last.log(ev.Ended) == [("HQ-END-9", ev.Ended("master", "called"))]


@rule("HQ-CAST-2")
def test_only_a_monsters_spell_gives_a_secret_away():
    assert not position("E").cast("rock-skin", "elf").told(ev.SpellCast)[0].reveals
    game = position("X.B", X=caster("fear"), turn="master").cast("fear", "barbarian", by="Vex")
    assert game.told(ev.SpellCast)[0].reveals


@rule("HQ-MOVE-4")
def test_one_who_has_left_is_not_asked_to_make_way():
    game = position("DB.").do(do.Leave()).roll("11").move((2, 0))
    assert (game.where("dwarf"), game.last.questions) == ((2, 0), [])


@rule("HQ-TURN-9")
@pytest.mark.parametrize(
    ("drawing", "refusal"), [("oBD.", "HQ-TURN-9"), (".BDo", "HQ-TURN-9"), (".BD.o", None)]
)
def test_nothing_is_given_while_a_monster_is_beside_either_hero(drawing, refusal):
    assert position(drawing, (5, 0)).refusal(do.Give("dwarf", "broadsword")) == refusal
