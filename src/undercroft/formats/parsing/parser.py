"""Words into meanings, by Lark's Earley parser, within a bounded effort.

A rule's meaning is what the builder of its name makes of its parts. A rule with no builder hands
its parts on to the rule above. Of two ways to read the words, the rules' priorities pick one.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from undercroft.formats.parsing.lexicon import NUMBER, Word

T = TypeVar("T")

MOST_WORDS = 80
MOST_TRIES = 12_000  # of a terminal against a word, in one parse


class Unclear(Exception):
    """The words fit the grammar, but mean nothing for certain."""


class Leaf(NamedTuple):
    terminal: str
    word: Word

    @property
    def value(self) -> str:
        return self.word.senses[self.terminal]


@dataclass(frozen=True)
class Parts:
    """What a rule matched, in order: its own words, and what the rules within it made."""

    items: list[Any]
    words: Sequence[Word]  # all that it spans

    def all(self, kind: type[T]) -> list[T]:
        return [each for each in self.items if isinstance(each, kind)]

    def one(self, kind: type[T]) -> T | None:
        return next(iter(self.all(kind)), None)

    def the(self, kind: type[T]) -> T:
        """The only one."""
        found = self.all(kind)
        if len(found) != 1:
            raise Unclear
        return found[0]

    def leaves(self, *terminals: str) -> list[Leaf]:
        return [each for each in self.all(Leaf) if each.terminal in terminals]

    def has(self, *terminals: str) -> bool:
        return bool(self.leaves(*terminals))

    def values(self, *terminals: str) -> list[str]:
        return [each.value for each in self.leaves(*terminals)]

    def value(self, *terminals: str) -> str:
        return next(iter(self.values(*terminals)), "")

    def number(self, default: int = 1) -> int:
        return int(self.value(NUMBER) or default)

    @property
    def text(self) -> str:
        """Without the silent words."""
        return " ".join(each.text for each in self.words)

    @property
    def written(self) -> str:
        return "".join(it.gap * bool(n) + it.text for n, it in enumerate(self.words))


Builder = Callable[[Parts], Any]  # a list is several parts, and None is none


class _Spent(Exception):
    pass


class _Indices:
    """Lark's lexer: a token is a word's index, since one word may be several terminals."""

    def __init__(self, count: int) -> None:
        self._count = count

    def lex(self, _: object) -> Iterator[int]:
        return iter(range(self._count))


class Parser:
    def __init__(self, grammar: str, starts: Sequence[str], builders: Mapping[str, Builder]):
        from lark import Lark
        from lark.common import ParserConf
        from lark.parsers import earley

        bare = re.sub("//.*", "", grammar)
        declared = " ".join(sorted({*re.findall(r"\b[A-Z][A-Z_]+\b", bare)}))
        lark = Lark(f"%declare {declared}\n{grammar}", start=[*starts], parser=None, lexer="basic")
        _, rules, _ = lark.grammar.compile([*starts], set())
        callbacks: Any = {rule: partial(_node, rule) for rule in rules}
        conf = ParserConf(rules, callbacks, [*starts])
        self._earley: Any = earley.Parser(lark.lexer_conf, conf, bool)
        self._builders = builders
        self._rules = [
            (
                rule,
                rule.origin.name,
                frozenset(each.name for each in rule.expansion if each.is_term),
                frozenset(each.name for each in rule.expansion if not each.is_term),
            )
            for rule in rules
        ]

    def parse(self, words: Sequence[Word], start: str) -> list[Any] | None:
        """What the start rule's parts mean, if it takes in every word."""
        from lark.exceptions import UnexpectedInput

        if not 0 < len(words) <= MOST_WORDS or not (usable := self._usable(words, start)):
            return None
        tries = 0

        def matches(terminal: Any, index: int) -> bool:
            nonlocal tries
            if (tries := tries + 1) > MOST_TRIES:
                raise _Spent
            return terminal.name in words[index].senses

        earley = copy(self._earley)
        earley.predictions, earley.term_matcher = usable, matches
        try:
            return self._built(earley.parse(_Indices(len(words)), start), words, 0)[0]
        except (UnexpectedInput, Unclear, _Spent):
            return None

    def _usable(self, words: Sequence[Word], start: str) -> dict[Any, list[Any]]:
        """The rules that these words could complete. Earley's cost is in trying all the others."""
        present = {terminal for word in words for terminal in word.senses}
        waiting = [each for each in self._rules if each[2] <= present]
        complete: dict[str, list[Any]] = {}
        while ready := [each for each in waiting if each[3] <= complete.keys()]:
            waiting = [each for each in waiting if not each[3] <= complete.keys()]
            for each in ready:
                complete.setdefault(each[1], []).append(each)
        usable: dict[Any, list[Any]] = defaultdict(list)
        reached, seen, taken = [start], {start}, set[str]()
        for name in reached:
            for rule, _, terminals, others in complete.get(name, ()):
                usable[rule.origin].append(rule)
                taken |= terminals
                reached += sorted(others - seen)
                seen |= others
        return {} if any(taken.isdisjoint(word.senses) for word in words) else usable

    def _built(self, node: "_Node", words: Sequence[Word], start: int) -> tuple[list[Any], int]:
        """With the index of the word that follows it."""
        items: list[Any] = []
        end = start
        for symbol, child in zip(node.rule.expansion, node.children, strict=True):
            if symbol.is_term:
                items.append(Leaf(symbol.name, words[end]))
                end += 1
            else:
                more, end = self._built(child, words, end)
                items += more
        if builder := self._builders.get(node.rule.alias or node.rule.origin.name):
            made = builder(Parts(items, words[start:end]))
            items = made if isinstance(made, list) else [] if made is None else [made]
        return items, end


@dataclass(frozen=True, eq=False)
class _Node:
    rule: Any
    children: list[Any]


def _node(rule: Any, children: list[Any]) -> _Node:
    return _Node(rule, children)
