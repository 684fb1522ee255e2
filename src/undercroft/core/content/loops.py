"""Abilities that would set each other off without end."""

from collections.abc import Iterable
from typing import NamedTuple

from undercroft.core.content.ability import ALWAYS, CHOSEN, Ability
from undercroft.core.content.effects import walk
from undercroft.core.files.problems import BadInput


class _Link(NamedTuple):
    where: str
    runs_out: bool


def expect_none(abilities: Iterable[tuple[str, Ability]]) -> None:
    """A circle of moments is endless unless it has limited uses or a roll, or only wears down."""
    links: dict[str, dict[str, _Link]] = {}
    for where, ability in abilities:
        is_gated = any(each.roll and each.roll_chance < 1 for each in ability.if_)
        if ability.when in (CHOSEN, ALWAYS) or ability.uses or is_gated:
            continue
        restored = {getattr(each, "on", "") for each in walk(ability.effects) if each.restores}
        for effect in walk(ability.effects):
            runs_out = effect.runs_out and getattr(effect, "on", "") not in restored
            for moment in effect.causes:
                onward = links.setdefault(ability.when, {})
                if moment not in onward or not runs_out:
                    onward[moment] = _Link(where, runs_out)
    for start, onward in links.items():
        for moment, link in onward.items():
            if not link.runs_out and (back := _way(links, moment, start)) is not None:
                others = [each for each in dict.fromkeys(back) if each != link.where]
                through = f", through {' and '.join(others)}" if others else ""
                cause = f"this is an endless loop: it sets itself off{through}; give it uses"
                raise BadInput(link.where, cause)


def _way(links: dict[str, dict[str, _Link]], start: str, end: str) -> list[str] | None:
    ways, due = {start: list[str]()}, [start]
    for moment in due:
        for following, link in links.get(moment, {}).items():
            if following not in ways:
                ways[following] = [*ways[moment], link.where]
                due.append(following)
    return ways.get(end)
