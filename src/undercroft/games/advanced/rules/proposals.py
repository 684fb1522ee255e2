"""The list of legal actions: `candidates` and the like, kept if `legality` accepts them.

It holds one model's deeds at a time, with an Activate for each other. Also legal but not listed:
other models' deeds, other routes, amounts, lifters and aiming points, StepUp, Abandon,
TakeOver and Concede.
"""

from collections.abc import Iterator

from undercroft.core.engine.table import Seat
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action, AnyDeed
from undercroft.games.advanced.rules import (
    candidates,
    followers,
    legality,
    models,
    phases,
    routes,
    shopping,
    surprise,
    turns,
)
from undercroft.games.advanced.state import MASTER, Armed, Hidden, Known, Model, View
from undercroft.games.advanced.vocabulary.terms import SCORES
from undercroft.space.grid import Mask
from undercroft.space.listing import Listing
from undercroft.space.window import Box

_END, _PROCEED = do.EndPhase(), do.Proceed()


def actions(view: View, seat: Seat) -> Listing[Action]:
    known = view.known
    if known.outcome:
        return Listing([])
    if known.phase == "heroes" and seat != MASTER:
        return _for_party(known, seat)
    if known.phase == "master" and not known.has_master:
        return Listing([] if legality.refusal(view, seat, _PROCEED) else [_PROCEED])
    legal = [each for each in _for_seat(view, seat) if not legality.refusal(view, seat, each)]
    minions = phases.to_play(known) if known.phase == "master" and seat == MASTER else []
    for model in minions:
        legal += [
            d
            for d in candidates.deeds(known, model)
            if not legality.minion_refusal(known, model, d)
        ]
    if known.phase == "town" and seat in known.shopping and (hero := known.model(seat)):
        legal += [d for d in _purchases(known, hero) if not shopping.refusal(known, hero, d)]
    listing = Listing(legal)
    for model in minions:
        _add_moves(listing, known, model)
    if known.is_placing and seat in turns.to_act(known):
        for monster in known.monsters:
            _spread(listing, do.Place, monster, *surprise.places(known, monster))
    return listing


def _for_party(known: Known, seat: Seat) -> Listing[Action]:
    """The seat's next model. It is his phase, so only the deed itself can be refused."""
    waiting = phases.to_play(known)
    for model in waiting:
        if model.seat == seat:
            break
    else:
        return Listing([])
    legal = [_END, *legality.allowed(known, model, candidates.deeds(known, model))]
    for other in waiting:
        if other is not model and not phases.activate_refusal(known, other):
            legal.append(do.Activate(other.id))
    listing = Listing(legal)
    _add_moves(listing, known, model)
    return listing


def _add_moves(listing: Listing[Action], known: Known, model: Model) -> None:
    if points := models.points(known, model):
        way = routes.walker(known, model, points)
        _spread(listing, do.Move, model, way.ground.window, way.reach())


def _spread(
    listing: Listing[Action],
    kind: type[do.Move | do.Place],
    model: Model,
    window: Box,
    squares: Mask,
) -> None:
    name = model.id
    listing.spread(lambda index: kind(name, window.square(index)), squares)


def _for_seat(view: View, seat: Seat) -> list[Action]:
    """Those that name no model."""
    if view.hidden and seat == MASTER:
        return [_END, *_counters(view.known, view.hidden)]
    return [_END]


def _counters(known: Known, hidden: Hidden) -> Iterator[Action]:
    for counter in dict.fromkeys(hidden.hand):
        if counter == "trap":
            yield from (do.Arm(Armed("new-square")), do.Arm(Armed("chest")))
        elif counter == "fate":
            yield from (do.Arm(Armed("death", monster=monster.id)) for monster in known.monsters)
        elif counter == "escape":
            yield from (do.PlayCounter(counter, monster.id) for monster in known.monsters)
        else:
            yield do.PlayCounter(counter)
    yield from map(do.Unarm, hidden.armed)


def _purchases(known: Known, hero: Model) -> Iterator[AnyDeed]:
    name, gold, catalogue = hero.id, hero.gold, known.catalogue
    if hero.life != "alive":
        yield do.Replace(name)
        return
    yield from [do.Choose(name, calling) for calling in catalogue.callings]
    for item in catalogue.wares:
        if item.price <= gold or hero.free_components:
            yield do.Buy(name, item.id)
    yield from [do.Sell(name, item) for item in hero.gear]
    yield from [do.Wield(name, i.id) for i in hero.derived.carried if i.kind in ("weapon", "bow")]
    if gold >= shopping.TRAINING:
        yield from [do.Train(name, stat) for stat in SCORES]
    if hero.has("caster"):
        yield from [do.Learn(name, s.id) for s in catalogue.spells.values() if 0 < s.price <= gold]
    yield from [do.Cure(name, status.id) for status in shopping.curable(hero)]
    yield from [do.Raise(name, other.id) for other in known.party if other.life == "dead"]
    yield from [do.Hire(name, kind.id) for kind in catalogue.henchmen.values() if kind.hire <= gold]
    if hired := followers.of(known):
        yield from [do.Dismiss(name, follower.id) for follower in hired]
        yield do.Promote(name)
    yield do.Lead(name)
    yield from candidates.gifts(known, hero, [other for other in known.heroes if other is not hero])
