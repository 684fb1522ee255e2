"""Auras, which follow their bearers (HQ-PACK-7). Only a game with `Known.has_auras` comes here."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from undercroft.core.content import auras
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.table import Table
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.rules import aiming, measures, statuses
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.state import Figure, Known, Patch
from undercroft.games.heroquest.vocabulary.ability import Ability

Gains = list[tuple[Figure, Lasting]]


def are_possible(known: Known) -> bool:
    """A thing from an earlier quest may have one that no pack has."""
    held = (each for hero in known.heroes for item in hero.items for each in item.derived.auras)
    return known.catalogue.has_auras or any(True for _ in held)


def renew(known: Known, table: Table) -> None:
    """After anything that may have moved, changed or removed a figure."""
    for figure, lasting in _spread(known):
        if lasting.trait:
            statuses.take_hold(known, table, figure, lasting)


def imagined(known: Known) -> Known:
    """A copy of a position that has been made up, with each aura where it would then fall."""
    if not known.has_auras:
        return known
    known = replace(known, heroes=[*map(copy, known.heroes)], monsters=[*map(copy, known.monsters)])
    _spread(known)
    return known


def _spread(known: Known) -> Gains:
    """No aura hangs on what another gives, so all are taken off before any is judged."""
    everyone: Sequence[Figure] = [*known.heroes, *known.monsters]
    before = [figure.lastings for figure in everyone]
    for figure in everyone:
        if figure.lastings and (own := auras.without(figure.lastings)) != figure.lastings:
            figure.lastings = own
    standing: Sequence[Figure] = [*known.party, *known.monsters]
    borne = [(f, aura) for f in standing for aura in f.loadout.auras if _is_awake(f)]
    floor = [patch for patch in known.patches if patch.entry.derived.auras]
    if not borne and not floor:
        return []
    reach = {(f.id, aura.id): aiming.extent(known, f, aura, Cast("")) for f, aura in borne}

    def reaches(bearer: Figure, aura: Ability, figure: Figure) -> bool:
        is_near = reach[bearer.id, aura.id] & figure.squares
        return bool(is_near) and _is_meant(known, bearer, aura, figure)

    gifts = [auras.received(it, borne, reaches) + _underfoot(known, floor, it) for it in standing]
    for figure, got in zip(standing, gifts, strict=True):
        if got:
            figure.lastings += got
    pairs = zip(everyone, before, strict=True)
    return [(figure, new) for figure, old in pairs for new in figure.lastings if new not in old]


def _underfoot(known: Known, floor: Sequence[Patch], figure: Figure) -> tuple[Lasting, ...]:
    """From each kind of terrain that it stands on (HQ-X-18)."""
    under = (it for it in floor if it.squares & figure.squares and footing.affects(it, figure))
    held = dict.fromkeys(aura for patch in under for aura in patch.entry.derived.auras)
    return tuple(
        it for aura in held if _holds(known, figure, aura, figure) for it in auras.given(aura)
    )


def _is_awake(figure: Figure) -> bool:
    return not figure.is_helpless and not figure.has("dormant")


def _is_meant(known: Known, bearer: Figure, aura: Ability, figure: Figure) -> bool:
    if not aiming.is_of_side(bearer, aura, figure) or aiming.misfit(aura, figure):
        return False
    return _holds(known, bearer, aura, figure)


def _holds(known: Known, bearer: Figure, aura: Ability, figure: Figure) -> bool:
    return all(it.passes(measures.as_known(known, bearer, figure, it) or 0) for it in aura.if_)
