"""What a seat may do. `actions` only proposes; `refusal` alone decides."""

from collections.abc import Iterator

from undercroft.core.game import Refusal
from undercroft.core.table import Seat
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import COMPASS, GRID
from undercroft.games.heroquest.rules import (
    combat,
    equipment,
    figures,
    goals,
    looking,
    movement,
    preparing,
    searching,
    spells,
    traps,
    treasure,
)
from undercroft.games.heroquest.rules.sight import is_in_rock
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Monster, View
from undercroft.space.grid import squares_in

_NOT_NOW = Refusal("HQ-TURN-1", "It is not your turn.")
_OPEN_TO_CAPTIVES = (do.RollMove, do.Move, do.Leave, do.Abandon, do.EndTurn)
_STEPS = [do.Move(square) for square in range(GRID.width * GRID.height)]


def to_act(known: Known) -> list[Seat]:
    if known.outcome:
        return []
    if known.phase != "play":
        return preparing.to_act(known)
    hero = known.hero_playing
    return [hero.seat if hero else MASTER]


def minions(known: Known) -> list[Figure]:
    """The figures that the Dark Master may play now: the one under way, then those waiting."""
    if known.playing != MASTER:
        return []
    return [
        figure for name in (known.turn.figure, *known.waiting) if (figure := known.figure(name))
    ]


def refusal(view: View, seat: Seat, action: Action) -> Refusal | None:
    known = view.known
    own = known.hero(seat)
    if known.outcome:
        return Refusal("HQ-END-9", "The quest is over.")
    if seat != MASTER and (not own or own.is_captive):
        return Refusal("HQ-SET-1", "That seat takes no part in this quest.")
    if isinstance(action, do.Concede):
        return None
    if not own:
        return _master_refusal(view, action) if known.playing == MASTER else _NOT_NOW
    if known.phase != "play":
        return preparing.refusal(known, own, action)
    if isinstance(action, do.Drink):
        return equipment.drink_refusal(own, action)
    hero = known.hero_playing
    if not hero or hero.seat != seat or getattr(action, "figure", "") not in ("", hero.id):
        return _NOT_NOW
    if hero.is_captive and not isinstance(action, _OPEN_TO_CAPTIVES):
        return Refusal("HQ-QUEST-3", "A freed captive can only move, defend and leave.")
    if is_in_rock(known, hero) and not isinstance(action, (do.Move, do.EndTurn)):
        return Refusal("HQ-FAQ-6", "Inside the rock a hero can only move on.")
    return _hero_refusal(view, hero, action)


def _hero_refusal(view: View, hero: Hero, action: Action) -> Refusal | None:
    known = view.known
    match action:
        case do.EndTurn():
            return None
        case do.RollMove():
            return movement.roll_refusal(known)
        case do.Move():
            return movement.move_refusal(known, hero, action)
        case do.Open():
            return looking.open_refusal(known, hero, action)
        case do.Attack():
            return combat.attack_refusal(known, hero, action)
        case do.Cast():
            return spells.cast_refusal(view, hero, action)
        case do.SearchTreasure():
            return searching.treasure_refusal(known, hero, action)
        case do.SearchTraps() | do.SearchDoors():
            return searching.find_refusal(known, hero)
        case do.Disarm():
            return traps.disarm_refusal(known, hero, action)
        case do.Use():
            return equipment.use_refusal(known, hero, action)
        case do.Give():
            return equipment.give_refusal(known, hero, action)
        case do.PickUp():
            return treasure.pick_up_refusal(known, hero, action)
        case do.Free():
            return treasure.free_refusal(known, hero, action)
        case do.Leave():
            return goals.leave_refusal(known, hero)
        case do.Abandon():
            return goals.abandon_refusal(known, hero)
    return Refusal("HQ-END-6", "That is done only before the quest begins.")


def _master_refusal(view: View, action: Action) -> Refusal | None:
    known = view.known
    if isinstance(action, do.EndTurn):
        return None
    if not isinstance(action, (do.Move, do.Attack, do.Cast)):
        return Refusal("HQ-MON-2", "Monsters only move, attack and cast.")
    figure = known.figure(action.figure)
    if not figure or (figure.id != known.turn.figure and figure.id not in known.waiting):
        return Refusal("HQ-MON-4", "That figure has finished, or cannot play this turn.")
    if isinstance(action, do.Move):
        return movement.move_refusal(known, figure, action)
    if isinstance(action, do.Attack):
        return combat.monster_attack_refusal(known, figure, action)
    if isinstance(figure, Hero):
        return Refusal("HQ-CHAOS-3", "A commanded hero only moves and attacks.")
    return spells.cast_refusal(view, figure, action)


def actions(view: View, seat: Seat) -> list[Action]:
    """A move is offered for each square of the very reach that `refusal` looks in."""
    known = view.known
    if known.outcome:
        return []
    legal = [action for action in _candidates(view, seat) if not refusal(view, seat, action)]
    if seat == MASTER:
        for figure in minions(known):
            reach = movement.walker(known, figure).reach()
            legal += [do.Move(square, figure.id) for square in squares_in(reach)]
    elif known.turn.points and (hero := known.hero_playing) and hero.seat == seat:
        legal += [_STEPS[square] for square in squares_in(movement.walker(known, hero).reach())]
    return legal


def _candidates(view: View, seat: Seat) -> Iterator[Action]:
    known = view.known
    if own := known.hero(seat):
        yield from (do.Drink(name) for name in dict.fromkeys(i.id for i in own.items if i.potion))
        if known.phase != "play":
            yield from preparing.candidates(known, own)
            yield from _gifts(own, known.party)
        elif (hero := known.hero_playing) and hero.seat == seat:
            yield from _hero_candidates(view, hero)
        return
    yield do.EndTurn()
    for figure in minions(known):
        beside = known.edges.beside(1 << figure.at)
        yield from (do.Attack(hero.id, figure.id) for hero in known.party if beside >> hero.at & 1)
        if isinstance(figure, Monster):
            yield from _casts(view, figure, figure.id)


def _hero_candidates(view: View, hero: Hero) -> Iterator[Action]:
    known, turn = view.known, view.known.turn
    yield from (do.EndTurn(), do.RollMove(), do.Leave(), do.Abandon())
    yield from (do.Open(door.a, door.b) for door in known.doors if hero.at in (door.a, door.b))
    yield from (do.PickUp(pile.id) for pile in known.piles)
    yield from (do.Free(prisoner.id) for prisoner in known.prisoners)
    near = known.edges.beside(1 << hero.at) | 1 << hero.at
    yield from _gifts(hero, [other for other in known.party if near >> other.at & 1])
    for item in {i.id: i for i in hero.items if i.power in equipment.USED_ALONE}.values():
        aims: list[Figure] = [*known.heroes] if item.power == "revive" else [*known.monsters]
        targets = [""] if item.power == "return" else [figure.id for figure in aims]
        yield from (do.Use(item.id, target) for target in targets)
    if turn.acted and not turn.again:
        return
    for weapon in figures.weapons(hero) if known.monsters else ():
        for monster in known.monsters:
            yield do.Attack(monster.id, weapon=weapon.id)
            if weapon.throwable:
                yield do.Attack(monster.id, weapon=weapon.id, thrown=True)
    yield from _casts(view, hero, "")
    yield from (do.SearchTraps(), do.SearchDoors())
    yield from map(do.SearchTreasure, searching.search_areas(known, hero))
    yield from (do.Disarm(trap.at) for trap in known.traps)


def _gifts(hero: Hero, others: list[Hero]) -> Iterator[Action]:
    for other in others:
        if other is not hero:
            yield from (do.Give(other.id, name) for name in dict.fromkeys(i.id for i in hero.items))
            yield do.Give(other.id, gold=hero.gold)


def _casts(view: View, caster: Figure, figure: str) -> Iterator[Action]:
    known = view.known
    for name in dict.fromkeys(spells.spells_of(view, caster)):
        if spells.casting_refusal(view, caster, name):
            continue
        spell = spells.card(caster, name)
        if spell.opens_door:
            yield from (do.Cast(name, door=(door.a, door.b)) for door in known.doors)
        if spell.rusts:
            for hero in known.party:
                for item in dict.fromkeys(item.id for item in spells.rusting(hero)):
                    yield do.Cast(name, hero.id, figure, item=item)
        elif spell.target in ("hero", "monster"):
            targets = known.party if spell.target == "hero" else known.monsters
            yield from (do.Cast(name, target.id, figure) for target in targets)
        elif spell.target == "ray":
            yield from (do.Cast(name, figure=figure, direction=way) for way in COMPASS)
        else:
            yield do.Cast(name, figure=figure)
