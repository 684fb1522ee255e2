"""Putting a figure on the board, and taking a monster off it (HQ-FAQ-8)."""

from undercroft.core.engine.table import Question, Seat, Table
from undercroft.games.heroquest.questions import PLACE
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.state import Known, Monster, Secrets, State
from undercroft.space.grid import Mask, Square, first_in, squares_in


def nearest_free(known: Known, origin: Mask, preferred: Mask = -1) -> Mask:
    """The free squares that tie for the shortest walk; one of `preferred` if any can be had."""
    free = known.open_floor & ~known.occupied
    through = known.floor & ~known.blocks & ~known.furniture
    for patch in known.patches:
        free &= ~patch.squares if patch.entry.blocks else -1
        through &= ~patch.squares if patch.is_an_obstacle and not patch.squares & origin else -1
    nearest = known.edges.nearest
    return nearest(origin, through, free & preferred) or nearest(origin, through, free)


def choose(table: Table, owner: Seat, squares: Mask, about: tuple[str, ...], rule: str) -> Square:
    answers = tuple(map(str, squares_in(squares)))
    return int(table.ask(owner, Question(PLACE, rule, answers, about)))


def enlist(state: State, monster: Monster, secrets: Secrets) -> None:
    """It is numbered only now, so that its id tells nothing of those still hidden."""
    monster.id = monster.id or f"{monster.kind}-{state.known.number()}"
    state.known.monsters.append(monster)
    state.hidden.secrets[monster.id] = secrets
    if monster.is_unusual:
        settle_in(state.known, monster)


def settle_in(known: Known, monster: Monster) -> None:
    """An unusual one, as it comes into play."""
    known.needs_upkeep |= monster.large or bool(monster.lastings)
    known.tricky |= monster.has("unharmable")
    if monster.home is None and monster.has("bound"):
        monster.home = monster.at
    fit(known, monster)


def fit(known: Known, monster: Monster) -> None:
    """A large one has a free square beside it for its other half, if there is one (HQ-X-12)."""
    tail, monster.tail = monster.tail, None
    if not monster.large:
        return
    free = known.edges.beside(1 << monster.at) & known.open_floor & ~known.occupied & ~known.pits
    free &= ~footing.of(known, monster).barred if known.patches else -1
    if tail is not None and free >> tail & 1:
        monster.tail = tail
    elif free:
        monster.tail = first_in(free & known.board.walls.beside(1 << monster.at) or free)


def with_room(known: Known, monster: Monster, squares: Mask) -> Mask:
    """Those of these where all of it would fit, if there are any."""
    free = known.open_floor & ~known.occupied & ~known.pits if monster.large else 0
    return squares & known.edges.beside(free) or squares


def withdraw(state: State, monster: Monster) -> Secrets:
    """Take it off the board, and with it what only the Dark Master knew of it."""
    state.known.monsters.remove(monster)
    state.known.waiting.pop(monster.id, None)
    return state.hidden.secrets.pop(monster.id)
