"""What the referee says for some rolls of each game, and whose they are."""

import pytest

from tests.advanced import position as advanced
from tests.english import InEnglish, english
from tests.heroquest import position as heroquest
from tests.heroquest.position import BASE
from tests.warcry import position as warcry
from undercroft import games
from undercroft.core.engine.dice import Die
from undercroft.core.match.attempt import Attempt, Waiting
from undercroft.core.match.real_dice import DiceWanted
from undercroft.games.advanced import actions as ahq
from undercroft.games.advanced.dice import D12
from undercroft.games.heroquest import actions as hq
from undercroft.games.heroquest.dice import SKULL
from undercroft.games.warcry import actions as wc


def call(name, game, seat, action, entered=None):
    """For the first roll that is not among those entered."""
    ruleset = games.ruleset(name)
    table = Attempt(
        seed=0,
        rolled={},
        is_real=lambda _: True,
        entered=entered or {},
        answers=(),
        unasked=lambda _, asked, __: asked.question.answers[-1],
    )
    with pytest.raises(Waiting) as waiting:
        ruleset.game.apply(game.state, seat, action, table)
    wanted = waiting.value.wanted
    return wanted.seat, english(ruleset.real_dice.call(ruleset.game.view(game.state, seat), wanted))


def test_a_defender_is_told_the_skulls_and_offered_each_face_once():
    game = heroquest.position("Bo", turn="master")
    orc = game["orc"].id
    entered = {f"{orc}/attack/1": [SKULL] * 3}
    seat, said = call("heroquest", game, "master", hq.Attack("barbarian", orc), entered)
    assert (seat, said.title) == ("barbarian", "The Barbarian defends: roll 2 combat dice")
    assert said.text == "The Orc rolled three skulls. Each white shield blocks one."
    assert [face.art for face in said.faces] == ["die-skull", "die-white", "die-black"]


def test_only_cards_still_in_the_deck_are_offered():
    game = heroquest.position("B. ..")
    game.known.deck = [n for n in game.known.deck[1:] if not BASE.deck[n].item]
    search = next(each for each in game.actions() if isinstance(each, hq.SearchTreasure))
    _, said = call("heroquest", game, "barbarian", search)
    assert [BASE.deck[face.value].id for face in said.faces] == [
        *("gold-15", "gold-25", "gold-35", "gold-50", "arrow", "pit", "wandering")
    ]
    assert (said.faces[0].value, said.faces[0].label) == (1, "15 gold")


def test_a_hero_rolls_to_hit_and_then_his_own_damage():
    def attack(entered):
        game = advanced.position("Hw... ..... .....")
        game["H"].stats["ws"] += 9 - game.value("H", "ws")
        game["w"].stats |= {"ws": 6, "t": 7}
        return call("advanced", game, "hero-1", ahq.Attack("hero-1", game["w"].id, ""), entered)

    seat, said = attack({})
    assert seat == "hero-1" and said.title.endswith("attacks the Wickmoth Raider: roll 1 D12")
    assert said.text.startswith("Needs 4 or more.")
    seat, said = attack({"hero-1/hit/1": [4]})
    assert (seat, said.text) == ("hero-1", "Each 7 or more is a Wound, and each 12 adds a die.")


def test_only_the_game_master_is_told_which_counters_are_left():
    game, dice = advanced.position("H."), InEnglish(games.ruleset("advanced").real_dice)
    cup = Die("counter", (0, 0, 5))
    wanted = DiceWanted("master", "", cup, 1, "referee", "draw")
    assert [face.label for face in dice.call(game.view("master"), wanted).faces] == ["Trap", "Fate"]
    assert dice.call(game.view("H"), wanted).faces == ()
    kinds = [dice.kind(cup, "draw"), dice.kind(D12, "room-type"), dice.kind(D12, "secret-door")]
    assert kinds == ["secret", "tables", "dice"]


def test_a_fighter_is_told_what_hits():
    game = warcry.position(a=(3, 3), x=warcry.fighter((5, 3), toughness=5)).activate("a")
    seat, said = call("warcry", game, "red", wc.Attack("x", 0))
    assert (seat, str(said.title)) == ("red", "Red's A attacks Blue's X: roll 3 D6s")
    assert str(said.text) == "Each 5 or more hits, and a 6 is a critical hit."
