"""Weapons, keys and spells that a quest calls for and does not provide (HQ-END-7)."""

from collections.abc import Collection, Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.text import quoted
from undercroft.games.heroquest.scenario import script, spawning
from undercroft.games.heroquest.scenario.checks import goals
from undercroft.games.heroquest.scenario.checks.problems import joined, numbered, on_board, warning
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.content import packs_of
from undercroft.games.heroquest.scenario.schema import Door, Quest, Stats
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.nature import NEVER
from undercroft.space.grid import Mask

_LOOK = "Whoever runs the quest should check that one detail is as its author meant."


def outlook(quest: Quest, start: Mask, brought: Collection[str] | None = None) -> Reachability:
    """For a party that brings these, or any pack's item, where a bane that does no harm is none."""
    catalogue = quest.catalogue
    armed = (i for i in catalogue.items.values() if i.attack or (i.power and i.power.harms))
    harmful = {*(i.id for i in armed), *(s.id for s in catalogue.spells.values() if s.harms)}
    harmless = {*catalogue.items, *catalogue.spells} - harmful
    had = packs_of(quest).items if brought is None else {*brought, *_first_items(quest)}
    return Reachability(quest, start, had, harmless)


def _first_items(quest: Quest) -> set[str]:
    return {item for hero in quest.catalogue.heroes.values() for item in hero.items}


def needed(quest: Quest, start: Mask) -> list[str]:
    """The fewest items of packs that a new party must be given, to meet the goals and leave."""
    wanting = packs_of(quest).items.keys() - _first_items(quest)
    named = [item for item in _named(quest) if item in wanting]
    if not named:
        return []
    best = _shortfall(outlook(quest, start, named))
    if _shortfall(outlook(quest, start, ())) <= best:
        return []
    for item in named[::-1]:
        others = [each for each in named if each != item]
        if _shortfall(outlook(quest, start, others)) <= best:
            named = others
    return named


def _named(quest: Quest) -> list[str]:
    found: list[str] = []
    for _, part in script.parts("", spawning.spelt_out(quest)):
        if isinstance(part, Stats):
            found += part.harmed_by
        elif isinstance(part, Door):
            found.append(part.key)
        elif isinstance(part, Condition):
            found.append(part.carries or part.party_carries)
    return list(dict.fromkeys(filter(None, found)))


def _shortfall(seen: Reachability) -> tuple[int, int]:
    explores = any(goal.kind == "explore" for goal in seen.quest.goals)
    rooms = sum((ground.reach & ground.board.all_rooms).bit_count() for ground in seen.grounds)
    return goals.count_lacks(seen), -rooms * explores


def check(quest: Quest, hopeful: Reachability) -> Iterator[Problem]:
    """What `hopeful` rules out has been told already."""
    if not _named(quest):
        return
    if brought := needed(quest, hopeful.start):
        yield warning(
            joined([f"the {quest.catalogue.items[item].name}" for item in brought]),
            "The quest cannot be won without an item that is not in it. A party that does not "
            "bring it from an earlier quest is given it, unless you say otherwise at set-up.",
        )
    seen = outlook(quest, hopeful.start, brought)
    if goals.count_lacks(seen) > goals.count_lacks(hopeful):
        yield warning(
            "goals", "The quest cannot be won: a monster yields only to what does no harm."
        )
    for number, ground in enumerate(seen.grounds, 1):
        for monster, lair in ground.monsters:
            is_known = goals.is_hunted(seen, monster) or monster.unharmed_until == NEVER
            if lair & ground.reach and not (is_known or goals.can_be_slain(seen, monster)):
                name = quoted(monster.name or monster.species or monster.kind)
                where = f"{name}, whom nothing in the quest can harm"  # which players are not shown
                yield on_board(number, warning(where, _LOOK))
        for where, door in numbered("doors", ground.quest.doors):
            is_shut = door.key not in seen.items and door not in ground.unlocked | ground.opened
            if (
                door.key in packs_of(quest).items
                and is_shut
                and quest.board.mask(door.a, door.b) & ground.reach
            ):
                message = "A door's key is not in the quest, so a party would have to bring it."
                yield on_board(number, warning(where, message, (door.a, door.b)))
