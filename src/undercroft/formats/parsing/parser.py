"""Words into meanings, by Lark's Earley parser, within a bounded effort.

A rule's meaning is what the builder of its name makes of its parts. A rule with no builder hands
its parts on to the rule above. Of two ways to read the words, the rules' priorities pick one.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from undercroft.formats.parsing import effort
from undercroft.formats.parsing.lexicon import NUMBER, Word
from undercroft.formats.parsing.pruning import Rules, Shape, Usable

T = TypeVar("T")

MOST_WORDS = 80
MOST_STEPS = 20_000  # of one parse
_PRUNING = 40  # takes as long as so many steps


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


class _Column(dict[Any, None]):
    """Earley's ordered set of items. Each of its steps asks whether one is in it, so it counts."""

    def __init__(self, steps: Iterator[int], items: Iterable[Any] = ()) -> None:
        super().__init__(dict.fromkeys(items))
        self._steps = steps

    def add(self, item: Any) -> None:
        self[item] = None

    def __contains__(self, item: object) -> bool:
        if next(self._steps, None) is None:
            raise _Spent
        return super().__contains__(item)


class _Ahead(dict[Any, list[Any]]):
    """Lark's lexer and its predictions in one, so that it predicts only what the next word allows.

    A token is a word's index, since one word may be several terminals.
    """

    def __init__(self, shape: Shape, usable: Usable, firsts: Mapping[int, frozenset[str]]) -> None:
        self._shape, self._usable, self._firsts, self._next = shape, usable, firsts, shape[0]

    def lex(self, _: object) -> Iterator[int]:
        for index, self._next in enumerate(self._shape):  # noqa: B020
            self.clear()
            yield index

    def __missing__(self, symbol: Any) -> list[Any]:
        rules = self._usable.get(symbol, ())
        self[symbol] = [it for it in rules if not self._next.isdisjoint(self._firsts[id(it)])]
        return self[symbol]


class Parser:
    def __init__(self, grammar: str, starts: Sequence[str], builders: Mapping[str, Builder]):
        from lark import Lark
        from lark.common import ParserConf
        from lark.parsers import earley

        bare = re.sub("//.*", "", grammar)
        declared = " ".join(sorted({*re.findall(r"\b[A-Z][A-Z_]+\b", bare)}))
        lark = Lark(f"%declare {declared}\n{grammar}", start=[*starts], parser=None, lexer="basic")
        rules = lark.rules
        callbacks: Any = {rule: partial(_node, rule) for rule in rules}
        conf = ParserConf(rules, callbacks, [*starts])
        self._earley: Any = earley.Parser(lark.lexer_conf, conf, bool)
        self.rules, self._builders = rules, builders
        if not all(rule.expansion for rule in rules):
            raise ValueError("a rule may not match nothing")
        first = {it: frozenset(t.name for t in own) for it, own in self._earley.FIRST.items()}
        self._firsts = {id(rule): first[rule.expansion[0]] for rule in rules}
        self._tree = lru_cache(maxsize=8192)(self._grow)  # many sentences have one shape
        self._starts = {start: Rules(rules, start) for start in starts}

    def parse(self, words: Sequence[Word], start: str) -> list[Any] | None:
        """What the start rule's parts mean, if it takes in every word."""
        terminals = self._starts[start].terminals
        if not 0 < len(words) <= MOST_WORDS or any(terminals.isdisjoint(it.senses) for it in words):
            return None
        tree = self._tree(tuple(terminals.intersection(each.senses) for each in words), start)
        try:
            return self._built(tree, words, 0)[0] if tree else None
        except Unclear:
            return None

    def _grow(self, shape: Shape, start: str) -> "_Node | None":
        from lark.exceptions import UnexpectedInput

        effort.spend(_PRUNING)
        if not (usable := self._starts[start].usable(shape)):
            return None
        earley = copy(self._earley)
        earley.predictions = _Ahead(shape, usable, self._firsts)
        steps = iter(range(MOST_STEPS))
        earley.Set = partial(_Column, steps)
        earley.term_matcher = lambda terminal, index: terminal.name in shape[index]
        try:
            tree: _Node = earley.parse(earley.predictions, start)
        except (UnexpectedInput, _Spent):
            return None
        finally:
            effort.spend(next(steps, MOST_STEPS))
        return tree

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
