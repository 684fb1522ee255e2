"""Actions and figures as a program sees them: alike in every game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.scene import Point, Scene, Shape, Token, Viewer

ANSWER = "answer"
_PLACES = ("to", "at", "square", "over", "a")
_SQUARES = (*_PLACES, "b")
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
    details: Mapping[str, Any] = field(default_factory=dict, compare=False)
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
            name=str(t.name or t.title),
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
    """Each of its fields is shown once: under a name that all games share, or else as a detail."""
    left = _fields(ruleset, inner)

    def take(names: tuple[str, ...], kind: type) -> Any:
        name = next((name for name in names if isinstance(left.get(name), kind)), "")
        return left.pop(name, None)

    return Action(
        kind_of(type(inner)),
        figure=take(_ACTORS, str) or "",
        target=take(_TARGETS, str) or "",
        at=take(_PLACES, tuple),
        choice=take(_CHOICES, str) or "",
        details=left,
        _inner=inner,
    )


def answer(word: str) -> Action:
    return Action(ANSWER, choice=word, _inner=word)


def _fields(ruleset: Ruleset, inner: Any) -> dict[str, Any]:
    """Those that are set, with each square as a point, and a part's fields beside the others."""
    found, centre = dict[str, Any](), ruleset.centre
    struct: Any = type(inner)
    for name, default in _defaults(struct):
        value = getattr(inner, name)
        if value == default:
            continue
        if isinstance(value, msgspec.Struct):
            found |= _fields(ruleset, value)
        elif centre and name in _SQUARES and isinstance(value, int):
            found[name] = centre(value)
        elif centre and name in ("door", "path") and isinstance(value, tuple):
            found[name] = tuple(map(centre, value))
        else:
            found[name] = value
    return found


@cache
def _defaults(action_type: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    return [(each.name, each.default) for each in msgspec.structs.fields(action_type)]
