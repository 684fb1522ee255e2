"""A new quest from a seed.

With the base pack on the printed board, each stage keeps it sound, so nothing is thrown away. Other
boards and packs promise less, so such a quest is checked, and made afresh if it has a problem.
"""

from contextlib import suppress

from msgspec.structs import replace

from undercroft.core.content.generating import Difficulty, Length, Recipe
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import say
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.generator import (
    boards,
    floor,
    furnishing,
    goals,
    locks,
    monsters,
    terrain,
    traps,
    treasure,
)
from undercroft.games.heroquest.generator.builder import Builder
from undercroft.games.heroquest.generator.picker import NoChoice, Picker
from undercroft.games.heroquest.generator.stock import Stock, stock_of
from undercroft.games.heroquest.generator.story import Story
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.scenario import checker
from undercroft.games.heroquest.scenario.schema import Quest

_TRIES_ON_PACKS_BOARDS, _TRIES = 6, 30


def generate(
    seed: int,
    length: Length,
    difficulty: Difficulty,
    packs: tuple[Source, ...] = (),
    new_board: bool = False,
) -> Quest:
    stock, recipe = stock_of(Catalogue.of(packs)), Recipe(length, difficulty, new_board)
    if not packs and not new_board:
        return _made(Picker(seed, length, difficulty), stock, stock.catalogue.board, recipe)
    fault = ""
    for attempt in range(_TRIES):
        picker, board = Picker(seed, length, difficulty, attempt), stock.catalogue.board
        if new_board:
            board = boards.draw(picker, tables().lengths[length].board)
        elif stock.boards and attempt < _TRIES_ON_PACKS_BOARDS:
            board = picker.pick(stock.boards)
        with suppress(NoChoice):
            quest = _made(picker, stock, board, recipe)
            quest = replace(quest, packs=tuple(each.head.id for each in packs), sources=packs)
            if not (problems := checker.check(quest)):
                return quest
            fault = problems[0].message
    cause = say("No sound quest could be made with these packs. {Fault}", fault=fault)
    raise BadInput("packs", cause)


def _made(picker: Picker, stock: Stock, board: Board, recipe: Recipe) -> Quest:
    size, level = tables().lengths[recipe.length], tables().difficulties[recipe.difficulty]
    story = Story(picker, stock.faction(picker))
    plan = floor.lay(board, picker, size.rooms, size.short_cut, roomy=story.errand.kind == "flag")
    builder = Builder(stock, picker, story, plan, size, level)
    furnishing.furnish(builder)
    goals.set_goal(builder)
    monsters.place(builder, size.threat[recipe.difficulty])
    locks.bar_the_lair(builder)
    locks.open_the_way_home(builder)
    treasure.hide(builder)
    terrain.lay(builder)
    traps.lay(builder)
    return builder.quest(recipe)
