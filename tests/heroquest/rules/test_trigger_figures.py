"""Whom a trigger waits for and touches, and what the heroes remember of it."""

import pytest

from tests.heroquest.position import Script, door, position, square, squares
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import written
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules.quest import figure_effects, hero_memory
from undercroft.games.heroquest.state import Surprise

pytestmark = pytest.mark.rule("HQ-QUEST-5")

CELL, OTHER = ((1, 0), (1, 1)), ((2, 0), (2, 1))
SNIK = {"kind": "goblin", "name": "Snik", "body": 3}
LURKING = [SNIK | {"at": (3, 3)}]
SHUT_IN = {"drawing": "BD#", "blocks": [(0, 1)]}


def on(when, *steps, **more):
    return {"when": when, "then": [{"say": s} if isinstance(s, str) else s for s in steps], **more}


def said(game):
    return [event.text for event in game.told(ev.Told)]


def due(game, hero="barbarian"):
    game.hidden.triggers[0].due.append(hero)
    return game


def after(*steps, drawing="BD...", dice="", at=None, **fields):
    """The steps run for the Barbarian, just after he has rolled 2 to move."""
    game = due(position(drawing, at, triggers=[on("trap", *steps)], **fields))
    return game.do(do.RollMove(), f"11 {dice}")


def test_the_room_is_the_heroes_who_share_it_and_the_party_leaves_captives_out():
    game = after({"damage": 1, "who": "room"}, drawing="D.BE ....", at=(8, 7))
    assert [e.figure.id for e in game.told(ev.Wounded)] == ["barbarian", "elf"]
    game = after(
        {"ally": {"name": "Brand"}}, {"gold": 5, "who": "party"}, {"damage": 1, "who": "room"}
    )
    assert ([hero.gold for hero in game.known.heroes], game["Brand"].body) == ([5, 0, 5], 2)


def test_what_is_given_to_an_ally_goes_to_his_hero_while_that_one_lives():
    ally, gift = {"ally": {"name": "Brand"}}, {"gold": 5, "who": "Brand"}
    game = after(ally, gift)
    assert game.told(ev.Took) == [ev.Took(game["barbarian"].who, 5)]
    game = after(ally, {"damage": 8}, gift, {"gold": 7})
    assert (game["Brand"].gold, game["barbarian"].gold) == (5, 0)


def test_the_log_tells_what_is_given_and_taken():
    game = after(
        {"gold": 1},
        {"give": "helmet"},
        {"gold": -5},
        {"gold": -5},
        {"take": "helmet"},
        {"take": "helmet"},
    )
    who = game["barbarian"].who
    assert game.last.events[1:] == [
        ev.Took(who, 1),
        ev.Took(who, 0, (ItemRef("helmet"),)),
        ev.PartedWith(who, 1),
        ev.PartedWith(who, 0, (ItemRef("helmet"),)),
    ]


def test_a_monster_that_is_named_stays_unless_it_is_sent_away():
    game = after(
        *[{"charm": "swift", "who": "Snik"}] * 2, {"gold": 5, "who": "Snik"}, drawing="BD.X", X=SNIK
    )
    assert (game.known.monsters, [*game["Snik"].loadout.statuses]) == ([game["Snik"]], ["swift"])


@pytest.mark.parametrize(("damage", "left"), [(1, 2), (2, 1), (9, 1)])
def test_out_of_sight_a_monster_is_charmed_or_weakened_but_not_slain(damage, left):
    steps = {"charm": "asleep"}, {"charm": "asleep"}, {"damage": damage}
    game = after(
        *(step | {"who": "Snik"} for step in steps),
        monsters=[*LURKING, {"kind": "fimir", "at": (2, 2)}],
    )
    unseen = [(each.monster.body, [*each.monster.loadout.statuses]) for each in game.hidden.lurkers]
    assert (unseen, len(game.last.events)) == ([(2, []), (left, ["asleep"])], 1)
    assert after({"leave": True, "who": "Snik"}, monsters=LURKING).hidden.lurkers == []


@pytest.mark.parametrize(("who", "points"), [("barbarian", 0), ("dwarf", 2), ("Snik", 2)])
def test_a_teleport_ends_the_move_of_him_alone_whose_turn_it_is(who, points):
    game = after({"teleport": (9, 0), "who": who}, drawing="BD.X", X=SNIK)
    assert (game.where(who), game.known.turn.points) == ((9, 0), points)
    assert game.told(ev.Teleported) == [ev.Teleported(game[who].who, square((9, 0)))]


def test_a_teleport_before_the_roll_leaves_no_roll_and_sets_off_the_square():
    triggers = [on("trap", {"teleport": (9, 0)}), on("step", "Here.", at=[(9, 0)])]
    game = due(position("BD", triggers=triggers)).do(do.SearchDoors())
    assert (said(game), game.refusal(do.RollMove())) == (["Here."], "HQ-MOVE-1")
    assert after({"teleport": (0, 0)}).where("barbarian") == (0, 0)


@pytest.mark.parametrize(("sleeper", "goes_on"), [("Snik", False), ("orc", True)])
def test_a_monster_put_to_sleep_in_its_turn_does_no_more(sleeper, goes_on):
    trigger = on("trap", {"charm": "asleep", "who": sleeper})
    game = position("B.X.og", X=SNIK, triggers=[trigger], turn="master")
    due(game).move((1, 0), by="Snik")
    assert (game.refusal(do.Attack("barbarian", "Snik")) is None) == goes_on
    assert (game.refusal(do.Move((3, 0), "orc")) is None) != goes_on


@pytest.mark.parametrize("hero", ["barbarian", "elf"])
def test_only_the_turn_of_the_hero_who_set_it_off_is_ended(hero):
    game = position("BDE", triggers=[on("trap", {"end_turn": True})], turn="dwarf")
    assert due(game, hero).roll("11").known.playing == "dwarf"


@pytest.mark.rule("HQ-FAQ-8")
@pytest.mark.parametrize("step", [{"monster": SNIK}, {"ally": {"name": "Brand"}}])
def test_nobody_comes_where_there_is_no_room(step):
    game = after(step, **SHUT_IN)
    assert game.last.log(ev.NoRoom) == [("HQ-FAQ-8", ev.NoRoom())]
    assert len(game.known.figures) == 2


@pytest.mark.rule("HQ-QUEST-3")
def test_an_ally_comes_off_known_traps_sees_for_himself_and_has_at_most_nine_fellows():
    ally = {"name": "Brand", "at": (4, 0)}
    assert after({"ally": ally}, drawing="BD.#pp.", found=True).where("Brand") == (4, 0)
    game = after({"ally": ally}, drawing="BD.ppp.", found=True)
    assert (game.where("Brand"), game.told(ev.Joined)) == ((2, 0), [ev.Joined(game["Brand"].who)])
    assert (25, 18) in squares(after({"ally": ally | {"at": (25, 0)}}).known.floor)
    assert len(after(*[{"ally": ally}] * 11).known.party) == 2 + 10


def test_the_limit_on_unseen_monsters_does_not_touch_those_in_sight(monkeypatch):
    monkeypatch.setattr(figure_effects, "MOST_UNSEEN", 2)
    game = after(
        *[{"monster": LURKING[0]}] * 3, {"monster": SNIK}, {"monster": SNIK | {"at": (4, 0)}}
    )
    assert (len(game.hidden.lurkers), len(game.known.monsters)) == (2, 2)
    assert [event.wandering for event in game.told(ev.Appeared)] == [False, False]


def test_a_counter_stops_at_a_million_either_way():
    game = position(
        "B", triggers=[on("trap", {"count": "up", "by": 2}, {"count": "down", "by": -2})]
    )
    game.hidden.flags = {"up": 999_999, "down": -999_999}
    assert due(game).roll("11").hidden.flags == {"up": 1_000_000, "down": -1_000_000}


def test_a_die_behind_the_screen_has_every_face():
    def rolled(face):
        game = position(
            "B", triggers=[{"when": "step", "at": [(1, 0)], "then": [{"set": "x", "roll": 4}]}]
        )
        return game.roll("11").move((1, 0), face).hidden.flags["x"]

    assert [rolled(face) for face in "14"] == [1, 4]
    for face in "05":
        with pytest.raises(AssertionError, match="rolls 1 d4"):
            rolled(face)


def test_a_trigger_on_opening_waits_for_its_own_door_or_for_any():
    triggers = [on("open", "Mine.", at=OTHER), on("open", "Any.", repeat=True)]
    game = position(".B", doors=[door(*CELL), door(*OTHER)], triggers=triggers)
    assert said(game.do(do.Open(*CELL))) == ["Any."]
    assert said(game.roll("11").move((2, 0)).do(do.Open(*OTHER))) == ["Mine.", "Any."]


@pytest.mark.rule("HQ-QUEST-6")
@pytest.mark.parametrize("step", [{"teleport": (4, 0)}, {"leave": True}, {"end": "lose"}])
def test_a_door_stays_shut_in_silence_if_its_trigger_takes_the_opener_away(step):
    game = position("DB", doors=[door(*CELL)], triggers=[on("open", step)]).do(do.Open(*CELL))
    assert (game.known.doors[0].is_open, game.told(ev.DoorStuck)) == (False, [])


@pytest.mark.rule("HQ-QUEST-6")
def test_the_heroes_remember_who_failed_at_a_door_until_it_opens():
    def memory():
        way = game.known.doors[0]
        return way.stuck, way.tried_in, way.failures, way.tried_with

    triggers = [on("search-doors", "A click.", {"unlock": CELL})]
    game = position(".B", doors=[door(*CELL, locked=True)], triggers=triggers)
    game.do(do.Open(*CELL)).end().do(do.Open(*CELL))
    assert (memory(), game.known.tricky) == (("locked", 2, 2, ["barbarian", "broadsword"]), True)
    assert (game.do(do.SearchDoors()).known.headway, memory()[2]) == (2, 0)
    game.do(do.Open(*CELL))
    assert memory() == (None, 0, 0, [])


def test_a_trigger_on_a_trap_waits_for_its_own():
    triggers = [on("trap", "Far.", at=[(3, 0)]), on("trap", "Near.", at=[(1, 0)])]
    assert said(position("Bp.p", triggers=triggers).roll("11").move((1, 0))) == ["Near."]


def test_a_trigger_on_death_waits_for_any_monster_or_for_the_last_that_it_means():
    triggers = [
        on("death", "Any.", repeat=True),
        on("death", "Guards.", at=[(0, 0), (2, 0)]),
        on("death", "Gone.", at=[(9, 0)]),
        on("death", "Goblins.", name="Goblin"),
        on("death", "Orcs.", name="Orc"),
        on("search", "Never."),
    ]
    game = position("gBg.g#...o", triggers=triggers)
    assert said(game.attack("goblin", "KKK W")) == ["Any."]
    assert said(game.turn("barbarian").attack("goblin 2", "KKK W")) == ["Any.", "Guards."]
    game.turn("barbarian").roll("11").move((3, 0))
    assert said(game.attack("goblin 3", "KKK W")) == ["Any.", "Goblins."]


def test_a_trigger_on_death_at_a_square_minds_no_monster_that_began_elsewhere():
    game = position("oBg", triggers=[on("death", "Gone.", at=[(2, 0)])])
    assert said(game.attack("goblin", "KKK W")) == ["Gone."]


def test_a_trigger_for_the_last_hero_to_leave_fires_once_and_only_at_its_squares():
    triggers = [
        on("exit", {"gold": 1}, last=True, repeat=True),
        on("exit", {"gold": 10}, at=[(0, 0)], repeat=True),
    ]
    game = position("BD", triggers=triggers).do(do.Leave()).do(do.Leave())
    assert [hero.gold for hero in game.known.heroes] == [10, 1]


@pytest.mark.parametrize(("first", "told"), [({"damage": 9}, ["All dead."]), ({"leave": True}, [])])
def test_a_trigger_for_the_last_death_needs_every_hero_dead(first, told):
    triggers = [
        on("trap", first, {"damage": 9, "who": "dwarf"}),
        on("hero-death", "All dead.", last=True),
    ]
    assert said(due(position("BD", triggers=triggers)).roll("11")) == told


def test_a_trigger_that_nobody_set_off_is_for_him_who_plays_or_the_first_who_is_left():
    trigger = on("death", {"gold": 1}, repeat=True)
    game = position("BDg", triggers=[trigger], turn="dwarf").attack("goblin", "KK W")
    assert [hero.gold for hero in game.known.heroes] == [0, 1]
    for step in ({"damage": 9}, {"leave": True}):
        game = position("BD", triggers=[on("trap", step), on("round", {"gold": 1}, repeat=True)])
        assert due(game).roll("11").end()["dwarf"].gold == 1


@pytest.mark.parametrize(("when", "most"), [("trap", 50), ("death", 500)])
def test_a_trigger_may_fire_only_so_often_with_no_move_between(when, most):
    def fire(times):
        game = position("B", triggers=[on(when, {"count": "n"}, repeat=True)])
        game.hidden.triggers[0].due += [""] * times
        return game.roll("11").hidden.flags["n"]

    assert fire(most) == most
    with pytest.raises(BadInput, match="triggers #1: this is a loop"):
        fire(most + 1)


@pytest.mark.parametrize(
    ("step", "dice", "answers"),
    [
        ({"teleport": (3, 3)}, "", ()),
        ({"leave": True}, "", ()),
        ({"damage": 1}, "", ()),
        ({"dice": 1}, "W", ()),
        ({"card": True}, "gold-15", ()),
        ({"wander": True}, "WWW", [(1, 0)]),
        ({"ask": "Well?", "yes": [{"gold": 1}]}, "", ["no"]),
        ({"if": [{"skulls": 1}], "gold": 1}, "W", ()),
    ],
)
def test_a_walk_is_told_before_a_trigger_changes_the_hero_rolls_or_asks(
    step, dice, answers, monkeypatch
):
    def heard(table, *more):
        order.append(
            (
                len(table.events),
                game.where("barbarian"),
                game["barbarian"].body,
                game["barbarian"].status,
            )
        )

    game, order = position("B...D", triggers=[on("step", step, at=[(2, 0)])]).roll("66"), []
    for name in ("tell", "roll", "_put"):
        plain = getattr(Script, name)
        monkeypatch.setattr(
            Script, name, lambda *given, plain=plain: heard(*given) or plain(*given)
        )
    game.move((3, 0), dice, answers)
    assert isinstance(game.last.events[0], ev.Moved)
    assert order[0] == (0, (2, 0), 8, "in") and all(told for told, *_ in order[1:])


def stepping(*steps, answers=(), **more):
    game = position("B....D", triggers=[on("step", *steps, at=[(2, 0)], **more)])
    return game.roll("66").move((2, 0), answers=answers)


def test_the_heroes_remember_what_a_square_did_to_him_who_stepped_on_it():
    here = square((2, 0))
    assert stepping({"damage": 1}).known.surprises == [Surprise(here, hurt=True)]
    assert stepping({"ask": "Well?", "yes": [{"gold": 1}]}, answers=["no"]).known.surprises == [
        Surprise(here, asked=True)
    ]
    for to in ((1, 0), (9, 0)):
        assert stepping({"teleport": to}).known.surprises == [Surprise(here, leads_to=square(to))]
    others = {"damage": 1, "who": "dwarf"}, {"teleport": (9, 0), "who": "dwarf"}
    assert stepping("Hm.", *others, {"teleport": (2, 0)}).known.surprises == []


def test_a_square_that_does_nothing_the_next_time_is_no_longer_feared():
    game = stepping({"damage": 1}, {"teleport": (1, 0)}).turn("barbarian")
    searched, elsewhere = (
        Surprise(square((2, 0)), True, hurt=True),
        Surprise(square((9, 0)), hurt=True),
    )
    game.known.surprises += [searched, elsewhere]
    game.roll("66").move((3, 0))
    assert game.known.surprises[0] == Surprise(square((2, 0)), visits=1)
    assert (searched.hurt, elsewhere.hurt, elsewhere.visits) == (True, True, 0)


def test_a_search_is_remembered_apart_from_a_step_and_each_memory_is_added_to():
    game = position("B.", triggers=[on("search", {"damage": 1})])
    known, hero = game.do(do.SearchTreasure("north rim")).known, game["barbarian"]
    hero_memory.remember(known, hero, 0, False, [ev.Chose(hero.who, "Well?", "no")])
    hero_memory.remember(known, hero, 0, False, [ev.Wounded(hero.who, 1, 6)])
    assert known.surprises == [Surprise(0, True, hurt=True), Surprise(0, asked=True, hurt=True)]


def test_headway_is_the_last_round_after_anything_new_was_trodden_or_searched():
    game = position(
        "B..", goals=[{"kind": "flag", "target": "won"}], triggers=[on("trap", {"set": "won"})]
    )
    assert game.end().known.headway == 1
    assert game.roll("11").move((1, 0)).end().known.headway == 3
    assert game.roll("11").move((0, 0)).end().known.headway == 3
    assert game.do(do.SearchTreasure("north rim"), "gold-15").end().known.headway == 5
    assert not position(
        "B..", goals=[{"kind": "explore"}, {"kind": "reach", "at": (9, 9)}]
    ).known.tricky


def test_a_round_trigger_runs_before_anybody_plays_and_may_end_the_quest():
    ending = on("round", {"end": "win"}, **{"if": [{"tally": "round", "is": 2}]})
    game = position(
        "B", triggers=[ending], goals=[{"kind": "reach", "at": (9, 9), "text": "Go"}]
    ).end()
    assert game.last.events == [
        ev.RoundBegan(2),
        ev.GoalChanged(written("Go"), "met"),
        ev.Ended("heroes", "goal"),
    ]
    assert game.actions("barbarian") == []
