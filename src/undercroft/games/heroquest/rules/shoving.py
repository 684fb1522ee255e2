"""Pushing and pulling (HQ-PACK-8)."""

from collections.abc import Iterator

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import looking, traps
from undercroft.games.heroquest.rules.floor import footing, treading
from undercroft.games.heroquest.rules.gaits import monster_walker
from undercroft.games.heroquest.rules.quest import due_triggers
from undercroft.games.heroquest.rules.routes import Path, hero_walker
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, State, Turn
from undercroft.games.heroquest.vocabulary.powers import Shove
from undercroft.space.grid import Grid, Mask, Square

RULE = "HQ-PACK-8"


def is_fixed(figure: Figure) -> bool:
    return isinstance(figure, Monster) and (figure.large or not figure.move)


def course(known: Known, verb: Shove, user: Figure, figure: Figure) -> Path:
    """As far as the heroes know: it ends early on a found trap, or on terrain that acts."""
    if figure is user or is_fixed(figure):
        return ()
    grid, ground, path, at = known.board.grid, _ground(known, figure), [], figure.at
    source = min(user.ends, key=lambda end: sum(map(abs, _gap(grid, end, figure.at))))
    for _ in range(verb.squares):
        if verb.pulls and any(known.edges.joins(at, end) for end in user.ends):
            break
        steps = _steps(grid, at, source) if verb.pulls else _steps(grid, source, figure.at, True)
        open_ = (at + step for step in steps if at + step >= 0 and ground >> at + step & 1)
        if (to := next((each for each in open_ if known.edges.joins(at, each)), None)) is None:
            break
        path.append(at := to)
        if (known.trap_squares | footing.of(known, figure).acting) >> at & 1:
            break
    return tuple(path)


def _ground(known: Known, figure: Figure) -> Mask:
    if isinstance(figure, Hero):
        way = hero_walker(known, figure, Turn())
    else:
        way = monster_walker(known, figure, 0)
    return way.through & known.open_floor & ~known.occupied


def _gap(grid: Grid, a: Square, b: Square) -> tuple[int, int]:
    (ax, ay), (bx, by) = grid.xy(a), grid.xy(b)
    return bx - ax, by - ay


def _steps(grid: Grid, a: Square, b: Square, is_straight: bool = False) -> Iterator[int]:
    """From `a` towards `b`, the longer way first."""
    dx, dy = _gap(grid, a, b)
    longest = max(abs(dx), abs(dy))
    for length, step in sorted([(dx, 1), (dy, grid.width)], key=lambda each: -abs(each[0])):
        if length and (abs(length) == longest or not is_straight):
            yield step if length > 0 else -step


def shove(state: State, table: Table, verb: Shove, user: Figure, figure: Figure) -> None:
    path = course(state.known, verb, user, figure)
    if isinstance(figure, Hero):
        path = path[: next((n for n, at in enumerate(path, 1) if traps.trap_at(state, at)), None)]
    squares = (figure.at, *path)
    figure.at = squares[-1]
    table.tell(RULE, ev.Shoved(figure.who, squares, verb.pulls))
    is_trapped = (
        bool(path) and isinstance(figure, Hero) and _land(state, table, figure, squares[-2])
    )
    if path and not is_trapped and state.known.patches:
        treading.tread(state, table, figure, squares[-2])


def _land(state: State, table: Table, hero: Hero, came_from: Square) -> bool:
    """Whether a trap springs."""
    known = state.known
    looking.look(state, table, hero)
    due_triggers.note_step(state, hero)
    if not (trap := traps.trap_at(state, hero.at)):
        known.trodden |= 1 << hero.at
        return False
    traps.spring(state, table, hero, trap, came_from)
    return True
