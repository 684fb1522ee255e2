"""The manual keeps up with the format."""

import re
from pathlib import Path
from typing import get_args

from msgspec import Struct

from undercroft.games.heroquest.board import PLAN
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, MONSTERS, PIECES
from undercroft.games.heroquest.scenario import checker, reader, schema

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = "".join((DOCS / f"{name}.md").read_text("utf-8") for name in ("quests", "triggers"))


def test_the_example_is_sound():
    quest = reader.read(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert (quest.name, checker.check(quest)) == ("The Miller's Key", [])


def test_the_examples_of_boards_and_triggers_are_sound():
    quests = map(reader.read, re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1:])
    found = {quest.name: checker.check(quest) for quest in quests}
    assert found == {"The Cellar": [], "The Sexton's Gong": []}


def test_the_board_is_the_printed_one():
    assert "\n".join(PLAN) in MANUAL


def test_every_key_and_kind_is_described():
    tables = [each for each in vars(schema).values() if isinstance(each, type(Struct))]
    words = [key for table in tables for key in table.__struct_encode_fields__]
    words += [*MONSTERS, *PIECES, *CHAOS_SPELLS]
    words += [*get_args(schema.GoalKind), *get_args(schema.TrapKind), *get_args(schema.When)]
    assert {word for word in words if f"`{word}`" not in MANUAL} == {"sources"}  # never in a file
