"""A new quest from a seed. Each stage keeps it sound, so nothing is ever thrown away and redone."""

from undercroft.core.content.generating import Difficulty, Length
from undercroft.games.heroquest.generator import (
    devices,
    errands,
    floor,
    furnishing,
    garrison,
    riches,
    traps,
)
from undercroft.games.heroquest.generator.draft import Draft
from undercroft.games.heroquest.generator.lore import lore
from undercroft.games.heroquest.generator.lot import Lot
from undercroft.games.heroquest.generator.tale import Tale
from undercroft.games.heroquest.scenario.schema import Quest


def generate(seed: int, length: Length, difficulty: Difficulty) -> Quest:
    lot = Lot(seed, length, difficulty)
    size, level = lore().lengths[length], lore().difficulties[difficulty]
    tale = Tale(lot)
    plan = floor.lay(lot, size.rooms, size.short_cut, roomy=tale.errand.kind == "flag")
    draft = Draft(lot, tale, plan, size, level)
    furnishing.furnish(draft)
    errands.set_goal(draft)
    garrison.man(draft, size.threat[difficulty])
    devices.bar_the_lair(draft)
    devices.open_the_way_home(draft)
    riches.hide(draft)
    traps.lay(draft)
    return draft.quest(f"{difficulty.capitalize()}, {length}")
