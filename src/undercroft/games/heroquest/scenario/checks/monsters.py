"""Unusual monsters must have room, and nothing about them may go on without end."""

from collections.abc import Iterator

from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario import large, script
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.schema import Quest, Stats
from undercroft.games.heroquest.vocabulary import nature


def natures(quest: Quest) -> Iterator[Problem]:
    for where, part in script.parts("", quest):
        if isinstance(part, Stats):
            yield from (error(where, it) for it in nature.faults(part, quest.catalogue.monsters))


def room(quest: Quest) -> Iterator[Problem]:
    """Of one board."""
    tails = large.tails(quest, quest)
    for number, (where, monster) in enumerate(numbered("monsters", quest.monsters)):
        if number not in tails:
            if monster.facing:
                yield warning(where, "A facing is given for a monster that fills one square.")
        elif not tails[number]:
            which = "the square behind" if monster.facing else "no square beside"
            cause = "is not free" if monster.facing else "is free"
            place = list(monster.at)
            yield error(where, f"it fills two squares, and {which} {place} {cause}", [monster.at])
