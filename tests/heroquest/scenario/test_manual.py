"""The manual keeps up with the format."""

import re
from pathlib import Path
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import Source
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest import board
from undercroft.games.heroquest.scenario import checker, reader, schema
from undercroft.games.heroquest.vocabulary import quest_figures, quest_map
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.quest_trigger import OF_CARDS

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = "".join((DOCS / f"{name}.md").read_text("utf-8") for name in ("quests", "triggers"))
MILLER, BOATHOUSE, PACK, BREED, CELLAR, GONG = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


TERRAIN = (DOCS / "terrain.md").read_text("utf-8")
CAMPAIGNS = (DOCS / "campaigns.md").read_text("utf-8")


def test_the_examples_of_campaigns_are_sound():
    examples = re.findall(r"```toml\n(.*?)```", CAMPAIGNS, re.DOTALL)
    assert [checker.check(reader.read(each)) for each in examples] == [[], []]


def test_the_examples_are_sound():
    quests = map(reader.read, (MILLER + BREED, CELLAR, GONG))
    found = {quest.name: checker.check(quest) for quest in quests}
    assert found == {"The Miller's Key": [], "The Cellar": [], "The Sexton's Gong": []}


def test_the_example_of_a_quests_own_board_is_sound():
    assert checker.check(reader.read(BOATHOUSE)) == []


def test_the_example_of_a_board_takes_a_quest():
    text = 'packs = ["fen"]\nboard = "fen:ford"\n' + CELLAR.partition("passages")[0]
    quest = reader.read(text + "doors = [{ a = [1, 2], b = [1, 3] }]")
    quest = replace(quest, sources=(Source((("pack.toml", PACK),)),))
    assert (quest.board.name, checker.check(quest)) == ("The Ford", [])


def test_the_board_is_the_printed_one():
    assert "\n".join(BOARD.rows) in MANUAL


def test_every_key_and_kind_is_described():
    held = (*vars(schema).values(), board.Corridor, board.RoomName)
    tables = {each for each in held if isinstance(each, type(Struct))} - {schema.Ability}
    tables |= {*get_args(quest_figures.FigureEffect), *get_args(quest_map.MapEffect)}
    words = {key for table in tables for key in table.__struct_encode_fields__}
    words -= {"sources", "generated", *OF_CARDS, *Entry.__struct_fields__}
    words |= {*BASE.monsters, *BASE.furniture, *BASE.chaos_spells}
    words |= {*get_args(schema.GoalKind), *BASE.traps, *get_args(schema.When)}
    assert [word for word in sorted(words) if f"`{word}`" not in MANUAL + TERRAIN + CAMPAIGNS] == []


def test_every_verb_is_described_here_or_with_packs():
    both = MANUAL + TERRAIN + (DOCS / "packs-heroquest.md").read_text("utf-8")
    tags = (each.__struct_config__.tag for each in get_args(AnyEffect))
    assert [tag for tag in tags if f"`{tag}`" not in both] == []
