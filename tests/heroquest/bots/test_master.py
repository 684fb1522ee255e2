"""How the standard Dark Master's monsters fight and move."""

from random import Random

import pytest

from tests.heroquest.bots.master_turn import BOT, Turn, decide, field, play
from tests.heroquest.position import BASE, GAME, caster, door, position, square
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Question
from undercroft.games.heroquest.actions import Attack, EndTurn, Move, Open
from undercroft.games.heroquest.bots.master.assault import PATIENCE
from undercroft.games.heroquest.questions import PLACE
from undercroft.games.heroquest.state import MASTER, Trap
from undercroft.space.grid import squares_in


def test_a_monster_strikes_and_steps_aside_so_that_the_next_can_step_in():
    game = field("#Boo.#")
    turn = play(game)
    assert [type(action) for action, _ in turn.decisions] == [Attack, Move, Move, Attack]
    assert game.where("orc 2") == (2, 0)
    assert "The Orc steps aside so that another Orc can get at the Barbarian." in turn.log


def test_a_monster_with_nowhere_to_step_still_strikes():
    assert play(field("#Boo#")).targets == ["barbarian"]


def test_the_swift_take_the_far_square_and_leave_the_near_one_to_the_slow():
    game = field("B....m  .o....")
    assert play(game).targets == ["barbarian"] * 2
    assert (game.where("mummy"), game.where("orc")) == ((11, 7), (10, 8))


def test_the_one_square_goes_to_the_strongest():
    game = field("#B.gc")
    play(game)
    assert game.where("chaos-warrior") == (2, 0)


def test_they_gang_up_on_the_weak():
    assert play(field("...... .B..W. ...... .ooo..")).targets == ["wizard"] * 3


def test_the_weak_are_those_with_least_left():
    game = field("...... .B..W. ...... .ooo..").hurt("barbarian", 2)
    assert play(game).targets == ["barbarian"] * 3


def test_armour_counts_in_the_odds():
    for armoured, other in (("barbarian", "dwarf"), ("dwarf", "barbarian")):
        game = field("BoD").hurt("barbarian", 7).equip(armoured, "plate-mail")
        assert play(game).targets == [other]


def test_those_who_cannot_get_at_the_weakest_strike_another():
    turn = play(field("W.B... T..... ...ooo"))
    assert sorted(turn.targets) == ["barbarian", "barbarian", "wizard"]


def test_the_reason_gives_the_exact_odds():
    assert decide(field("Bo")).why == "63% to wound the Barbarian."
    assert decide(field("Bo").hurt("barbarian", 2)).why == "28% to bring the Barbarian down."


def test_a_goblin_hits_and_runs_but_no_further_than_it_can_come_back():
    game = field("Bg")
    assert play(game).targets == ["barbarian"]
    assert game.where("goblin") == (11, 0)
    assert play(game.turn(MASTER)).targets == ["barbarian"]


def test_a_monster_that_cannot_get_away_does_not_shuffle():
    assert play(field("#Bo..#")).moves == []


def test_reserves_settle_and_then_keep_still():
    game = field("#Bc..mm#")
    game.put_under("chaos-warrior", "asleep")
    del game.known.waiting[game["chaos-warrior"].id]
    assert play(game).moves == []


def test_a_distant_monster_comes_at_full_speed():
    game = field("B...................z")
    play(game)
    assert game.where("zombie") == (15, 0)


def test_a_monster_that_is_walled_off_stays_put():
    game = field("B.....o")
    game.known.blocks |= 1 << square((3, 0))
    assert play(game).moves == []


def test_a_monster_does_not_fight_from_a_pit_if_it_can_help_it():
    game = field("BO.o ....")
    play(game)
    assert game.where("orc") == (10, 8)


def at_the_door(monsters, round_):
    """The Barbarian has opened the middle room from the north, with the Dwarf at his side."""
    drawing, doors = f"..DB.. ...... ...... {monsters}", [door((13, 6), (13, 7))]
    game = position(drawing, (10, 6), turn="barbarian", doors=doors)
    game.do(Open((13, 6), (13, 7))).turn(MASTER)
    game.known.round = round_
    return game


def test_a_pack_waits_inside_rather_than_queue_at_the_door():
    game = at_the_door(".oooo.", 1)
    turn = play(game)
    assert turn.targets == [] and "lie in wait" in turn.log
    game["barbarian"].at = square((13, 7))
    assert play(game.turn(MASTER)).targets == ["barbarian"] * 3


def test_an_ambush_does_not_wait_for_ever():
    game = at_the_door(".oooo.", 1)
    blows = [len(play(game).targets)]
    blows += [len(play(game.turn(MASTER)).targets) for _ in range(PATIENCE)]
    assert blows == [0] * (PATIENCE - 1) + [1, 2]


def test_no_ambush_is_kept_by_one_monster_or_against_a_dying_hero():
    assert play(at_the_door(".o....", 1)).targets == ["barbarian"]
    assert play(at_the_door(".oooo.", 1).hurt("barbarian", 1)).targets == ["barbarian"]


def test_those_at_the_back_go_round():
    doors = [door((13, 6), (13, 7)), door((9, 9), (10, 9))]
    game = position("...B.. ...... ..zzz. .z....", (10, 6), doors=doors)
    game.do(Open((13, 6), (13, 7)))
    game.known.door(square((9, 9)), square((10, 9))).is_open = True
    game.known.edges = game.hidden.ways
    game.known.floor |= sum(1 << square((9, y)) for y in range(6, 10))
    game.turn(MASTER).known.round = PATIENCE
    assert "goes round" in play(game).log
    assert game.known.monster_squares & ~BASE.board.rooms["K"]
    assert len(play(game.turn(MASTER)).targets) >= 3


def test_a_wandering_monster_comes_on_the_side_away_from_help():
    game = position(".......BW.....")
    game["barbarian"].at = square((3, 0))
    game.known.blocks |= 1 << square((10, 0))
    game.put_under("wizard", "asleep")
    answers = tuple(str(square(xy)) for xy in ((7, 0), (9, 0)))
    question = Question(PLACE, "HQ-DECK-9", answers, ("wizard",))
    assert BOT.answer(game.view(MASTER), MASTER, question, Luck(0)) == answers[1]


def skirmish(seed):
    rng = Random(seed)
    marks = [*"BDEWXOT", *rng.choices("gofszmcy", k=5), *"." * 18]
    rng.shuffle(marks)
    rows = " ".join("".join(marks[row : row + 6]) for row in range(0, 30, 6))
    return field(rows, X=caster(*rng.sample(list(BASE.chaos_spells), 4), escape=(1, 1)))


@pytest.mark.parametrize("seed", range(12))
def test_no_hidden_thing_sways_a_move_and_no_reason_names_a_spell(seed):
    game, other = skirmish(seed), skirmish(seed)
    bare = other.known.open_floor & ~other.known.pits & ~other.known.occupied
    other.hidden.traps += [Trap("spear", at) for at in squares_in(bare)][::2]
    other.hidden.wandering.monster.attack = 9
    for _ in range(3):
        turn = play(game)
        assert turn.decisions == play(other).decisions
        assert not any(
            spell.name.lower() in turn.log.lower() for spell in BASE.chaos_spells.values()
        )
        for each in (game, other):
            while each.known.playing != MASTER:
                GAME.apply(each.state, each.known.playing, EndTurn(), Turn(each))
