"""Both sides' bots use powers that lay, lift and shift terrain."""

import pytest

from tests.heroquest import skilled
from tests.heroquest.floor.laying import HURTS, laid
from tests.heroquest.floor.test_bots import CLEAR, choice, in_a_corridor, told
from tests.heroquest.floor.test_checks import CHASM
from tests.heroquest.position import position
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.state import MASTER

pytestmark = pytest.mark.rule("HQ-X-18")

FIRE = {"abilities": [HURTS | {"when": "turn-end"}]}
ROLLS = {"abilities": [HURTS]}
SHIFT = {"do": "shift", "kind": "stuff", "facing": "west", "by": 3}
LAY, LIFT = {"do": "lay", "kind": "stuff", "at": [(0, 0)]}, {"do": "lift", "kind": "stuff"}


@pytest.mark.parametrize(
    ("drawing", "under", "kind", "effect", "is_used"),
    [
        ("B.......X#", "....~", FIRE, LAY, True),
        ("B.......X#", "~", FIRE, LAY, False),  # it is there already
        ("B.......X#", "....~", FIRE, LAY | {"at": [(8, 0)]}, False),
        ("B.......X#", "........~", FIRE, LIFT, True),
        ("B.......X#", "~", FIRE, LIFT, False),
        ("B.......X#", "...~", ROLLS, SHIFT, True),
        ("B.......X#", ".....~", ROLLS, SHIFT | {"facing": "east"}, False),
    ],
)
def test_a_monster_changes_the_floor_only_to_its_gain(drawing, under, kind, effect, is_used):
    beast = {"kind": "orc", "body": 9, "move": 1, "abilities": [{"effects": [effect]}]}
    game = laid(drawing, under, kind, X=beast).turn(MASTER)
    assert isinstance(choice(game), do.Cast) == is_used


def test_a_hero_lays_what_harms_only_his_foes():
    fire = '[terrain.fire]\nname = "Fire"\naffects = "monsters"\n[terrain.fire.abilities.burns]\n'
    fire += 'effects = [{ do = "damage", amount = 1 }]\n'
    power = skilled.skill('cost = "free"\neffects = [{ do = "lay", kind = "fire" }]')
    game = position("B.o#", goals=CLEAR, **skilled.pack(power + fire))
    assert choice(game) == do.Cast(skilled.SKILL)


def test_a_hero_lifts_what_bars_the_way():
    power = skilled.skill('uses = 1\neffects = [{ do = "lift", at = [[5, 0]] }]', "wizard")
    assert told(in_a_corridor(CHASM, **skilled.pack(power)), ev.TerrainChanged)
