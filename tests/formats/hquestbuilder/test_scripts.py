"""QuestDown, as triggers and in play."""

import pytest

from tests.formats.hquestbuilder.building import imported, played, said, steps, warns
from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.content.story import Say
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.vocabulary.ability import Ask, Choose, If, Option
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import (
    AddAlly,
    AddMonster,
    Leave,
)
from undercroft.games.heroquest.vocabulary.verbs import Damage

DOOR = (4, 2), (5, 2)
ORC = {"B4": "creature:orc"}
WIN = "[[QUEST_OBJECTIVE_COMPLETED]] [[QUEST_COMPLETE]]"


def at_the_door(notes, **more):
    return played(notes, **more).roll("66").move(DOOR[0])


def is_open(game):
    return game.known.doors[0].is_open


@pytest.mark.parametrize(
    ("event", "when", "at", "repeat", "last"),
    [
        ("ON_START", "start", [], False, False),
        ("EXIT:LAST", "exit", [(4, 2)], False, True),
        ("FINISH", "exit", [(4, 2)], False, False),
        ("ON_END", "exit", [], True, False),
        ("ON_END_FIRSTHERO", "exit", [], False, False),
        ("ON_END_ALLHEROES", "exit", [], False, True),
        ("ON_SHOW:REPEAT", "reveal", [(4, 2)], False, False),
        ("ON_ENTER_ROOM:R", "enter", [(4, 2)], True, False),
        ("ON_STEP:LAST(D2)", "step", [(1, 3)], False, True),
        ("on_step ( d2 ) : repeat", "step", [(1, 3)], True, False),
        ("ON_OPEN", "open", DOOR, False, False),
        ("ON_OPEN(C6)", "open", DOOR, False, False),
        ("ON_SEARCH_TREASURES", "search", [(4, 2)], False, False),
        ("ON_SEARCH_TREASURE", "search", [(4, 2)], False, False),
        ("ON_SEARCH_TRAPS", "search-traps", [(4, 2)], False, False),
        ("ON_SEARCH_TRAP", "search-traps", [(4, 2)], False, False),
        ("ON_SEARCH_SECRETDOORS", "search-doors", [(4, 2)], False, False),
        ("ON_SEARCH_HIDDENDOOR", "search-doors", [(4, 2)], False, False),
        ("ON_TRAP_TRIGGER(D7)", "trap", [(6, 3)], True, False),
        ("ON_DEATH(B7, B8)", "death", [(6, 1), (7, 1)], False, False),
        ("ON_SINGLE_HERO_DEATH", "hero-death", [], True, False),
        ("ON_ALL_HERO_DEATH", "hero-death", [], False, True),
        ("ON_NEW_TURN", "round", [], True, False),
    ],
)
def test_each_event(event, when, at, repeat, last):
    things = {"B7": "creature:orc", "B8": "creature:orc", "D7": "tile:speartrap"}
    quest, warnings = imported(
        f"{{[[(B), {event}]] Hark.}}", C5="door:doorE annotation:letterB", **things
    )
    (trigger,) = quest.triggers
    assert (trigger.when, trigger.at, trigger.repeat, trigger.last) == (when, (*at,), repeat, last)
    assert (trigger.effects, trigger.letter, warnings) == ((Say(text="Hark."),), "B", [])


@pytest.mark.parametrize(
    "block",
    [
        "{[[(Arrow),ON_STEP(D2);ON_DEATH(B4)]]Hark [sic].}",
        "A comment.\n{ [[ ( ARROW ) ON_STEP( D2 ) , ON_DEATH(B4 ]]\n Hark [sic]. \n} Another.",
        "{[[arrow, ON_STEP(D2)), ON_DEATH([B4])]] <i>Hark</i> [sic].}",
    ],
)
def test_the_ways_that_authors_write_a_block(block):
    quest, warnings = imported(block, D4="annotation:arrowN", **ORC)
    assert [(each.when, each.at, each.effects[0].text) for each in quest.triggers] == [
        ("step", ((1, 3),), "Hark [sic]."),
        ("death", ((3, 1),), "Hark [sic]."),
    ]
    assert warnings == []


@pytest.mark.parametrize("marker", ["7", "FancyArrow", "inOut"])
def test_a_marker_stands_for_every_square_that_has_it(marker):
    drawn = "7" if marker == "7" else f"annotation:{marker}E"
    quest, _ = imported(f"{{[[({marker}), ON_STEP]] Hark.}}", D2=drawn, D4=drawn)
    assert quest.triggers[0].at == ((1, 3), (3, 3))


@pytest.mark.parametrize(
    ("block", "warning"),
    [
        ("(Z), ON_NEW_TURN]] Secret.", "not on the map"),
        ("(A), ON_OPEN]] Secret.", "lacks what it needs"),
        ("(A), ON_DEATH(D9)]] Secret.", "lacks what it needs"),
        ("(A), ON_SNEEZE]] Secret.", "not understood"),
        ("(A), ON_SHOW]] [[OPEN(S9)]]", "lacks what it needs"),
        ("(A), HIDE_ON(B4)]] [[MOVE_MONSTER(B4, D4)]]", "lacks what it needs"),
        ("(A), ON_SHOW]] [[DANCE(Secret)]]", "not understood"),
        ("(A), ON_SHOW]] [[IF: a=1 AND b=2]] Secret. [[ENDIF]]", "never holds"),
    ],
)
def test_what_cannot_run_is_a_warning_that_spoils_nothing(block, warning):
    quest, warnings = imported(f"{{[[{block}}}", **ORC)
    assert quest.triggers == () and warns(warnings, warning) and not warns(warnings, "Secret")


def test_a_block_with_no_end_still_runs_and_so_does_the_next():
    quest, warnings = imported("{[[(A), ON_SHOW]] [[ASK: So?]] One. {[[(A), ON_SHOW]] Two.}")
    assert [each.effects for each in quest.triggers] == [
        (Ask(text="So?", yes=(Say(text="One."),)),),
        (Say(text="Two."),),
    ]
    assert warns(warnings, "do not pair up")


@pytest.mark.parametrize(
    ("before", "test", "holds"),
    [
        ("", "GET(n)=0", True),
        ("[[SET(n,3)]]", "GET(N) = 3", True),
        ("[[SET(n,3)]]", "n<>3", False),
        ("[[SET(n,3)]][[SET(n,++)]]", "GET(n)>3", True),
        ("[[SET(n,3)]][[SET(n,--)]]", "GET(n)>=3", False),
        ("[[SET(n,3)]][[SET(n,+2)]]", "GET(n)>=5", True),
        ("[[SET(n,3)]][[SET(n,-2)]]", "GET(n)<=1", True),
        ("[[SET(n,3)]]", "GET(n)<3", False),
        ("[[SET(my_key,brass)]]", "GET(my_key)=Brass", True),
        ("[[SET(my_key,brass)]]", "GET(my_key)=iron", False),
        ("", "GET(my_key)=brass", False),
        ("[[SET(n,TURN)]]", "GET(n)=1", True),
        ("", "TURN>1", False),
        ("", "TURN=1", True),
        ("[[SET(n,RND(4,4))]]", "GET(n)=4", True),
        ("", "RND(4,4)=4", True),
        ("", "RND(4,4)>4", False),
        ("", "QUEST_OBJECTIVE_COMPLETED=0", True),
        ("[[QUEST_OBJECTIVE_COMPLETED]]", "QUEST_OBJECTIVE_COMPLETED=1", True),
    ],
)
def test_variables_and_conditions(before, test, holds):
    body = f"{before} [[IF: {test}]] Yes [[ELSEIF]] No [[ENDIF]]"
    game = played(f"{{[[(A), ON_SEARCH_TRAPS]] {body}}}").do(do.SearchTraps())
    assert said(game) == ["Yes" if holds else "No"]


def test_a_random_number_is_a_die_that_is_shifted():
    assert steps("[[SET(n, RND(3, 8))]] [[IF: RND(0,9)>=7]] Luck. [[ENDIF]]") == (
        SetFlag(flag="n", roll=6),
        CountFlag(flag="n", by=2),
        If(if_=(Condition(roll=10, above=7),), then=(Say(text="Luck."),)),
    )


def test_branches_nest():
    body = "[[ASK: Go?]] [[IF: a=1]] A [[ELSEIF: a=2]] B [[ELSE]] C [[ENDIF]] [[ELSE]] D [[END]] E"
    a, b, c, d, e = ((Say(text=letter),) for letter in "ABCDE")
    second = If(if_=(Condition(flag="a", is_=2),), then=b, else_=c)
    first = If(if_=(Condition(flag="a", is_=1),), then=a, else_=(second,))
    assert steps(body) == (Ask(text="Go?", yes=(first,), no=d), *e)


def test_a_menu():
    body = """[[SELECT: Which?]] [[OPTION: Left]] Rats. [[ENDOPTION]]
    [[OPTION(GET(lamp)=1): Right]] [[REMOVE_HERO]] [[ENDOPTION]] [[ENDSELECT]]"""
    right = Option(label="Right", if_=(Condition(flag="lamp", is_=1),), then=(Leave(),))
    options = (Option(label="Left", then=(Say(text="Rats."),)), right)
    assert steps(body) == (Choose(text="Which?", options=options),)


def test_an_unconditional_locked_is_a_lock_until_a_script_opens_it():
    notes = "{[[(A), ON_OPEN(C5)]] [[LOCKED: Barred.]]} {[[(A), ON_STEP(D5)]] [[OPEN(C6)]]}"
    game = at_the_door(notes).do(do.Open(*DOOR))
    assert (game.quest.doors[0].locked, said(game), is_open(game)) == (True, ["Barred."], False)
    assert is_open(game.move((4, 3)))


def test_a_door_that_asks_stays_shut_until_the_answer_is_yes():
    game = at_the_door("{[[(A), ON_OPEN(C5)]] [[ASK: Key?]] [[ELSE]] [[LOCKED]] [[END]]}")
    game.do(do.Open(*DOOR), answers=["no"])
    assert (said(game), is_open(game)) == (["The door is locked."], False)
    assert is_open(game.do(do.Open(*DOOR), answers=["yes"]))


def test_a_locked_door_across_a_corridor_stays_shut_until_it_gives_way():
    notes = "{[[(S), START]]} {[[(S), ON_OPEN(A5)]] [[ASK: Key?]] [[ELSE]] [[LOCKED]] [[END]]}"
    game = played(notes, bare=True, A1="S", A5="door:doorE").roll("66").move((4, 0))
    game.do(do.Open((4, 0), (5, 0)), answers=["no"])
    assert (said(game), game.known.doors[0].is_open) == (["The door is locked."], False)
    assert game.do(do.Open((4, 0), (5, 0)), answers=["yes"]).known.doors[0].is_open


def test_what_is_hidden_at_first_comes_with_show():
    hide = "{[[(A), HIDE_ON(C5), HIDE_ON(D5), HIDE_ON(B5)]]}"
    show = "{[[(A), ON_STEP(D2)]] [[SHOW(C5)]] [[SHOW(D5)]] [[SHOW(B5)]]}"
    game = played(hide + show, D5="furniture:chesttrapW", B5="tile:blockedwalldoubleN")
    known = game.known
    assert (known.doors, len(known.pieces), known.blocks, game.hidden.traps) == ([], 1, 0, [])
    assert game.do(do.SearchDoors()).known.doors == []
    game.roll("66").move((1, 3))
    assert (len(known.doors), len(known.pieces), known.blocks.bit_count()) == (1, 2, 2)
    assert [trap.kind for trap in game.hidden.traps] == ["furniture"]


def test_a_hidden_monster_comes_once_however_often_it_is_shown():
    notes = "{[[(A), HIDE_ON(B4)]]} {[[(A), ON_STEP(D2)]] [[SHOW(B4)]] [[SHOW(B4)]]}"
    game = played(notes, **ORC)
    assert game.known.monsters == []
    assert [monster.kind for monster in game.roll("66").move((1, 3)).known.monsters] == ["orc"]


def test_a_secret_door_that_a_search_block_governs_is_found_only_by_its_show():
    notes = "{[[(A), ON_SEARCH_SECRETDOORS:R]] [[IF: TURN>1]] [[SHOW(C5)]] [[ENDIF]]}"
    game = played(notes, C5="door:secretdoorE")
    assert game.do(do.SearchDoors()).known.doors == []
    assert len(game.turn("barbarian").do(do.SearchDoors()).known.doors) == 1


def test_things_are_removed_hidden_and_moved():
    things = {"B5": "tile:blockedwalldoubleN", "D5": "furniture:throneW", "D4": "furniture:chestN"}
    body = "[[REMOVE(B4)]] [[HIDE(D5)]] [[MOVE_OBJ(D4, D2)]] [[MOVE_HERO(C4)]]"
    game = played(f"{{[[(A), START]] {body}}}", **things)
    assert (game.known.blocks, game.where("barbarian")) == (0, (3, 2))
    assert [(p.kind, p.at) for p in game.known.pieces[1:]] == [("chest", 3 * 26 + 1)]


def test_a_monster_is_moved_on_and_on():
    body = "[[MOVE_MONSTER(B4, D4)]] [[MOVE_MONSTER(D4, D5)]]"
    game = played(f"{{[[(A), START]] {body}}}", B5="creature:orc", **ORC)
    assert sorted(monster.at for monster in game.known.monsters) == [26 + 4, 3 * 26 + 4]


def test_monster_on_changes_each_monster_listed():
    attributes = """NAME=Old Marrow, the Grey, MOV=5, ATK=4, DEF=3, BODY=2, MIND=1, TYPE=Fugitive,
    SPELLS=summonOrc; ballOfFlame;escape[D9];icestorm"""
    quest, warnings = imported(
        f"{{[[(A), MONSTER_ON([B4, B5], {attributes})]]}}", B5="creature:mummy", **ORC
    )
    for monster in quest.monsters:
        figures = monster.move, monster.attack, monster.defend, monster.body, monster.mind
        assert (monster.name, figures) == ("Old Marrow, the Grey", (5, 4, 3, 2, 1))
        assert monster.spells == ("summon-orcs", "ball-of-flame", "escape")
        assert (monster.escape, monster.temper) == ((8, 3), "fugitive")
    assert len(quest.monsters) == 2 and len(warnings) == 1 and warns(warnings, "spell")


def test_figures_are_added():
    body = """[[ADD_MONSTER(NEAR, KIND=DoomWarrior, TYPE=PASSIVE, SPELLS=escape[D9]]]
    [[ADD_NPC(D4, NAME=Pip, MOV=7, ATK=1, DEF=0, BODY=3, MIND=0)]]"""
    monster = AddMonster(kind="chaos-warrior", temper="passive", spells=("escape",), escape=(8, 3))
    ally = AddAlly(name="Pip", at=(3, 3), move=2, attack=1, defend=0, body=3, mind=1)
    assert steps(body) == (monster, ally)


@pytest.mark.parametrize("action", ["[[QUEST_FAILED]]", "QUEST_FAILED"])
def test_the_death_of_an_added_figure_runs_its_attribute(action):
    add = f"[[ADD_MONSTER(B4, KIND=Goblin, ON_DEATH={action}, DEF=1)]]"
    game = played(f"{{[[(A), ON_STEP(B3)]] {add}}}").roll("11").move((2, 1))
    game.attack("goblin", "KKK W")
    assert (game.known.outcome.winner, game.known.outcome.reason) == ("master", "failed")


@pytest.mark.parametrize(("body", "winner"), [(WIN, "heroes"), ("[[QUEST_COMPLETE]]", "master")])
def test_quest_complete_wins_only_with_the_objective(body, winner):
    game = at_the_door(f"{{[[(A), ON_OPEN(C5)]] {body}}} {{[[(A), ON_STEP(D9)]] {WIN}}}")
    assert [goal.kind for goal in game.quest.goals] == ["flag"]
    assert game.do(do.Open(*DOOR)).known.outcome.winner == winner


def test_an_objective_that_cannot_be_met_leaves_the_goal_to_the_players():
    quest, warnings = imported(f"{{[[(A), ON_STEP(J13)]] {WIN}}}")
    assert quest.goals == () and warns(warnings, "pick a goal")


def test_the_start_is_two_by_two_and_a_numbered_one_places_that_hero():
    game = played("{[[(S), START]]} {[[(T), START(2)]]}", "BD", B7="S", H11="T")
    assert set(game.quest.starts[0].squares) == {(6, 1), (7, 1), (6, 2), (7, 2)}
    assert (game.where("dwarf"), set(game.quest.exit) > {(1, 1)}) == ((10, 7), True)


def test_an_exit_block_takes_the_place_of_the_stairs():
    assert imported("{[[(A), START]]} {[[(B), EXIT]]}", D9="B")[0].exit == ((8, 3),)


def test_the_wandering_monster_may_be_a_script():
    game = played("", wandering="A chill. [[SET(cold,++)]]")
    game.do(do.SearchTreasure("A"), "wandering")
    assert (said(game), game.known.monsters, game.hidden.flags) == (["A chill."], [], {"cold": 1})


def test_a_search_block_replaces_the_card_and_its_text_is_acted_on():
    game = played("{[[(A), ON_SEARCH_TREASURES]] You find 40 gold coins and a Potion of Healing.}")
    game.do(do.SearchTreasure("A"))
    assert (game["barbarian"].gold, game.items("barbarian")[-1]) == (40, "potion-of-healing")


def test_the_harm_in_a_trap_s_text_is_done_once():
    notes = "{[[(A), ON_TRAP_TRIGGER(D5)]] A needle! You lose 2 Body Points.}"
    game = played(notes + "{[[(A), ON_SEARCH_TREASURES]]}", D5="furniture:chesttrapW")
    game.do(do.SearchTreasure("A"))
    assert [event.lost for event in game.told(ev.Wounded)] == [2]


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("Roll 2 x battle dice and lose a HP for each skull.", [Damage(dice=2)]),
        ("Ice! You lose one Body Point.", [Damage(amount=1)]),
        ("The orc holds a spear, and loses 1 Body Point.", []),
        ("You lose 1 Body Point if you stay. You find no shield.", []),
    ],
)
def test_only_what_a_text_states_plainly_is_done(text, done):
    assert steps(text) == (Say(text=text), *done)
