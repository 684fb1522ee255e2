"""The rules that some words could complete. Earley's cost is in trying all the others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

Shape = tuple[frozenset[str], ...]  # the terminals that each word may be
Usable = dict[Any, list[Any]]  # Lark's rules, by the symbol that they make


class Rules:
    """Those under one start. A set of them is an integer, with a bit for each."""

    def __init__(self, rules: Sequence[Any], start: str) -> None:
        by_name = defaultdict(list)
        for rule in rules:
            by_name[rule.origin.name].append(rule)
        self._start, self._rules = start, list[Any]()
        self._making: dict[str, int] = defaultdict(int)
        self._with_terminal: dict[str, int] = defaultdict(int)
        self._with_rule: dict[str, int] = defaultdict(int)
        for name in (reached := [start]):
            for rule in by_name.pop(name, ()):
                bit = 1 << len(self._rules)
                self._rules.append(rule)
                self._making[name] |= bit
                for each in rule.expansion:
                    (self._with_terminal if each.is_term else self._with_rule)[each.name] |= bit
                    reached += [each.name] * (each.name in by_name)
        self.terminals = frozenset(self._with_terminal)
        self._given = lru_cache(maxsize=2048)(self._prune)

    def usable(self, shape: Shape) -> Usable:
        """None, if they leave a word untaken."""
        usable, taken = self._given(frozenset().union(*shape))
        return {} if any(map(taken.isdisjoint, shape)) else usable

    def _prune(self, present: frozenset[str]) -> tuple[Usable, set[str]]:
        """With the terminals that they take."""
        alive = (1 << len(self._rules)) - 1
        for terminal in self.terminals - present:
            alive &= ~self._with_terminal[terminal]
        wanted = [name for name, rules in self._making.items() if rules & alive]
        lacking = 0
        for name in self._making.keys() - wanted:
            lacking |= self._with_rule.get(name, 0)
        alive, complete = alive & ~lacking, 0
        while True:
            lacking = 0
            for name in (wanted := [it for it in wanted if not self._making[it] & complete]):
                lacking |= self._with_rule.get(name, 0)
            if complete == (complete := alive & ~lacking):
                break
        usable: Usable = {}
        taken, seen = set[str](), {self._start}
        for name in (reached := [self._start]):
            for rule in self._among(self._making[name] & complete):
                usable.setdefault(rule.origin, []).append(rule)
                for each in rule.expansion:
                    if each.is_term:
                        taken.add(each.name)
                    elif each.name not in seen:
                        seen.add(each.name)
                        reached.append(each.name)
        return usable, taken

    def _among(self, rules: int) -> Iterator[Any]:
        while rules:
            lowest = rules & -rules
            yield self._rules[lowest.bit_length() - 1]
            rules ^= lowest
