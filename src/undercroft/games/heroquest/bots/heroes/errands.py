"""What is left to do in the dungeon, and which of it comes next."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from undercroft.core.screen.message import Text, say, written
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.bots.heroes import travel, wariness
from undercroft.games.heroquest.bots.heroes.outlook import (
    FRAIL,
    Outlook,
    is_fighter,
    stamina,
)
from undercroft.games.heroquest.rules import searching, sight, traps, treasure
from undercroft.space.grid import Mask, around, first_in, union

ON_THE_WAY = 8  # steps that the party turns aside for treasure that the goal does not need
DISARMING = 4  # rounds from the finding of a trap that a hero waits for another to disarm it

_TO_SEARCH = say("Going to search the room.")
_TO_EXPLORE = say("Exploring the passage.")
_TO_THE_DOOR = say("Heading for the next door.")


class Errand(Struct, frozen=True):
    kind: Literal[
        "visit", "door", "treasure", "secrets", "traps", "tread", "retry", "hand-over", "cross",
        "work",
    ]  # fmt: skip
    squares: Mask
    why: Text
    who: str = ""  # the one hero who can do it
    action: Action | None = None  # the work


def next_errand(look: Outlook) -> Errand | None:
    """The same for the whole company, which keeps it together; None when it is time to go home."""
    if (needed := for_the_goal(look)) and (errand := nearest(look, needed)):
        return errand
    if look.is_homeward:
        return nearest(look, spoils(look))
    return (
        nearest(look, [*spoils(look), *unexplored(look)])
        or secret_doors(look)
        or nearest(look, last_resorts(look))
    )


def nearest(look: Outlook, errands: list[Errand]) -> Errand | None:
    squares = 0
    for errand in errands:
        squares |= errand.squares
    end = squares and travel.nearest(look, look.leader.at, squares)
    if not end:
        return None
    for errand in errands:
        if errand.squares & end:
            break
    if errand.kind == "treasure":
        end = errand.squares & (look.board.room_at(first_in(end)) or end)
    return Errand(errand.kind, end, errand.why)


def for_the_goal(look: Outlook) -> list[Errand]:
    known, beside = look.known, look.known.edges.beside
    errands = []
    for prisoner in known.prisoners:
        errands.append(
            Errand(
                "visit",
                beside(1 << prisoner.at),
                say("Going to free {prisoner}.", prisoner=written(prisoner.name)),
            )
        )
    errands += _piles(look, needed=True)
    for goal in look.goals:
        if goal.place:
            errands.append(Errand("visit", goal.place, say("Making for the quest's goal.")))
    for monster in known.monsters:
        if look.is_quarry(monster) and wariness.can_be_harmed(look.company, monster):
            errands.append(
                Errand(
                    "visit",
                    beside(monster.squares),
                    say("Hunting {monster}.", monster=written(monster.name)),
                )
            )
    return errands


def _piles(look: Outlook, needed: bool) -> list[Errand]:
    known, errands = look.known, []
    for pile in known.piles:
        if any(item.goal for item in pile.items) != needed:
            continue
        areas = sight.areas(known, pile.at).values()
        if pile.goods_of or not all(area & known.monster_squares for area in areas):
            squares = treasure.taken_from(known, pile) & (-1 if needed else ~look.hazards)
            why = (
                say("Fetching what the quest is for.")
                if needed
                else say("Going to pick up the treasure.")
            )
            errands.append(Errand("visit", squares, why))
    return errands


def is_fetching(look: Outlook) -> bool:
    """Whether any search may turn up what the quest needs: a thing, a key, a lever or a bane."""
    for goal in look.goals:
        if goal.kind in ("fetch", "flag"):
            return True
    known = look.known
    if known.tricky and look.goals:
        return any(door.stuck for door in known.doors) or any(
            m.shrugged or wariness.is_immune(m) for m in known.monsters
        )
    return False


def unsearched(look: Outlook, areas: dict[str, Mask]) -> Mask:
    """Where nobody has looked for treasure, and no monster forbids it. Only the first look pays."""
    known = look.known
    squares, monsters = 0, known.watchers if known.needs_upkeep else known.monster_squares
    for name, area in sight.all_areas(known):
        is_open = name in areas and not area & monsters
        if is_open and not searching.has_searched(known.heroes, name, area):
            squares |= area
    return squares & look.ground & ~look.hazards


@lru_cache(maxsize=64)
def _furnished(board: Board, furniture: Mask) -> dict[str, Mask]:
    return {name: room for name, room in board.rooms.items() if room & furniture}


def worth_searching(look: Outlook) -> Mask:
    """The rooms to search for treasure, but for those whose trap nobody will disarm."""
    return _worth_searching(look, is_fetching(look))


def _worth_searching(look: Outlook, is_needed: bool) -> Mask:
    known = look.known
    if not is_needed and (look.is_late or stamina(look.leader) <= FRAIL + 1):
        return 0
    rooms = unsearched(
        look, look.board.rooms if is_needed else _furnished(look.board, known.furniture)
    )
    for trap in known.traps:
        if trap.is_in_furniture and rooms & look.board.room_at(trap.at):
            can_be_reached = traps.disarmed_from(known, trap) & look.region & ~look.hazards
            # Another who could may be a person, with plans of his own.
            hands = look.company if known.round <= trap.found_in + DISARMING else [look.hero]
            if not can_be_reached or not any(
                traps.can_disarm(h, trap) and is_fighter(h) for h in hands
            ):
                rooms &= ~look.board.room_at(trap.at)
    return rooms


def spoils(look: Outlook) -> list[Errand]:
    is_needed = is_fetching(look)
    rooms = _worth_searching(look, is_needed)
    errands = [*_piles(look, needed=False), Errand("treasure", rooms, _TO_SEARCH)]
    if is_needed or not (rooms or any(errand.squares for errand in errands)):
        return errands
    # Only what can be had without crossing a trap.
    close = around(look.ways, 1 << look.leader.at, look.ground & ~look.hazards, ON_THE_WAY)
    return [Errand(errand.kind, errand.squares & close, errand.why) for errand in errands]


def unexplored(look: Outlook) -> list[Errand]:
    corners = look.known.edges.beside(unseen := look.unseen)
    doors = look.ways.beside(unseen) & ~corners
    return [Errand("visit", corners, _TO_EXPLORE), Errand("door", doors, _TO_THE_DOOR)]


def may_hide_a_door(look: Outlook) -> Mask:
    """Unsearched squares with a wall to somewhere that the party cannot get to."""
    known = look.known
    beyond = look.unseen | look.ground & ~look.region
    walls = look.board.no_walls.beside(beyond) & ~known.edges.beside(beyond)
    return walls & (look.region | known.furniture) & ~known.searched_for_doors


def secret_doors(look: Outlook) -> Errand | None:
    """Each hero takes the nearest place that no other is at: here splitting up pays."""
    suspects = may_hide_a_door(look)
    if not suspects:
        return None
    known, floor = look.known, look.known.floor & ~look.known.blocks
    places = others = 0
    friends = known.hero_squares & ~look.here
    for area in look.board.areas.values():
        if area & suspects:
            part = known.edges.flood(area & suspects, area & floor)
            places |= part
            others |= part if part & friends else 0
    places &= look.region & ~known.pits
    places = places & ~look.hazards or places
    for monster in known.monsters:  # there is no searching in its sight
        places &= -1 if monster.has("dormant") else ~sight.lines(known).field(monster.at)
    if not places:
        return None
    if not look.leads and not places & look.here:
        places = places & ~others or places
    return Errand("secrets", places, say("No way on is known: hunting for secret doors."))


def hunt(look: Outlook) -> Errand:
    known = look.known
    prey = union(m.squares for m in known.monsters if wariness.can_be_harmed(look.company, m))
    return Errand("visit", known.edges.beside(prey), say("Hunting what is left."))


def last_resorts(look: Outlook) -> list[Errand]:
    known, errands = look.known, [hunt(look)]
    if is_fetching(look):
        squares = unsearched(
            look, look.board.rooms if "rooms_only" in known.options else look.board.areas
        )
        errands.append(
            Errand("treasure", squares, say("What the quest needs may be hidden there."))
        )
    return errands
