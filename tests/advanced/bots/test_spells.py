"""The bots weigh spells and powers by their verbs, and so use any that is worth using."""

import pytest

from tests.advanced.base import SPELLS
from tests.advanced.position import GAME, position
from undercroft.core.engine.dice import Luck
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.rules import wounds

CROWD = "W....... ........ .....www .....www"
FRONT = "WHccc ..LL. ....."
CORNERED = "WL.c. L.c.. ....H"
ROOM = "..... ..WH. ..DE. ..... ....."


def dead_friend():
    game = position("W.D.H ..... .....")
    wounds.die(game.known, game.last, game["D"], "slain", "AHQ-KO-1")
    return game


# Where each is the right thing to do.
OCCASIONS = {
    "dragon-armour": lambda: position(FRONT),
    "open-window": lambda: position("..HD.+ ..E.W| .....|", fate=2),
    "flames-of-death": lambda: position(CROWD),
    "flames-of-the-phoenix": lambda: position("WH..w ..... .....").hurt("H", 1),
    "bright-key": lambda: position(ROOM, fate=2).exit((0, 2), "west", "/"),
    "flaming-hand": lambda: position(CORNERED),
    "flight": lambda: position("W.H.L ...cc ....c"),
    "swift-wind": lambda: position("WHD.......LL ..........LL"),
    "power-of-the-phoenix": dead_friend,
    "still-air": lambda: position("WH.ccc ...ccc ...LL."),
    "inferno-of-doom": lambda: position(CROWD),
    "courage": lambda: position("WHzzz ..zzz ..zzz"),
    "choke": lambda: position("W...L ..... H...."),
    "fireball": lambda: position(CROWD),
    "flaming-skull": lambda: position(CORNERED),
    "lightning-bolt": lambda: position("W...v ..... H...."),
}


def with_only(game, spell):
    """The Wizard has its wand, and no other magic."""
    wizard = game["W"]
    wizard.gear = {"dagger": 1, f"wand-of-{spell}": 1}
    wizard.changed()
    game.known.active = wizard.id
    return game


def first_deed(game, bot=None):
    """That is not a move, or a change of whose go it is."""
    while True:
        seat = GAME.to_act(game.state)[0]
        action, _ = (bot or HeroBot()).choose(game.view(), seat, game.actions(), Luck(0))
        assert not game.refusal(action)
        if not isinstance(action, do.Move | do.Activate):
            return action
        game.do(action)


@pytest.mark.parametrize("spell", SPELLS)
def test_the_heroes_cast_each_spell_when_it_would_tell(spell):
    game = with_only(OCCASIONS[spell](), spell)
    if spell == "bright-key":
        dungeon = game.known.dungeon
        dungeon.connect(
            game.door((0, 2)), game.lay("passage", (-5, 2), 5, 2).known.dungeon.tiles[-1]
        )
    cast = first_deed(game)
    assert isinstance(cast, do.Cast) and cast.spell == spell


@pytest.mark.parametrize("spell", SPELLS)
def test_the_heroes_waste_no_spell_on_one_goblin(spell):
    game = with_only(position("WH..g ..... ....."), spell)
    assert not isinstance(first_deed(game), do.Cast)


def test_courage_is_cast_only_against_the_fearsome():
    game = with_only(position("WHwww ..www ..www"), "courage")
    assert not isinstance(first_deed(game), do.Cast)


def with_power(drawing, **power):
    raider = {"name": "Raider", "ws": 6, "bs": 5, "s": 5, "t": 7, "sp": 10, "br": 6, "int": 6}
    raider |= {"w": 3, "dice": 2, "abilities": {"power": power}}
    return position(drawing, master=True, monsters={"warrior": raider}).end()


@pytest.mark.parametrize(
    ("drawing", "target", "effect"),
    [
        ("H....w", "model", {"do": "damage", "dice": 6}),
        ("HD...w", "template", {"do": "wound", "wounds": 2}),
        ("H....w", "model", {"do": "sleep", "id": "asleep"}),
        ("Hw", "neighbour", {"do": "poison"}),
        ("HD...w", "section", {"do": "grant", "trait": "cannot-act", "turns": "next-move"}),
        ("Hw", "self", {"do": "modify", "stat": "damage", "by": 6}),
        ("H..wLL", "allies", {"do": "modify", "stat": "ws", "by": 3}),
        ("H....w", "self", {"do": "summon"}),
    ],
)
def test_the_master_uses_a_monsters_power(drawing, target, effect):
    game = with_power(drawing, target=target, effects=[effect])
    cast = first_deed(game, MasterBot())
    assert isinstance(cast, do.Cast) and cast.spell == "warrior/power"


@pytest.mark.parametrize(
    ("target", "effect"),
    [
        ("self", {"do": "heal"}),
        ("model", {"do": "modify", "stat": "t", "by": 3}),
        ("self", {"do": "damage", "dice": 9}),
    ],
)
def test_the_master_strikes_when_a_power_would_do_no_good(target, effect):
    game = with_power("H..w", target=target, effects=[effect])
    assert isinstance(first_deed(game, MasterBot()), do.Attack)
