"""Weapons, keys and spells that a quest calls for and does not provide (HQ-END-7)."""

from collections.abc import Collection, Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.text import quoted
from undercroft.games.heroquest.board import ALL_ROOMS
from undercroft.games.heroquest.catalogue import HERO_SPELLS, HEROES, ITEMS
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks import goals
from undercroft.games.heroquest.scenario.checks.problems import joined, numbered, on_board, warning
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import Condition, Door, Quest, Stats
from undercroft.games.heroquest.scenario.survey import mask
from undercroft.space.grid import Mask

_FIRST_WEAPONS = {hero.weapon for hero in HEROES.values()}


def outlook(quest: Quest, start: Mask, brought: Collection[str] = ITEMS) -> Reachability:
    """For a party that brings these, where a bane that does no damage is none."""
    harmless = {
        *(i.id for i in layout.items(quest).values() if not i.attack and i.power != "banish"),
        *(spell.id for spell in HERO_SPELLS.values() if not (spell.attack or spell.damage)),
    }
    return Reachability(quest, start, {*brought, *_FIRST_WEAPONS}, harmless)


def needed(quest: Quest, start: Mask) -> list[str]:
    """The fewest printed items that a new party must be given, to meet the goals and leave."""
    named = [item for item in _named(quest) if item in ITEMS and item not in _FIRST_WEAPONS]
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
    for _, part in script.parts("", quest):
        if isinstance(part, Stats):
            found += part.harmed_by
        elif isinstance(part, Door):
            found.append(part.key)
        elif isinstance(part, Condition):
            found.append(part.carries or part.party_carries)
    return list(dict.fromkeys(filter(None, found)))


def _shortfall(seen: Reachability) -> tuple[int, int]:
    explores = any(goal.kind == "explore" for goal in seen.quest.goals)
    rooms = sum((ground.reach & ALL_ROOMS).bit_count() for ground in seen.grounds)
    return goals.count_lacks(seen), -rooms * explores


def check(quest: Quest, hopeful: Reachability) -> Iterator[Problem]:
    """What `hopeful` rules out has been told already."""
    if not _named(quest):
        return
    if brought := needed(quest, hopeful.start):
        yield warning(
            joined([f"the {ITEMS[item].name}" for item in brought]),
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
            is_blamed = goals.is_hunted(seen, monster)
            if lair & ground.reach and not (is_blamed or goals.can_be_slain(seen, monster)):
                name = quoted(monster.name or monster.species or monster.kind)
                yield on_board(number, warning(name, "Nothing in the quest can harm a monster."))
        for where, door in numbered("doors", ground.quest.doors):
            is_shut = door.key not in seen.items and door not in ground.unlocked | ground.opened
            if door.key in ITEMS and is_shut and mask(door.a, door.b) & ground.reach:
                message = "A door's key is not in the quest, so a party would have to bring it."
                yield on_board(number, warning(where, message, (door.a, door.b)))
