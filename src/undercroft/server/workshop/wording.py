"""Words for a form that are worked out from the types, or are the same in every game."""

import re
from functools import cache
from inspect import get_annotations
from typing import Any

from msgspec import inspect as types

from undercroft.core.content.conditions import Condition
from undercroft.core.files import reading
from undercroft.core.screen.message import Text
from undercroft.server.editor.typed import (
    item_of,
    marks,
    table_of,
)
from undercroft.server.workshop.drafts import with_article

ADDERS = {
    "abilities": "Add an ability",
    "effects": "Add an effect",
    "if": "Add a condition",
    "then": "Add an effect",
    "else": "Add an effect",
}
OF_LOGIC = ("if", "choose", "ask", "set", "count")
VERBS = {
    "if": "Do one thing or another",
    "choose": "Let the player choose",
    "set": "Set a flag",
    "count": "Add to a flag",
    "modify": "Change a number",
    "grant": "Grant a trait",
    "status": "Give a status",
    "cure": "End a status",
}


@cache
def said_of(kind: type, name: str) -> dict[str, Any]:
    """A key that a game only restates has the words that it was first given."""
    for each in (cls for cls in kind.__mro__ if name in get_annotations(cls)):
        table = table_of(reading.shape_of(each))
        assert table
        said = marks(next(field.type for field in table.fields if field.name == name))
        if said.keys() & {"title", "description"}:
            return said
    return {}


def adder(kind: types.Type) -> str:
    item = item_of(kind)
    table = table_of(item) if item else None
    if not table or issubclass(table.cls, Condition):
        return ADDERS["if"] if table else "Add"
    return f"Add {with_article(noun(table.cls.__name__))}"


def noun(type_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type_name).lower()


def as_a_choice(text: Text) -> str:
    """A card's phrase without its blanks: "When it dies: {then}" is "When it dies"."""
    words = re.sub(r"\{\w+\}", "", getattr(text, "id", None) or str(text)).strip(" :,.")
    return words[:1].upper() + words[1:]
