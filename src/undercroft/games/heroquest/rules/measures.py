"""The number that each subject of an `if` comes to (HQ-QUEST-5, HQ-PACK-2)."""

from collections.abc import Callable, Sequence

from undercroft.core.content.statuses import Holds
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.rules import figures, sight
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.state import Figure, Hero, Known, State
from undercroft.games.heroquest.vocabulary.conditions import Condition

_OUT_OF_REACH = 999  # steps
_TALLIES: dict[str, Callable[[Known, Figure], int]] = {
    "round": lambda known, _: known.round,
    "gold": lambda _, user: user.gold if isinstance(user, Hero) else 0,
    "body": lambda _, user: user.body,
    "mind": lambda _, user: figures.mind(user),
    "wounds": lambda _, user: figures.full_body(user) - user.body,
    "heroes": lambda known, _: sum(not each.is_captive for each in known.party),
    "monsters": lambda known, _: len(known.monsters),
}


def between(user: Figure, target: Figure | None) -> Holds:
    """For an ability that is always on."""

    def holds(tests: Sequence[Condition]) -> bool:
        for test in tests:
            number = _of_figures(user, target, test)
            if not (tests in user.loadout.met if number is None else test.passes(number)):
                return False
        return True

    return holds


def _of_figures(user: Figure, target: Figure | None, condition: Condition) -> int | None:
    if condition.has:
        return user.has(condition.has)
    if condition.under:
        return user.loadout.statuses.count(condition.under)
    if condition.carries:
        return any(item.id == condition.carries for item in user.loadout.items)
    if condition.hero:
        return user.kind == condition.hero
    if condition.target_has:
        return bool(target and target.has(condition.target_has))
    if condition.target_under:
        return target.loadout.statuses.count(condition.target_under) if target else 0
    if condition.target_is:
        kinds = (target.kind, getattr(target, "breed", "").partition("/")[0]) if target else ()
        return condition.target_is in kinds
    return None


def as_known(known: Known, user: Figure, target: Figure | None, condition: Condition) -> int | None:
    """None if it hangs on a secret or a roll."""
    if item := condition.party_carries:
        return sum(held.id == item for each in known.heroes for held in each.held)
    if condition.near:
        area, name = (
            sight.surroundings(known, user.at),
            name_key(known.catalogue, condition.near),
        )
        return sum(
            name_key(known.catalogue, f.name) == name and area >> f.at & 1 for f in known.figures
        )
    if condition.sees_foe and isinstance(user, Hero):
        return sight.sees_a_monster(known, user)
    if condition.sees_foe:
        return any(sight.sees(known, user, hero) for hero in known.party)
    if condition.target_beside:
        return bool(target and known.edges.beside(user.squares) & target.squares)
    if condition.tally in ("foes-beside", "friends-beside"):
        is_hero = isinstance(user, Hero) == (condition.tally == "friends-beside")
        beside, side = known.edges.beside(user.squares), known.party if is_hero else known.monsters
        return sum(bool(beside & each.squares) for each in side if each is not user)
    if condition.tally == "distance":
        foes = known.monster_squares if isinstance(user, Hero) else known.hero_squares
        rings = enumerate(known.edges.rings(user.squares, known.open_floor))
        return next((steps for steps, ring in rings if ring & foes), _OUT_OF_REACH)
    if condition.tally:
        return _TALLIES[condition.tally](known, user)
    return _of_figures(user, target, condition)


def alive(state: State, name: str) -> int:
    """On any board, seen or not."""
    known = state.known
    living: list[Figure] = [each for each in known.heroes if each.status != "dead"]
    for seen, unseen in boards.every(state):
        living += (*seen.monsters, *seen.prisoners, *unseen.prisoners)
        living += [lurker.monster for lurker in unseen.lurkers]
    return sum(
        name_key(known.catalogue, figure.name) == name_key(known.catalogue, name)
        for figure in living
    )
