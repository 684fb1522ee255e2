"""A game's built-in scenarios."""

from collections.abc import Callable
from importlib.resources.abc import Traversable
from typing import Protocol, TypeVar


class _Linked(Protocol):
    @property
    def next(self) -> str: ...


S = TypeVar("S", bound=_Linked)


def in_order(pack: Traversable, first: str, read: Callable[[str], S]) -> dict[str, S]:
    """By id, in playing order: each names the next."""
    scenarios, name = {}, first
    while name:
        scenarios[name] = read((pack / "scenarios" / f"{name}.toml").read_text(encoding="utf-8"))
        name = scenarios[name].next
    return scenarios
