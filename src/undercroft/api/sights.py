"""Actions and figures as a program sees them: alike in every game."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from msgspec.structs import replace

from undercroft.core.ruleset import Ruleset
from undercroft.core.scene import Point, Scene, Shape, Token, Viewer
from undercroft.core.table import Seat

ANSWER = "answer"
_PLACES = ("to", "at", "square", "over", "a")
_ACTORS = ("figure", "fighter", "model")
_TARGETS = ("target", "prisoner", "to")
_CHOICES = ("spell", "ability", "item", "weapon", "group", "kind", "counter", "stat")


@dataclass(frozen=True, kw_only=True)
class Figure:
    id: str
    name: str
    at: Point
    health: int
    full_health: int
    friendly: bool
    active: bool


@dataclass(frozen=True)
class Action:
    """Only those that a `Turn` lists can be played."""

    kind: str
    _: KW_ONLY
    figure: str = ""
    target: str = ""
    at: Point | None = None
    choice: str = ""
    _inner: Any = field(default=None, repr=False)


def scene(ruleset: Ruleset, view: Any, seat: Seat) -> Scene:
    """A screen's `friendly` says who carries a torch. Here it says who is on the seat's side."""
    chair = next(each for each in ruleset.chairs if each.seat == seat)

    def judged(token: Token) -> Token:
        is_own = token.side == chair.side if token.side else token.friendly != chair.keeps_secrets
        return replace(token, friendly=is_own)

    shown = ruleset.screen.scene(view, Viewer(seat, ()))
    shapes = (judged(each) if isinstance(each, Token) else each for each in shown.shapes)
    return replace(shown, shapes=tuple(shapes))


def figures(shapes: Iterable[Shape]) -> tuple[Figure, ...]:
    return tuple(
        Figure(
            id=t.id,
            name=t.name or t.title,
            at=t.centre,
            health=t.health[0],
            full_health=t.health[1],
            friendly=t.friendly,
            active=t.active,
        )
        for t in shapes
        if isinstance(t, Token)
    )


def kind_of(action_type: type) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", action_type.__name__).lower()


def action(ruleset: Ruleset, inner: Any) -> Action:
    def word(names: tuple[str, ...]) -> str:
        values = (getattr(inner, name, "") for name in names)
        return next((value for value in values if value and isinstance(value, str)), "")

    return Action(
        kind_of(type(inner)),
        figure=word(_ACTORS),
        target=word(_TARGETS),
        at=_place(ruleset, inner),
        choice=word(_CHOICES),
        _inner=inner,
    )


def answer(word: str) -> Action:
    return Action(ANSWER, choice=word, _inner=word)


def _place(ruleset: Ruleset, inner: Any) -> Point | None:
    for name in _PLACES:
        value = getattr(inner, name, None)
        if isinstance(value, tuple):
            return value[0], value[1]
        if isinstance(value, int) and ruleset.centre and (value or name != "square"):
            return ruleset.centre(value)
    return None
