"""A new quest from a seed. Each stage keeps it sound, so nothing is ever thrown away and redone."""

from undercroft.core.content.generating import Difficulty, Length, Recipe
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.generator import (
    floor,
    furnishing,
    goals,
    locks,
    monsters,
    traps,
    treasure,
)
from undercroft.games.heroquest.generator.builder import Builder
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.games.heroquest.generator.story import Story
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.scenario.schema import Quest


def generate(seed: int, length: Length, difficulty: Difficulty) -> Quest:
    picker = Picker(seed, length, difficulty)
    size, level = tables().lengths[length], tables().difficulties[difficulty]
    story = Story(picker)
    catalogue = Catalogue.of()
    plan = floor.lay(
        catalogue.board, picker, size.rooms, size.short_cut, roomy=story.errand.kind == "flag"
    )
    builder = Builder(catalogue, picker, story, plan, size, level)
    furnishing.furnish(builder)
    goals.set_goal(builder)
    monsters.place(builder, size.threat[difficulty])
    locks.bar_the_lair(builder)
    locks.open_the_way_home(builder)
    treasure.hide(builder)
    traps.lay(builder)
    return builder.quest(Recipe(length, difficulty))
