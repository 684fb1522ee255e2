"""What a story asks of the heroes, and what it promises them."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from undercroft.formats.notes import foes
from undercroft.formats.notes.naming import is_, is_capital, may_call, stems
from undercroft.formats.notes.wording import Sentence
from undercroft.formats.parsing.lexicon import Word

_LINKS = ("COMMA", "AND", "THEN", "BUT", "OR")
_ENDS: tuple[str, ...] = (
    "WHO",
    "IF",
    "BEFORE",
    "AFTER",
    "UNTIL",
    "FROM",
    "IN",
    "AT",
    "FOR",
    "TO",
    "WITH",
    "BY",
    "ON",
)
_ENDS += ("WHILE", "WHERE", "AS", "BE", "HAVE", "UNDER", "THROUGH", "TASK")
_PRONOUNS = ("HE", "IT")
_MOST_GOLD = 100_000


class Order(NamedTuple):
    task: str  # a value of TASK in the word lists
    object: tuple[Word, ...]
    words: frozenset[str]  # of its object, and of what stands in apposition to that
    phrase: str = ""  # as the story has it
    is_sure: bool = True  # else it is one of several ways, or hangs on a condition

    @property
    def is_to_leave(self) -> bool:
        is_seeking = self.task in ("find", "reach")
        return self.task == "escape" or (is_seeking and self.has("EXIT", "STAIRS", "OUTSIDE"))

    def has(self, *terminals: str) -> bool:
        return any(is_(each, *terminals) for each in self.object)


class Reward(NamedTuple):
    gold: int
    is_each: bool


def read(story: Sequence[Sentence]) -> list[Order]:
    orders: list[Order] = []
    named: tuple[Word, ...] = ()  # the last name, for a pronoun to point to
    for sentence in story:
        words, own, name = foes.words_of(sentence), list(_orders(sentence)), _name(sentence)
        for order in own:
            if _points_back(order):
                is_subject = any(each in words[:2] for each in name[:1])
                before = name if is_subject else named
                before = orders[-1].object if order is not own[0] and orders[-1].object else before
                order = _about(order, before)
            orders.append(order)
        called = (_object(words[n + 1 :]) for n, it in enumerate(words) if is_(it, "NAMED"))
        if orders and not own and not orders[-1].has("NAME") and (alias := next(called, ())):
            orders[-1] = _about(orders[-1], alias)
        named = name or named
    return orders


def _points_back(order: Order) -> bool:
    if order.object:
        return len(order.object) == 1 and order.has(*_PRONOUNS)
    return order.task in ("slay", "rescue", "stop")


def _about(order: Order, thing: tuple[Word, ...]) -> Order:
    phrase = " ".join((*order.phrase.split()[:1], *(each.text for each in thing)))
    return order._replace(object=thing, words=_stems(thing), phrase=phrase)


def reward(story: Sequence[Sentence]) -> Reward | None:
    """If just one is promised, and that for the whole quest."""
    found = set()
    for sentence in story:
        words = foes.words_of(sentence)
        sums = [a for a, b in pairwise(words) if "NUMBER" in a.senses and is_(b, "COINS")]
        if not sums or not sentence.has("REWARD"):
            continue
        each = [b for a, b in pairwise((*words, words[-1])) if is_(a, "EACH", "EVERYONE")]
        is_piecework = any(
            is_(it, "KIND", "MONSTER", "OTHER", "FRIEND") and is_(a, "FOR")
            for a, it in zip(words, words[2:], strict=False)
            if each
        )
        if len(sums) > 1 or is_piecework or sentence.has("NOT", "MORE_OR_LESS", "TALE"):
            return None
        found.add(Reward(int(sums[0].senses["NUMBER"]), bool(each) and not _is_shared(sentence)))
    return found.pop() if len(found) == 1 and 0 < max(found).gold <= _MOST_GOLD else None


def _is_shared(sentence: Sentence) -> bool:
    return sentence.has("SHARED")


def _stems(words: Sequence[Word]) -> frozenset[str]:
    return stems(" ".join(each.text for each in words if not is_(each, "OF", *_LINKS, *_PRONOUNS)))


def _name(sentence: Sentence) -> tuple[Word, ...]:
    """That a pronoun could point to: a way out, or else its first name."""
    words = foes.words_of(sentence)
    if ways := [each for each in words if is_(each, "EXIT")]:
        return (ways[0],)
    is_opener = len(words) > 2 and is_(words[1], "BE", "COMMA", "UNDER") and "the" in words[2].after
    is_opener |= len(words) > 1 and is_(words[1], "UNDER", "FOLLOWS")
    rest = dropwhile(lambda each: not _is_a_name(each), words[is_opener:])
    found = list(takewhile(lambda each: _is_a_name(each) or is_(each, "OF"), rest))
    return tuple(found[:-1] if found and is_(found[-1], "OF") else found)


def _is_a_name(word: Word) -> bool:
    return is_capital(word) and (may_call(word) or is_(word, "WARE"))


def _orders(sentence: Sentence) -> Iterator[Order]:
    words = foes.words_of(sentence)
    cuts = [
        n for n, each in enumerate(words) if is_(each, *_LINKS) and not each.after & {"own", "the"}
    ]
    is_bidden = False  # the clause before was an order, or led up to one
    was_passive = False
    for start, end in pairwise((-1, *cuts, len(words))):
        clause, is_first = words[start + 1 : end], True
        has_or = (start >= 0 and is_(words[start], "OR")) or _offers_another(words[end:])
        is_sure = not has_or and not _hangs(words[: start + 1], clause)
        for n, word in enumerate(clause):
            before = clause[:n]
            if (
                (doom := word.senses.get("DOOM"))
                and sentence.has("REWARD")
                and any(is_(it, "FOR", "ON") for it in before)
            ):
                owner = before[max(k for k, it in enumerate(before) if is_(it, "FOR", "ON")) + 1 :]
                thing = owner or _object(clause[n + 2 :])
                if thing:
                    yield Order(doom, tuple(thing), _stems(thing))
                continue
            if not (task := word.senses.get("TASK")) or word.is_guess:
                continue
            is_passive = bool(before) and is_(before[-1], "BE") and _is_due(before[-1], before[:-1])
            is_passive |= was_passive and not before
            if any(is_(each, "NOT", "CANNOT", "NO", "TALE", "DOUBTING") for each in before[-3:]):
                continue
            if any(is_(each, "DOUBTING") and not each.is_guess for each in words[: start + 1 + n]):
                continue
            is_chained = is_bidden and (not before or (is_(before[-1], "TO") and not is_first))
            is_command = (
                not before
                and not word.ending
                and _opens(words[: start + 1])
                and not word.after & {"the", "a", "this", "own"}
            )
            is_due = not word.ending and _is_due(word, words[: start + 1 + n])
            is_now = word.ending and not word.ending.endswith("d")
            is_due |= bool(before and is_now) and _is_a_condition_of_success(before[-1], sentence)
            if not (is_passive or is_chained or is_command or is_due):
                continue
            thing = _object(clause[n + 1 :])
            beyond = clause[n + 1 + len(thing) :]
            if is_(word, "CUE_SEARCH") and beyond and is_(beyond[0], "FOR"):
                thing = _object(beyond)
            if task == "learn":
                task, thing = "find", tuple(filter(is_capital, clause[n + 1 :]))
            if task == "reach" and before and is_(before[-1], "TO") and not sentence.has("BIDDING"):
                continue  # it is why they must do something else
            if task == "clear" and (
                foe := tuple(dropwhile(lambda it: not is_(it, "OF"), thing))[1:]
            ):
                task, thing = (
                    ("slay", foe) if is_capital(foe[-1]) and not foe[-1].ending else (task, thing)
                )
            is_fated = (
                not thing and task == "slay" and "must" in word.after and is_(word, "DICE", "OTHER")
            )
            if is_passive or is_fated or (not thing and is_chained and word.ending):
                thing = _subject(words[: start + 1 + n])
            is_last = (
                len(thing) == len(clause[n + 1 :])
                and words[end : end + 1]
                and is_(words[end], "COMMA")
            )
            alias = takewhile(may_call, words[end + 1 :]) if is_last else ()
            if words[start + 2 + n + len(thing) :][:1] and is_(
                words[start + 2 + n + len(thing)], "NAMED"
            ):
                alias = takewhile(may_call, words[start + 3 + n + len(thing) :])
            thing = (*thing, *alias)
            phrase = foes.plain(sentence)[word.span[0] : max(it.span[1] for it in (word, *thing))]
            yield Order(task, thing, _stems(thing), phrase, is_sure)
            is_bidden, is_first, was_passive = True, False, is_passive
        is_bidden |= any(
            "must" in each.after or is_(each, "BIDDING") for each in clause
        ) and not sentence.has("TALE")


def _is_a_condition_of_success(before: Word, sentence: Sentence) -> bool:
    """Before a task: "whoever" with a reward, or "only by"."""
    is_paid = is_(before, "ANYONE", "WHO") and sentence.has("REWARD")
    return is_paid or (is_(before, "BY") and is_(foes.words_of(sentence)[0], "ONLY"))


def _is_due(word: Word, before: Sequence[Word]) -> bool:
    """Whether the heroes must do it, are to do it, or are asked to."""
    lead = list(
        takewhile(
            lambda it: (
                is_(it, "FIRST", "THEN", "ALL") or ("OTHER" in it.senses and it.text.endswith("ly"))
            ),
            reversed(before),
        )
    )
    if any("must" in each.after for each in (word, *lead)):
        return True
    before = before[: len(before) - len(lead)]
    if not before:
        return False
    if is_(before[-1], "BIDDING"):
        return True
    if is_(before[-1], "YOU") and any(
        is_(each, "BIDDING", "UNTIL", "ONLY", "AS") for each in before[-4:]
    ):
        return True
    is_led = any(is_(each, "BIDDING") or "must" in each.after for each in before)
    return is_(before[-1], "TO") and (is_led or (len(before) > 1 and is_(before[-2], "BE")))


def _opens(before: Sequence[Word]) -> bool:
    """Whether a command may follow these words."""
    if before and before[-1].text == ":":
        return True
    if not before or is_(
        before[0], "IF", "AFTER", "FROM", "THEN", "BUT", "FIRST", "HEROES", "ON", "IN"
    ):
        return True
    is_verb = not before[0].after and not is_(
        before[0], "HE", "IT", "YOU", "THERE", "ALL", "NUMBER", "EACH", "NO"
    )
    return (
        is_verb
        and not any(is_(each, "BE", "HAVE", "TALE") or "will" in each.after for each in before)
        and len(before) < 12
        and not before[0].ending
        and not (before[1:] and before[1].ending)
    )


def _offers_another(rest: Sequence[Word]) -> bool:
    return len(rest) > 1 and is_(rest[0], "OR") and is_(rest[1], "TASK")


def _hangs(before: Sequence[Word], clause: Sequence[Word]) -> bool:
    """On what may not be so: "if he is alive"."""
    conditions = (n for n, each in enumerate(before) if n and is_(each, "IF"))
    return any(
        is_(before[n - 1], *_LINKS) and not any(is_(it, "YOU") for it in before[n:])
        for n in conditions
    )


def _object(words: Sequence[Word]) -> tuple[Word, ...]:
    start = 1 if words and is_(words[0], "FROM", "TO", "THROUGH", "FOR") else 0
    return tuple(
        takewhile(
            lambda each: (
                not is_(each, *_ENDS, "NAMED", "YOU", "HERE") or is_(each, "EXIT", "STAIRS")
            ),
            words[start:],
        )
    )


def _subject(words: Sequence[Word]) -> tuple[Word, ...]:
    """Of the verb that follows them: the words just before it, or else those that open them."""
    cut = max((n for n, each in enumerate(words) if is_(each, "BE")), default=len(words))
    near = takewhile(
        lambda it: may_call(it) or is_(it, "WARE", "OF", *_PRONOUNS), words[:cut][::-1]
    )
    start = next((n for n, each in enumerate(words) if not is_(each, *_LINKS)), 0)
    opening = takewhile(lambda each: not is_(each, *_ENDS, *_LINKS), words[start:])
    return tuple(near)[::-1] or tuple(opening)
