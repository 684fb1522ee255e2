"""How the easy and hard bots differ from the standard ones."""

import msgspec
import pytest

from tests.heroquest.bots import hero_turn
from tests.heroquest.bots.master_turn import decide, field, play
from tests.heroquest.position import GAME, caster, position
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision, Setup
from undercroft.core.engine.lookahead import Future
from undercroft.core.engine.simulation import Simulation
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.bots import lookahead
from undercroft.games.heroquest.bots.levels import BOTS
from undercroft.games.heroquest.ruleset import RULESET

HEROES = BOTS["heroes"]
EASY, STANDARD, HARD = (BOTS["master"][level] for level in ("easy", "standard", "hard"))
BATTLE = "Bc.... W..cc. ...... D...cc"


def test_the_levels_are_offered_in_order():
    for levels in RULESET.bots.values():
        assert list(levels) == ["easy", "standard", "hard", "random"]


def test_the_easy_master_strikes_whoever_can_best_bear_it():
    assert play(field("...... .B..W. ...... .oo..."), EASY).targets == ["barbarian"] * 2


def test_the_easy_master_spares_a_dying_hero_unless_all_are():
    assert play(field("#DWo#").hurt("wizard", 2), EASY).targets == []
    assert play(field("#DWo#").hurt("wizard", 2).hurt("dwarf", 2), EASY).targets == ["wizard"]


def test_the_easy_master_stands_to_be_struck_back():
    turn = play(field("#Boo.#"), EASY)
    assert (turn.targets, turn.moves) == (["barbarian"], [])


@pytest.mark.parametrize("spell", ["command", "rust"])
def test_the_easy_master_takes_away_nobodys_hero_or_sword(spell):
    def casts(bot):
        return play(field("D....B ...... ..X...", X=caster(spell, attack=1)), bot).casts

    assert casts(STANDARD) and not casts(EASY)


def test_the_hard_master_does_not_count_on_felling_a_hero_who_has_a_potion():
    def target(bot):
        game = field("#BoD#").hurt("barbarian", 2).hurt("dwarf", 3)
        return decide(game.equip("barbarian", "potion-of-healing"), bot).action.target

    assert (target(STANDARD), target(HARD)) == ("barbarian", "dwarf")


def test_an_easy_hero_lets_the_others_search_first_but_not_for_ever():
    game = position("BD.... ...... ....T.")
    game.known.searched_for_traps = game.known.searched_for_doors = game.known.floor
    assert isinstance(hero_turn.decide(game).action, do.SearchTreasure)
    assert hero_turn.decide(game, HEROES["easy"]).action == do.EndTurn()
    game.known.round = 4
    assert isinstance(hero_turn.decide(game, HEROES["easy"]).action, do.SearchTreasure)


def test_a_hard_hero_keeps_his_spells_for_the_foe_that_must_be_slain():
    def action(level):
        game = position("WD.... ...... ..f...", turn="wizard")
        game.known.goals[0].kind, game.known.goals[0].target = "slay", "Vex"
        game["wizard"].spells = ["genie", "ball-of-flame", "fire-of-wrath"]
        game["fimir"].body = 1
        return hero_turn.decide(game, HEROES[level]).action

    assert isinstance(action("standard"), do.Cast)
    assert not isinstance(action("hard"), do.Cast)


class Idler:
    def choose(self, view, seat, actions, luck):
        return Decision(do.EndTurn(), "Idling.")

    def answer(self, view, seat, question, luck):
        return question.answers[0]


def test_looking_ahead_takes_the_better_move_whoever_proposes_it():
    game = field(BATTLE)
    before, blow = msgspec.json.encode(game.state), decide(game)

    class Dozer(Idler):
        """It would pass the whole turn, though it fights on once it has begun."""

        def choose(self, view, seat, actions, luck):
            is_start = not view.known.turn.figure
            return (super() if is_start else STANDARD).choose(view, seat, actions, luck)

    for usual, rival in ((Dozer(), STANDARD), (STANDARD, Dozer())):
        assert decide(game, lookahead.Lookahead(usual, [rival], HEROES["standard"])) == blow
    assert msgspec.json.encode(game.state) == before


@pytest.mark.parametrize(("drawing", "looks"), [(BATTLE, True), ("Bo.", False)])
def test_looking_ahead_is_kept_for_big_fights_and_within_its_budget(monkeypatch, drawing, looks):
    applied, apply = [], Future.apply
    monkeypatch.setattr(Future, "apply", lambda *args: applied.append(apply(*args)))
    monkeypatch.setattr(lookahead, "WORK", 60)
    decide(field(drawing), lookahead.Lookahead(STANDARD, [Idler()], HEROES["standard"]))
    assert bool(applied) == looks
    assert len(applied) <= 60


def test_a_hard_hero_looks_ahead_without_the_secrets(monkeypatch):
    game, seen, start = position(BATTLE), [], Future.__init__
    game.hidden.reward = 4321

    def spy(future, *args):
        start(future, *args)
        seen.append(future.state.hidden.reward)

    monkeypatch.setattr(Future, "__init__", spy)
    monkeypatch.setattr(lookahead, "WORK", 60)
    bot = lookahead.Lookahead(HEROES["standard"], [Idler()], STANDARD)
    bot.choose(GAME.view(game.state, "barbarian"), "barbarian", [], Luck(0))
    assert set(seen) == {0}


@pytest.mark.parametrize(("heroes", "master"), [("easy", "hard"), ("hard", "easy")])
def test_the_levels_play_a_quest_to_its_end(monkeypatch, heroes, master):
    monkeypatch.setattr(lookahead, "WORK", 60)
    seats = {chair.seat: heroes for chair in RULESET.chairs} | {"master": master}
    game = Simulation(RULESET, RULESET.scenarios.built_in()["twelfth-tide"], Setup(seats), 1)
    while game.is_running():
        seat, (action, why) = game.decide()
        assert str(why).endswith(".") or action == do.EndTurn()
        game.apply(seat, action)
    assert game.state.known.outcome
