"""Whom a figure can strike by its own nature, from either of its squares (HQ-X-11, HQ-X-12)."""

from undercroft.games.heroquest.rules import sight
from undercroft.games.heroquest.state import Figure, Known, Monster
from undercroft.space.grid import Mask, Square, mask_of, squares_in, union


def touches(known: Known, one: Figure, other: Figure) -> bool:
    """They are adjacent."""
    return bool(known.edges.beside(one.squares) & other.squares)


def is_long(figure: Figure) -> bool:
    return not figure.loadout.traits.isdisjoint(("shoots", "strikes-diagonally"))


def is_close(known: Known, attacker: Figure, target: Figure) -> bool:
    return touches(known, attacker, target) or (
        attacker.has("strikes-diagonally")
        and any(sight.is_diagonal(known, a, b) for a in attacker.ends for b in target.ends)
    )


def can_strike(known: Known, attacker: Figure, target: Figure) -> bool:
    return is_close(known, attacker, target) or (
        attacker.has("shoots") and sight.sees(known, attacker, target)
    )


def posts(known: Known, attacker: Figure, target: Square, among: Mask) -> Mask:
    """Those of these squares from which it could strike at that one."""
    found = known.edges.beside(1 << target) & among
    if attacker.has("strikes-diagonally"):
        corners = squares_in(known.board.neighbours[target] & among & ~found)
        found |= mask_of(at for at in corners if sight.is_diagonal(known, at, target))
    if attacker.has("shoots"):
        lines, others = sight.lines(known, attacker), known.occupied & ~attacker.squares
        likely = squares_in(lines.field(target) & among & ~found & ~(1 << target))
        found |= mask_of(at for at in likely if lines.sees(at, target, others))
    return found


def threatened(known: Known, attacker: Figure, origins: Mask) -> Mask:
    """All that it might strike at from these squares, if no figure were in the way."""
    found = known.edges.beside(origins)
    if attacker.has("shoots"):
        return found | union(map(sight.lines(known, attacker).field, squares_in(origins)))
    if attacker.has("strikes-diagonally"):
        around = union(known.board.neighbours[at] for at in squares_in(origins))
        found |= around & known.edges.beside(found)
    return found


def attacks(monster: Monster) -> int:
    """In one turn."""
    return monster.attacks + monster.has("extra-attack")
