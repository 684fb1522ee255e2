"""A trigger's effects laid out line by line, to be played by hand. They may be half-made."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from undercroft.core.content.effects import Effect
from undercroft.core.screen.message import Text, say, say_count, sentences, written
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.state import Armed
from undercroft.games.heroquest.vocabulary.ability import Ask, Choose, If
from undercroft.games.heroquest.vocabulary.quest_story import IF_NO, IF_YES, question
from undercroft.games.heroquest.vocabulary.quest_trigger import Trigger, clause, of_the_hero

_MOST_LINES = 12  # of a summary


class Line(NamedTuple):
    text: Text
    depth: int  # how far it is set in


def title(armed: Armed) -> Text:
    return say("Trigger {label}", label=armed.trigger.letter or armed.number)


@lru_cache(maxsize=512)
def summary(trigger: Trigger, catalogue: Catalogue) -> Text:
    every = list(whole(trigger, catalogue))
    return sentences(run_on(every[:_MOST_LINES]), "…" if every[_MOST_LINES:] else "")


def run_on(every: Iterable[Line]) -> Text:
    return sentences(*(line.text for line in every))


def whole(trigger: Trigger, catalogue: Catalogue) -> Iterator[Line]:
    """To stand at its squares."""
    opening = say("{opening}:", opening=trigger.opening(catalogue, on_map=True))
    return _branch(opening, trigger.effects, catalogue, 0)


def lines(effects: Iterable[Effect], catalogue: Catalogue, depth: int = 0) -> Iterator[Line]:
    for effect, alike in groupby(effects):
        found, times = list(_lines(effect, catalogue, depth)), len(list(alike))
        if times > 1 and not found[1:]:
            often = say_count("Once: {what}", "{count} times: {what}", times, what=found[0].text)
            yield Line(often, depth)
        else:
            yield from found * times


def _lines(effect: Effect, catalogue: Catalogue, depth: int) -> Iterator[Line]:
    match effect:
        case If():
            head = say("If {clause}:", clause=clause(effect.if_, catalogue))
            yield from _branch(head, effect.then, catalogue, depth)
            if effect.else_:
                yield from _branch(say("Otherwise:"), effect.else_, catalogue, depth)
        case Ask():
            yield Line(question(effect.text), depth)
            for head, then in ((IF_YES, effect.yes), (IF_NO, effect.no)):
                yield from _branch(head, then, catalogue, depth + 1) if then else ()
        case Choose():
            yield Line(question(effect.text), depth)
            for each in effect.options:
                head = (
                    say("If “{label}” (offered if {clause}):") if each.if_ else say("If “{label}”:")
                )
                head = head.given(label=written(each.label), clause=clause(each.if_, catalogue))
                yield from _branch(head, each.then, catalogue, depth + 1)
        case _:
            yield Line(of_the_hero(effect.describe(catalogue)), depth)


def _branch(head: Text, then: Iterable[Effect], catalogue: Catalogue, depth: int) -> Iterator[Line]:
    yield Line(head, depth)
    yield from list(lines(then, catalogue, depth + 1)) or [Line(say("Nothing happens."), depth + 1)]
