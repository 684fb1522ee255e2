"""What a minion can do, as previews: a walk, a blow or a Chaos spell, and the walk before it."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, say, sentences
from undercroft.core.screen.scene import Button, Highlight, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.entries import UNARMED
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders import ways
from undercroft.games.heroquest.rules import aiming, figures, movement, sight
from undercroft.games.heroquest.rules.routes import FAR, Path
from undercroft.games.heroquest.scene import (
    chances,
    descriptions,
    floor_previews,
    names,
    power_previews,
)
from undercroft.games.heroquest.scene.descriptions import Description
from undercroft.games.heroquest.scene.minion import Minion
from undercroft.games.heroquest.scene.shapes import cells, centres
from undercroft.games.heroquest.scene.walk_previews import Via
from undercroft.games.heroquest.state import Figure, Hero
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Square


def reading(minion: Minion, path: Path, then: do.Attack | do.Cast | None = None) -> Preview:
    """The walk must be one that it can make."""
    figure = minion.figure
    there = minion.arrived(path[-1], path) if path else minion
    deed = (
        _describe(there, then)
        if then
        else Description(say("Move {figure} here", figure=the(figure.who)), rule="HQ-MON-1")
    )
    if then and (refusal := there.refusal(then)):
        return Preview(deed.label, refusal=refusal)
    pace = (
        say(
            "Move {length} of its {squares}.",
            length=min(minion.way.cost(path), minion.way.points),
            squares=names.squares(minion.way.points),
        )
        if path
        else ""
    )
    lines = tuple(filter(None, [pace, deed.text, *deed.more, _forfeit(minion)]))
    floor = floor_previews.of_walk(minion.known, figure, path)
    warnings = tuple(filter(None, [*floor.warnings, deed.warning]))
    route: tuple[Shape, ...] = (
        (Route("route:now", "now", centres(minion.board, (figure.at, *path))),) if path else ()
    )
    if there.figure.tail is not None and path:
        route += (Highlight("body", "choice", cells(minion.board, there.figure.squares)),)
    detail = sentences(*lines, *warnings)
    button = Button(deed.label, detail, rule=deed.rule, command=minion.command(path, then))
    return Preview(
        deed.label, deed.odds, lines, warnings, (*route, *floor.shapes, *deed.shapes), (button,)
    )


def walk(minion: Minion, square: Square, via: Via) -> Preview:
    """There, or as far as it can go towards there."""
    way, figure = minion.way, minion.figure
    path = ways.by_way_of(way, 1 << square, via, way.points)
    part = ways.leg(way, path or ())
    if path and part == path:
        return reading(minion, path)
    if path and part:
        closer = reading(minion, part)
        title = say("Move {figure} closer", figure=the(figure.who))
        rest = Route("route:later", "later", centres(minion.board, path[len(part) - 1 :]))
        buttons = (replace(closer.buttons[0], label=title),)
        return replace(closer, title=title, shapes=(*closer.shapes, rest), buttons=buttons)
    refusal = minion.refusal(do.Move(square, figure.id))
    refusal = refusal or Refusal("HQ-MAP-3", say("A waypoint is blocked, or has not been seen."))
    return Preview(say("Move {figure}", figure=the(figure.who)), refusal=refusal)


def blow(minion: Minion, hero: Hero, via: Via = ()) -> Preview:
    action = do.Attack(hero.id, minion.figure.id)
    path = minion.approach(action, minion.posts(hero), via)
    found = reading(minion, path or (), action)
    if path is None and found.refusal and found.refusal.rule == "HQ-X-11":
        reason = say("It cannot get at {hero} this turn.", hero=the(hero.who))
        return Preview(found.title, refusal=Refusal("HQ-X-11", reason))
    if path is None and (not found.refusal or found.refusal.rule == "HQ-MON-2"):
        reason = say("It cannot get beside {hero} this turn.", hero=the(hero.who))
        return Preview(found.title, refusal=Refusal("HQ-MON-2", reason))
    return found


def pursuit(minion: Minion, hero: Hero) -> list[Preview]:
    """Towards a hero who is out of its reach."""
    known = minion.known
    way = replace(movement.walker(known, minion.figure), points=FAR)
    free = way.reach() & ~way.hazards | 1 << way.at
    nearest = known.edges.nearest(1 << hero.at, known.open_floor, free)
    path = () if nearest >> way.at & 1 else way.route(nearest)
    return [walk(minion, path[-1], ())] if path and minion.reach else []


def casts(minion: Minion, spell: Ability, target: Figure, via: Via = ()) -> Iterator[Preview]:
    """On one figure, after a walk to where it can be seen; one for each item at stake."""
    destroy, near = spell.verb(verbs.Destroy), sight.lines(minion.known).field(target.at)
    items = [each.id for each in aiming.perishable(target, destroy.tagged)] if destroy else []
    for item in dict.fromkeys(items or [""]):
        action = do.Cast(spell.id, target.id, minion.figure.id, item=item)
        yield reading(minion, minion.approach(action, near, via) or (), action)


def _forfeit(minion: Minion) -> Text:
    known = minion.known
    last = known.figure(known.turn.figure)
    if not last or last is minion.figure:
        return ""
    other = Minion(minion.view, last)
    strikes = (not other.refusal(do.Attack(hero.id, last.id)) for hero in known.party)
    if other.spells or any(strikes):
        return say("The last to move, {last}, gives up its action.", last=the(last.who))
    return ""


def _describe(minion: Minion, action: do.Attack | do.Cast) -> Description:
    known, figure = minion.known, minion.figure
    if isinstance(action, do.Cast):
        return descriptions.cast(known, figure, action)
    target = known.figure(action.target)
    assert target
    weapon = figures.hand_weapon(figure) if isinstance(figure, Hero) else UNARMED
    dice = figures.attack_dice(known, figure, weapon, target)
    robbed = power_previews.defender(known, figure, weapon, target)
    deed = Description(
        say("{Who} attacks {target}", who=the(figure.who), target=the(target.who)),
        descriptions.rolls(known, figure, dice, robbed),
        "HQ-MON-1",
        chances.harm(chances.blow(known, figure, dice, robbed), target),
        shapes=(Highlight("aim", "target", cells(minion.board, 1 << target.at)),),
    )
    return descriptions.with_results(deed, power_previews.of_attack(known, figure, weapon, target))
