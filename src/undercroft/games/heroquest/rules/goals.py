"""The quest's goals, and its end (HQ-END-4, HQ-END-5, HQ-END-8, HQ-END-9)."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from undercroft.core.engine.game import Outcome, Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules.floor import plans
from undercroft.games.heroquest.rules.quest import boards, gear
from undercroft.games.heroquest.state import (
    HEROES_SIDE,
    MASTER,
    MASTER_SIDE,
    Goal,
    GoalStatus,
    Hero,
    Hidden,
    Known,
    State,
)
from undercroft.space.grid import Edges, Mask, mask_of

_MARKED = ("slay", "reach")  # by the rule that meets them, and so not reviewed


def mark(table: Table, goal: Goal, status: GoalStatus) -> None:
    if goal.status != status:
        goal.status = status
        table.tell("HQ-END-9", ev.GoalChanged(goal.text, status))


def review(state: State, table: Table) -> None:
    """After every action: bring the goals up to date, and end the quest if it is over."""
    known = state.known
    for goal in known.goals:
        if goal.kind not in _MARKED and (status := _status(state, goal)) != goal.status:
            mark(table, goal, status)
    for hero in known.heroes:
        if hero.status == "in" and hero.kind != "captive":
            return
    if not _has_anyone_left(known):
        _end(state, table, MASTER_SIDE, "dead")
    elif known.party:  # captives, who have yet to follow
        return
    elif all(goal.status == "met" for goal in known.goals):
        _end(state, table, HEROES_SIDE, "goal")
    else:
        _end(state, table, MASTER_SIDE, "unmet")


def _status(state: State, goal: Goal) -> GoalStatus:
    known, hidden = state.known, state.hidden
    if goal.kind == "fetch":
        for hero in known.heroes:
            if is_fetched(goal, hero.held):
                return "met"
        return "open" if goal.status == "met" else goal.status
    if goal.kind == "flag":
        return "met" if hidden.flags.get(goal.target) else "open"
    if goal.status != "open":
        return goal.status
    match goal.kind:
        case "rescue":
            for hero in known.heroes:
                if hero.status != "in" and hero.is_captive and hero.name == goal.target:
                    return "met" if hero.status == "left" else "failed"
        case "escape" if _has_anyone_left(known):
            return "met"
        case "clear":
            for seen, unseen, reach in _within_reach(state):
                lairs = seen.monster_squares
                for lurker in unseen.lurkers:
                    lairs |= 1 << lurker.monster.at
                if lairs & reach:
                    return "open"
            return "met"
        case "explore":
            for seen, _, reach in _within_reach(state):
                if reach & known.board.all_rooms & ~seen.floor:
                    return "open"
            return "met"
    return "open"


def _has_anyone_left(known: Known) -> bool:
    """By the way out."""
    return "left" in [hero.status for hero in known.heroes if hero.kind != "captive"]


def is_fetched(goal: Goal, items: Iterable[ItemRef]) -> bool:
    """A hero's own item of the same kind is not the one that the quest means."""
    for item in items:  # noqa: SIM110 (it runs after every action, and `any` is slower)
        if item.goal and item.id == goal.target:
            return True
    return False


def _within_reach(state: State) -> list[tuple[Known, Hidden, Mask]]:
    """Through every door and teleport. What a fallen block has sealed off no longer counts."""
    known, hidden = state.known, state.hidden
    floor = boards.ground(known, hidden)
    present = ("in",) if hidden.away else ("in", "left")  # he may have left by another board
    living = mask_of(h.at for h in known.heroes if h.status in present and not h.is_captive)
    reach = boards.spread(hidden, floor, living)
    # Heroes who are walled in, or in the rock, have not shrunk the dungeon to their cell.
    if not reach & hidden.exit:
        reach |= boards.spread(hidden, floor, known.start)
    return boards.onward(state, reach) if hidden.away else [(known, hidden, reach)]


def leave_refusal(known: Known, hero: Hero) -> Refusal | None:
    if not known.exit >> hero.at & 1:
        return Refusal("HQ-END-5", say("Only a hero who stands on the way out can leave."))
    return None


def leave(table: Table, hero: Hero) -> None:
    hero.status, hero.lastings = "left", ()
    table.tell("HQ-END-5", ev.Left(hero.who))


def is_cut_off(known: Known, hero: Hero) -> bool:
    """No known way leads to a passage or the exit or, while that is unseen, to the start."""
    home, own = known.exit or known.start, 1 << hero.at
    for passage in known.passages:
        home |= 1 << passage.at
    if known.patches:
        ground = plans.for_hero(known, hero, known.ways)
        return not plans.spread(replace(ground, foes=0), own).rest & home
    if own & _way_home(known.edges, home, known.floor, known.blocks | known.furniture):
        return False
    return not known.ways.region(own, known.floor & ~(known.blocks | known.furniture)) & home


@lru_cache(maxsize=16)
def _way_home(edges: Edges, home: Mask, floor: Mask, solid: Mask) -> Mask:
    return edges.flood(home & floor & ~solid, floor & ~solid)


def abandon_refusal(known: Known, hero: Hero) -> Refusal | None:
    if not is_cut_off(known, hero):
        return Refusal(
            "HQ-END-8", say("Only a hero who is cut off from the way out can be given up.")
        )
    return None


def strand(state: State, table: Table) -> None:
    """Nobody on either side will ever play again."""
    _end(state, table, MASTER_SIDE, "failed")


def concede(state: State, table: Table, seat: Seat) -> None:
    _end(state, table, HEROES_SIDE if seat == MASTER else MASTER_SIDE, "conceded")


def call_off(state: State, table: Table, winner: str) -> None:
    """HQ-HOST-1."""
    _end(state, table, winner, "called")


def decree(state: State, table: Table, is_won: bool) -> None:
    """The quest's own word ends it, wherever the heroes stand (HQ-QUEST-5)."""
    if not is_won:
        _end(state, table, MASTER_SIDE, "failed")
        return
    for goal in state.known.goals:
        mark(table, goal, "met")
    _end(state, table, HEROES_SIDE, "goal")


def _end(state: State, table: Table, winner: str, reason: str) -> None:
    known, hidden = state.known, state.hidden
    gear.give_all_back(known, table)
    if winner == HEROES_SIDE:
        known.wins.append(known.name)
        if hidden.ending:
            table.tell("HQ-END-4", ev.Told(hidden.ending))
        _share(known, table, hidden.reward, hidden.reward_each)
    known.outcome = Outcome(winner, reason)
    rule = "HQ-END-8" if reason == "conceded" else "HQ-END-9"
    table.tell(rule, ev.Ended(winner, reason))


def _share(known: Known, table: Table, reward: int, is_each: bool) -> None:
    """Evenly among the living, with odd coins in turn order (HQ-END-5)."""
    living = [hero for hero in known.heroes if hero.status != "dead" and not hero.is_captive]
    reward *= len(living) if is_each else 1
    for place, hero in enumerate(living):
        if gold := reward // len(living) + (place < reward % len(living)):
            hero.gold += gold
            table.tell("HQ-END-5", ev.Rewarded(hero.who, gold))
