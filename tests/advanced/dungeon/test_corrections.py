import pytest

from tests.advanced.base import CATALOGUE, PRIZE
from tests.advanced.position import Script, begin, position
from tests.correcting import Host
from undercroft.core.match import corrections as fix
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import campaign
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.scene import shapes
from undercroft.games.advanced.state import Armed

pytestmark = pytest.mark.rule("AHQ-HOST-1")
host = Host(RULESET, Script, "hero-1")
H, D = "hero-1", "hero-2"


def test_a_moved_hero_keeps_his_move_and_springs_no_trap():
    game = position("H.... ..... .....", master=True).deal("trap")
    game.hidden.hand, game.hidden.armed = [], [Armed("new-square")]
    assert host.corrects(game, fix.MoveFigure(H, (3.2, 1.9))) == f"moves {game['H'].name}."
    assert (game.where("H"), game["H"].go.moved, len(game.hidden.armed)) == ((3, 1), 0, 1)


@pytest.mark.parametrize(
    ("x", "why"), [(1, "stands there"), (2, "blocked"), (3, "blocked"), (9, "Nothing is laid")]
)
def test_a_model_goes_only_on_free_floor(x, why):
    game = position("HDCO. ..... .....")
    assert why in host.refuses(game, fix.MoveFigure(H, (x, 0)))
    assert why in host.refuses(game, fix.AddFigure("warrior", (x, 0)))


def test_a_hero_who_is_put_on_a_junction_sees_down_its_passages():
    game = begin("H")
    junction = game.known.dungeon.tiles[-1]
    empty_dead_end = "1 5,5 2,2"
    host.corrects(
        game, fix.MoveFigure(H, shapes.centre(junction.box.first)), f"{empty_dead_end} " * 2
    )
    assert [laid.what for laid in game.told(ev.Laid)] == ["passage", "passage", "quest-door"]


def test_an_opened_door_is_explored_at_once_and_the_phase_goes_on():
    game = position("H....| .....+ .....|")
    assert "no shut door" in host.refuses(game, fix.OpenDoor((1, 1)))
    host.corrects(game, fix.OpenDoor((5, 1.5)), "1 1 1")
    assert game.known.dungeon.tiles[game.door((4, 1)).beyond].sort == "normal"
    assert (game.known.phase, game["H"].go.done) == ("heroes", False)


@pytest.mark.parametrize(("is_slain", "gold"), [(True, 10), (False, 0)])
def test_an_added_monster_starts_a_combat_and_pays_only_if_it_is_slain(is_slain, gold):
    game = position("H.... ..... .....")
    told = host.corrects(game, fix.AddFigure("warrior", (1.5, 0.5)))
    assert told == "puts a Wickmoth Raider on the board."
    assert not game.refusal(do.Attack("H", "warrior", ""))
    warrior = game["warrior"].id
    host.corrects(game, fix.SetHealth(warrior, 0) if is_slain else fix.RemoveFigure(warrior))
    assert (game.known.fight, game["H"].gold) == (None, gold)


def test_no_wounds_knock_a_hero_out_whatever_his_fate_and_kill_a_henchman():
    game = position("HDM.. ..... .....", fate=2)
    host.corrects(game, fix.SetHealth(H, 0))
    assert (game["H"].life, game["H"].wounds, game["H"].fate) == ("alive", 0, 2)
    assert RULESET.game.to_act(game.state) == [D]
    host.corrects(game, fix.SetHealth(game["M"].id, 0))
    assert game.is_dead("M")
    assert host.corrects(game, fix.SetHealth(H, 2)).endswith("with 2 Wounds.")
    assert game["H"].is_conscious


def test_a_removed_hero_comes_back_with_his_goods():
    game = position("HD... ..... .....")
    goods = dict(game["H"].gear)
    host.corrects(game, fix.RemoveFigure(H))
    assert game.is_dead("H") and not game["H"].gear
    host.corrects(game, fix.AddFigure(H, (4.5, 2.5)))
    assert (game["H"].gear, game.where("H"), game.known.piles) == (goods, (4, 2), [])
    assert game["H"].wielding and game["H"].wounds == game["H"].stats["w"]


def test_gold_and_items_keep_to_the_limits_on_carrying():
    game = position("H.... ..... .....")
    host.corrects(game, fix.GiveGold(H, 200))
    assert "only 50 more" in host.refuses(game, fix.GiveGold(H, 51))
    assert host.corrects(game, fix.GiveItem(H, "arrow")).endswith("six arrows.")
    host.corrects(game, fix.TakeItem(H, "arrow"))
    assert (game["H"].gold, game["H"].gear["arrow"]) == (200, 5)
    assert "no room" in host.refuses(game, fix.GiveItem(H, "plate"))
    host.corrects(game, fix.TakeItem(H, game["H"].wielding))
    assert not game["H"].wielding


def test_the_quest_treasure_is_never_doubled_or_lost():
    game = position("HD... ..... .....").add("chest", (4, 2), prize=True, spent=True)
    game.equip("H", PRIZE)
    assert "no such item" in host.refuses(game, fix.GiveItem(D, PRIZE))
    host.corrects(game, fix.TakeItem(H, PRIZE))
    host.corrects(game, fix.GiveItem(D, PRIZE))
    assert (game["D"].gear[PRIZE], game.known.piles) == (1, [])


def test_in_town_there_is_no_board_and_no_limit_on_gold():
    won = position("H.... ..... .....", reward=70)
    host.corrects(won, fix.EndGame("heroes"))
    assert (host.verdict(won).title, won["H"].gold) == ("The quest is won", 70)
    game = begin("H", "6,6", party=campaign.carry(won.state))
    assert host.refuses(game, fix.MoveFigure(H, (0, 0))) == "The party is in town."
    assert host.refuses(game, fix.RemoveFigure(H)) == "No Hero falls in town."
    assert "No such figure" in host.refuses(game, fix.AddFigure("warrior", (0, 0)))
    host.corrects(game, fix.GiveGold(H, 1000))
    host.corrects(game, fix.AddFigure("sergeant", (0, 0)))
    assert game["H"].gold > 1000 and game["S"].seat == H


def test_a_quest_ended_as_a_defeat_pays_nothing_but_its_party_lives():
    game = position("H.w.. ..... .....", reward=70)
    assert host.corrects(game, fix.EndGame("master")) == "ends the game: the Heroes lose."
    assert host.verdict(game).title == "The quest is lost"
    assert [
        (m.id, m.gold) for m in campaign.read(CATALOGUE, campaign.carry(game.state)).models
    ] == [(H, 0)]
