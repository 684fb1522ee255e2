"""What it is worth to lay, lift or shift terrain, by the figures that it then lies near."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.scenario import patches
from undercroft.games.heroquest.state import Figure, Known, Patch
from undercroft.games.heroquest.vocabulary.floor_verbs import Lay, Lift, OnTerrain, Shift
from undercroft.space.grid import Mask

_ILL, _BOON, _HINDRANCE = 1.5, 1.0, 0.6  # in Body Points
_NEAR, _CHANCE_TO_MEET = 3, 0.5  # steps; and for a figure within so many


def gains(known: Known, user: Figure, verb: Lay | Lift | Shift) -> Iterator[tuple[Figure, float]]:
    """To each figure, as it sees it."""
    changes = list(_changes(known, user, verb))
    for figure in (*known.party, *known.monsters):
        for old, new, crossed in changes:
            if footing.affects(new, figure):
                gain = _lot(known, new, figure) - _lot(known, old, figure)
                is_struck = crossed & figure.squares
                yield figure, gain + (_abilities(known, new, "step") if is_struck else 0)


def meant(known: Known, verb: OnTerrain) -> list[Patch]:
    squares = known.board.mask(*verb.at) if verb.at else -1
    return [it for it in known.patches if verb.kind in ("", it.kind) and it.squares & squares]


def _changes(
    known: Known, user: Figure, verb: Lay | Lift | Shift
) -> Iterator[tuple[Patch, Patch, Mask]]:
    """Each patch before and after, and the squares that it moves onto."""
    if isinstance(verb, Lay):
        squares = patches.covered(known.board, verb) or 1 << user.at
        for each in known.patches:
            squares &= ~each.squares if each.kind == verb.kind else -1
        for new in patches.laid(known.catalogue, verb, squares & known.floor):
            yield replace(new, squares=0), new, 0
        return
    for old in meant(known, verb):
        if isinstance(verb, Lift):
            left = old.squares & ~known.board.mask(*verb.at) if verb.at else 0
            yield old, replace(old, squares=left), 0
            continue
        way, squares, crossed = verb.facing or old.facing, old.squares, 0
        for _ in range(verb.by):
            squares = (
                way and footing.stepped(known.edges, known.open_floor, squares, way)
            ) or squares
            crossed |= squares & ~old.squares
        yield old, replace(old, squares=squares, facing=way, motion="moves"), crossed


def _lot(known: Known, patch: Patch, figure: Figure) -> float:
    """Of having it there."""
    kind = patch.entry
    if not patch.squares:
        return 0
    staying = _abilities(known, patch, "turn-start", "turn-end", "always")
    if patch.squares & figure.squares:
        return staying - _HINDRANCE * bool(kind.sight)
    near = known.edges.within(patch.squares, known.open_floor | patch.squares, _NEAR)
    if not (near if patch.is_fixed else footing.swept(known, patch)) & figure.squares:
        return 0
    hinders = kind.blocks or kind.stops or kind.cost > 1 or kind.carries or kind.sight > 0
    return _CHANCE_TO_MEET * (staying + _abilities(known, patch, "step") - _HINDRANCE * hinders)


def _abilities(known: Known, patch: Patch, *moments: str) -> float:
    held = (each for each in patch.entry.abilities.values() if each.when in moments)
    return sum(-_ILL if footing.is_unwelcome(known.catalogue, each) else _BOON for each in held)
