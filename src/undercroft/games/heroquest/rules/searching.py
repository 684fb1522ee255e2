"""The three searches (HQ-LOOT-1 to HQ-LOOT-5, HQ-FIND-1 to HQ-FIND-3)."""

from collections.abc import Iterable

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import SearchTreasure
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import (
    deck,
    figures,
    furniture,
    looking,
    phases,
    sight,
    traps,
    treasure,
)
from undercroft.games.heroquest.rules.floor import pieces
from undercroft.games.heroquest.rules.quest import due_triggers, notes, triggers
from undercroft.games.heroquest.scenario.schema import When
from undercroft.games.heroquest.state import Hero, Known, State, take
from undercroft.space.grid import Mask


def search_areas(known: Known, hero: Hero) -> dict[str, Mask]:
    """By name. A pit is searched as a room of its own (HQ-TRAP-4)."""
    if figures.is_in_pit(known, hero):
        return {f"pit-{hero.at}": 1 << hero.at}
    return sight.areas(known, hero.at)


def covered(known: Known, hero: Hero) -> Mask:
    """What a search for traps or for secret doors takes in."""
    return 1 << hero.at if figures.is_in_pit(known, hero) else sight.surroundings(known, hero.at)


def find_refusal(known: Known, hero: Hero) -> Refusal | None:
    if known.turn.acted:
        return phases.ACTED
    if sight.sees_a_monster(known, hero):
        return Refusal("HQ-FIND-2", say("No searching while a monster is in sight."))
    return None


def _extent(state: State, when: When, area: Mask) -> tuple[Mask, Mask]:
    """Where a search finds things, and where another would find no more (HQ-QUEST-5)."""
    if not (scripts := due_triggers.in_place_of(state, when, area)):
        return area, area
    return 0, area if any(each.repeat for each in scripts) else 0


def search_for_traps(state: State, table: Table, hero: Hero) -> None:
    known, area = state.known, covered(state.known, hero)
    phases.start_action(known, table, hero)
    examined, done = _extent(state, "search-traps", area)
    found = traps.find(state, table, hero, examined)
    for trap in found:
        trap.found_in = known.round
    known.traps += found
    known.searched_for_traps |= done
    kinds = tuple({trap.squares: trap.kind for trap in found}.values())
    table.tell("HQ-FIND-2", ev.Searched(hero.who, "traps", kinds))
    notes.read(state, table, "search-traps", area, hero)
    due_triggers.note(state, "search-traps", hero, area)


def search_for_doors(state: State, table: Table, hero: Hero) -> None:
    known, area = state.known, covered(state.known, hero)
    phases.start_action(known, table, hero)
    examined, done = _extent(state, "search-doors", area)
    unfindable = [lock.sides for lock in state.hidden.locks if lock.unfindable]
    found = take(
        state.hidden.doors,
        lambda door: door.secret and door.sides & examined and door.sides not in unfindable,
    )
    known.doors += found
    known.searched_for_doors |= done
    table.tell("HQ-FIND-2", ev.Searched(hero.who, "doors", doors=len(found)))
    furniture.tell_pushed(table, furniture.arrange(known))
    notes.read(state, table, "search-doors", area, hero)
    due_triggers.note(state, "search-doors", hero, area)


def has_searched(heroes: Iterable[Hero], name: str, area: Mask) -> bool:
    """For treasure, in any of it: an area may since have grown, or been cut in two."""
    searched = 0
    for hero in heroes:
        searched |= hero.searched.get(name, 0)
    return bool(searched & area)


def treasure_refusal(known: Known, hero: Hero, action: SearchTreasure) -> Refusal | None:
    if known.turn.acted:
        return phases.ACTED
    area = search_areas(known, hero).get(action.area)
    if area is None:
        return Refusal("HQ-LOOT-3", say("A hero searches the room or corridor that he stands in."))
    if action.area in known.board.corridor_areas and "rooms_only" in known.options:
        return Refusal("HQ-OPT-5", say("Only rooms are searched for treasure."))
    if area & known.monster_squares and area & known.watchers:
        return Refusal("HQ-LOOT-2", say("No searching for treasure while a monster is here."))
    if has_searched([hero], action.area, area):
        return Refusal(
            "HQ-LOOT-3", say("{Hero} has already searched here for treasure.", hero=the(hero.who))
        )
    if "one_search" in known.options and has_searched(known.heroes, action.area, area):
        return Refusal("HQ-OPT-10", say("The party has already searched here for treasure."))
    return None


def search_for_treasure(state: State, table: Table, hero: Hero, action: SearchTreasure) -> None:
    """A furniture trap springs first; else special treasure; else a card (HQ-LOOT-5)."""
    known, hidden = state.known, state.hidden
    area = search_areas(known, hero)[action.area]
    phases.start_action(known, table, hero)
    table.tell("HQ-LOOT-5", ev.Searched(hero.who, "treasure"))
    if (room := known.board.room_at(hero.at)) & ~(
        known.floor | known.rock
    ) and area != 1 << hero.at:
        looking.uncover(state, table, room)  # in the dark he gropes round all of it (HQ-X-23)
        if (area := room & known.floor & ~known.blocks) & known.monster_squares:
            return
    for trap in (*known.traps, *hidden.traps):
        if trap.is_in_furniture and area >> trap.at & 1:
            traps.spring(state, table, hero, trap, hero.at)
            return
    hero.searched[action.area] = hero.searched.get(action.area, 0) | area
    is_manual = any(
        (note.manual or note.answered) and note.when == "search" and note.squares & area
        for note in hidden.notes
    )
    notes.read(state, table, "search", area, hero)
    special = take(hidden.treasure, lambda each: area >> each.pile.at & 1)
    for each in special:
        treasure.discover(known, table, hero, each)
    is_scripted = known.catalogue.has_working_furniture and pieces.search(state, table, hero, area)
    due_triggers.note(state, "search", hero, area)
    is_scripted |= "search" in triggers.run(state, table).fired
    if not (special or is_scripted or is_manual) and hero.status == "in" and not known.outcome:
        deck.draw(state, table, hero)
