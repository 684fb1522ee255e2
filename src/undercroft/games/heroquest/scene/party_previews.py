"""Previews of the orders that move all of one person's figures."""

from fractions import Fraction

from undercroft.core.screen.message import (
    Text,
    listed,
    percent,
    say,
    say_count,
    sentences,
    spelt,
)
from undercroft.core.screen.scene import Button, Command, Highlight, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders import marching, ways
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.kinds import March
from undercroft.games.heroquest.rules import traps
from undercroft.games.heroquest.rules.routes import hero_walker
from undercroft.games.heroquest.scene import aims, chances, floor_previews
from undercroft.games.heroquest.scene.shapes import cells, centres
from undercroft.games.heroquest.state import Door, Hero, Trap, Turn
from undercroft.space.grid import Square, first_in, mask_of, squares_in

_ONWARD = say("Turn by turn, until they arrive or anything of note is seen.")


def to_square(actor: Actor, square: Square, label: Text) -> list[Preview]:
    """This and the three below give one reading, or none if the party cannot go now."""
    company = marching.company(actor, 1 << square)
    places = marching.places(actor.known, square, company)
    order = March(_ids(company), places, actor.hero.id)
    return _reading(actor, company, order, label, _ONWARD)


def to_door(actor: Actor, door: Door) -> list[Preview]:
    """The sturdiest opens it, unless another stands there already."""
    known = actor.known
    side = known.edges.nearest(1 << actor.hero.at, known.open_floor, door.sides)
    company = marching.company(actor, side)
    if not (heroes := [hero for hero in company if not hero.is_captive]):
        return []
    opener = max(heroes, key=lambda hero: (side >> hero.at & 1, hero.body))
    places = marching.places(known, first_in(side), company)
    if places[:1] != (first_in(side),) or known.occupied & side & ~(1 << opener.at):
        return []
    order = March(_ids(company), places, opener.id, do.Open(door.a, door.b))
    text = say(
        "Once all have come, {opener} opens it, with a whole turn in hand.", opener=the(opener.who)
    )
    return _reading(actor, company, order, say("Gather the party, then open it"), text)


def to_trap(actor: Actor, trap: Trap) -> list[Preview]:
    """The others end their turns while the one who is best at it walks up and disarms it."""
    known, near = actor.known, traps.disarmed_from(actor.known, trap)
    company = marching.company(actor, near & known.open_floor)
    able = [hero for hero in company if traps.can_disarm(hero, trap)]
    if not able or traps.can_disarm(actor.hero, trap):
        return []
    expert = max(able, key=lambda hero: traps.disarming(known, hero, trap) or 0)
    free = near & known.open_floor & ~known.trap_squares & ~(known.occupied & ~(1 << expert.at))
    path = (expert.at,) if free >> expert.at & 1 else marching.path_to(known, expert, free)
    if not path or known.trap_squares & mask_of(path) or known.occupied >> trap.at & 1:
        return []
    order = March((expert.id,), path[-1:], expert.id, do.Disarm(trap.at))
    label, text = (
        say("Have {expert} disarm it", expert=the(expert.who)),
        say("The others wait. To fail is to spring it."),
    )
    seats = tuple(dict.fromkeys(hero.seat for hero in known.party if hero.seat in actor.held))
    button = Button(label, text, rule="HQ-DISARM-2", command=Command(seats, order))
    route = Route("route:later", "later", centres(actor.board, (expert.at, *path)))
    odds = chances.worded(traps.disarming(known, expert, trap), say("{odds} disarm"))
    return [Preview(label, odds, (text,), shapes=(route,), buttons=(button,))]


def out(actor: Actor) -> list[Preview]:
    company = marching.company(actor, actor.known.exit)
    order = March(_ids(company), tuple(squares_in(actor.known.exit)), leave=True)
    return _reading(actor, company, order, say("Lead the party out"), _ONWARD)


def _ids(company: list[Hero]) -> tuple[str, ...]:
    return tuple(hero.id for hero in company)


def _reading(
    actor: Actor, company: list[Hero], order: March, label: Text, text: Text
) -> list[Preview]:
    known = actor.known
    step = marching.follow(actor, order) if actor.hero in company and company[1:] else None
    if not step or not step[1]:
        return []
    shapes: list[Shape] = [Highlight("places", "choice", cells(actor.board, mask_of(order.places)))]
    leaps: list[Fraction] = []
    crossed: list[Text] = []
    for hero in company:
        goal = marching.goal_of(known, hero, order)
        if not goal >> hero.at & 1 and (path := marching.path_to(known, hero, goal)):
            shapes.append(
                Route(f"route:{hero.id}", "later", centres(actor.board, (hero.at, *path)))
            )
            jumped = ways.jumped(known, hero_walker(known, hero, Turn(rolled=True)), path)
            leaps += (traps.jumping(known, hero, trap) or Fraction() for trap in jumped)
            crossed += floor_previews.on_the_way(known, hero, path)
    warnings = [aims.leaving_warning(known, company) if order.leave else ""]
    if crossed:
        warnings.append(say("The way lies over {terrain}.", terrain=listed(dict.fromkeys(crossed))))
    if jumps := len(leaps):
        odds = percent(min(leaps))
        warnings.append(
            say(
                "It takes {jumps} over a trap, at {odds} to clear.",
                jumps=say_count("a jump", "{number} jumps", jumps, number=spelt(jumps)),
                odds=odds,
            )
        )
    if left := [the(h.who) for h in known.party if h.seat in actor.held and h not in company]:
        warnings.append(say("{Who} cannot get there.", who=listed(left)))
    said = tuple(filter(None, warnings))
    command = Command(tuple(dict.fromkeys(hero.seat for hero in company)), order)
    button = Button(label, text, confirm=sentences(*said), command=command)
    return [Preview(label, "", (text,), said, tuple(shapes), (button,))]
