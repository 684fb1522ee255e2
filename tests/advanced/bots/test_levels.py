"""Where the easy and hard bots differ from the standard ones."""

from random import Random

import pytest
from msgspec.json import encode

from tests.advanced.position import GAME, begin, position, square, xy
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision, Setup
from undercroft.core.engine.lookahead import Future
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots import lookahead
from undercroft.games.advanced.bots.heroes import budget
from undercroft.games.advanced.bots.master import hard, held_doors
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.questions import FATE_WOUND, NO, YES
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.state import MASTER, Armed, Pile

MISSES = {do.Attack: "3", do.Run: "4"}
BRAWL = "W...cw. .H..cLc D...w.w ......."


def choice(game, level, seat=None):
    seat = seat or GAME.to_act(game.state)[0]
    before = encode(game.state)
    decision = RULESET.bot(seat, level).choose(game.view(seat), seat, game.actions(seat), Luck(0))
    assert encode(game.state) == before
    assert decision.why or isinstance(decision.action, (do.EndPhase, do.Arm))
    return decision.action


def masters_phase(drawing, **more):
    game = position(drawing, master=True, **more)
    game.known.phase, game.known.turn = "master", 1
    return game


def play(game, level):
    """To the end of the game master's phase, with every blow missing."""
    made = []
    while not isinstance(action := choice(game, level), do.EndPhase):
        made.append(action)
        game.do(action, MISSES.get(type(action), ""), seat=MASTER)
        assert len(made) < 60
    return made


def struck(game, level):
    return [action.target for action in play(game, level) if isinstance(action, do.Attack)]


def test_the_levels_are_listed_gentlest_first():
    for levels in RULESET.bots.values():
        assert list(levels) == ["easy", "standard", "hard", "random"]


def test_easy_monsters_fight_two_to_one_at_most():
    assert len(struck(masters_phase("....ww .H..ww ......"), "easy")) == 2


@pytest.mark.parametrize("left", [0, 1])
def test_easy_monsters_spare_the_weak_and_the_fallen(left):
    game = masters_phase("..... Hw... .D...").hurt("D", left)
    assert choice(game, "easy").target == "hero-1"
    assert choice(game, "standard").target == "hero-2"


def test_an_easy_master_sends_wanderers_only_against_a_fit_party():
    game = masters_phase("H.... ..... D....").deal("wandering")
    assert choice(game, "easy") == do.PlayCounter("wandering")
    assert choice(game.hurt("H", 1).hurt("D", 1), "easy") == do.EndPhase()


def test_a_hard_master_keeps_an_ambush_for_a_great_fight():
    lesser = masters_phase("H...c ....c D....").deal("ambush")
    assert choice(lesser, "standard") == do.PlayCounter("ambush") != choice(lesser, "hard")
    assert choice(masters_phase("H...L ....L D....").deal("ambush"), "hard") == do.PlayCounter(
        "ambush"
    )


def test_a_hard_master_sets_his_first_trap_underfoot():
    game = masters_phase("H.... ..... D....").deal("trap")
    assert choice(game, "hard") == do.Arm(Armed("new-square"))


def test_hard_monsters_wait_at_a_held_door_but_not_for_ever_or_under_fire():
    held = ".H|..w. ../...w .D|..w."
    game = masters_phase(held)
    assert struck(game, "hard") == []
    assert {xy(monster.at) for monster in game.known.monsters} == {(2, 0), (3, 1), (2, 2)}
    game = masters_phase(held)
    game.known.turn = held_doors.PATIENCE - 1
    assert struck(game, "hard")
    assert struck(masters_phase(held.replace("D", "E")), "hard")


def test_hard_monsters_let_a_halberd_through_to_the_door():
    crowd = ".H|.... .w/w..L .E|...."
    for level, blows in (("standard", 1), ("hard", 2)):
        game = masters_phase(crowd).add("pool", (2, 0)).add("pool", (2, 2)).add("pool", (0, 1))
        assert len(struck(game, level)) == blows


def test_looking_ahead_takes_the_blow_that_costs_the_party_most():
    game = masters_phase("W.... L.... H....")
    tries = [Decision(do.Attack(game["L"].id, game[name].id)) for name in "HW"]
    for order in (tries, tries[::-1]):
        best = lookahead.best(game.known, MASTER, order, hard._imagined, Luck(0), 0)
        assert best.action.target == game["W"].id


@pytest.mark.parametrize("phase", ["heroes", "master"])
def test_looking_ahead_keeps_to_its_budget_and_never_reads_the_hand(phase, monkeypatch):
    futures, begin_future = [], Future.__init__

    def watched(self, game, view, bots, key):
        assert view.hidden is None
        futures.append(self)
        begin_future(self, game, view, bots, key)

    monkeypatch.setattr(Future, "__init__", watched)
    game = position(BRAWL, master=True).deal("wandering")
    game.known.phase, game.known.active = phase, "hero-1" * (phase == "heroes")
    action = choice(game, "hard")
    assert 1 < len(futures) <= hard.TRIES
    assert all(1 < future.work <= lookahead.WORK for future in futures)
    game.hidden.hand = ["escape"]
    assert choice(game, "hard") == action


def test_an_imagined_game_shares_nothing_that_play_changes():
    game = masters_phase(BRAWL).deal("trap")
    before, twin = encode(game.state), GAME.imagine(game.view(MASTER), Random(0))
    assert twin == game.state
    for each in (twin.hidden.hand, twin.hidden.pool, twin.hidden.characters, twin.known.monsters):
        each.clear()
    twin.hidden.armed.append(Armed("chest"))
    assert encode(game.state) == before


def test_easy_heroes_strike_at_the_freshest_foe():
    game = position("wHw").hurt("w", 1)
    assert choice(game, "standard").target == game["w"].id
    assert choice(game, "easy").target == game["w 2"].id


@pytest.mark.parametrize(("lost", "spenders"), [(1, ["easy"]), (3, ["easy", "standard"])])
def test_the_better_the_hero_the_longer_he_keeps_his_fate(lost, spenders):
    question = Question(FATE_WOUND, "AHQ-KO-5", (YES, NO), ("hero-1", "wounded"), lost)
    view = position("H..", fate=2).view()
    for level in ("easy", "standard", "hard"):
        answer = RULESET.bot("hero-1", level).answer(view, "hero-1", question, Luck(0))
        assert (answer == YES) == (level in spenders)


def test_hard_heroes_throw_a_spare_weapon_but_never_their_only_one():
    game = position("H....w").equip("H", "spear")
    game["H"].go.stopped = True
    assert choice(game, "hard") == do.Shoot("hero-1", game["w"].id, "spear")
    del game["H"].gear["sword"]
    game["H"].wielding = "spear"
    assert choice(game, "hard") == do.EndTurn("hero-1")


def test_hard_heroes_flee_a_lost_fight_by_nearby_stairs():
    game = position("<...H.LL ......LL ......cc")
    assert xy((step := choice(game, "hard")).to)[0] < 2
    assert isinstance(choice(game.do(step), "hard"), do.TakeStairs)
    assert xy(choice(position("<...H..w ........ ........"), "hard").to)[0] > 4


def test_hard_heroes_change_into_better_armour():
    game = position("HD...+ .....|")
    game.known.piles.append(Pile(id=99, at=game["H"].at, gear={"magic-plate": 1}))
    assert choice(game, "hard") == do.ChangeArmour("hero-1")
    game.do(do.ChangeArmour("H"))
    assert choice(game, "hard") == do.PickUp("hero-1", 99, "magic-plate", "chain")


def test_hard_heroes_club_together_for_a_sergeant():
    game = begin("HD")
    game.known.phase, game.known.shopping = "town", ["hero-1", "hero-2"]
    for hero in game.known.party:
        hero.at, hero.gold = 0, 55
    assert choice(game, "standard") == do.Buy("hero-1", "healing-potion")
    game.do(choice(game, "hard")).do(choice(game, "hard"))
    assert choice(game, "hard") == do.Hire("hero-2", "sergeant")


def test_hard_heroes_urge_an_early_journey_to_town_and_then_give_way():
    game = position("HD...+", quest_room=False, fate=2)
    game.known.turn = 0
    assert not budget.is_spent(game.known)
    game["H"].gold = 200
    assert budget.is_spent(game.known)
    game.known.turn = budget.URGING
    assert not budget.is_spent(game.known)


@pytest.mark.parametrize("master", ["easy", "hard"])
def test_a_party_of_mixed_levels_finishes_its_quest(master):
    seats = {"hero-1": "hard", "hero-2": "easy", "hero-3": "standard", MASTER: master}
    vault = RULESET.scenarios.built_in()["gnawed-vault"]
    assert Simulation(RULESET, vault, Setup(seats, ("master_seat",)), 1).play()


def test_heroes_leap_a_chasm_where_the_far_side_is_free():
    game = position(".....| H.w..+ .....|", master=True, fate=2)
    game.add("chasm", (1, 0), squares=tuple(square((1, y)) for y in range(3)))
    game.do(choice(game, "standard")).next_turn()
    leap = choice(game, "standard")
    assert isinstance(leap, do.Leap) and xy(leap.to) in ((2, 0), (2, 2))


def test_heroes_walk_into_mould_when_their_only_errand_lies_in_it():
    game = position("..|... .H/... ..|...", fate=2)
    game.known.dungeon.tiles[0].searched += ["north", "south", "west", "treasure"]
    room = game.known.dungeon.tiles[1].box.all_squares()
    game.known.dungeon.add(Feature(kind="mould", entry="mould", at=room[0], squares=tuple(room)))
    assert choice(game, "standard").to in room
