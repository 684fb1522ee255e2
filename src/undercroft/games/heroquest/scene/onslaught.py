"""What a minion can do, as previews: a walk, a blow or a Chaos spell, and the walk before it."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen import english
from undercroft.core.screen.scene import Button, Highlight, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, UNARMED
from undercroft.games.heroquest.rules import figures, movement, sight, spells
from undercroft.games.heroquest.rules.routes import FAR, Path
from undercroft.games.heroquest.scene import chances, names, ways
from undercroft.games.heroquest.scene.deeds import Deed
from undercroft.games.heroquest.scene.errands import Via
from undercroft.games.heroquest.scene.minion import Minion
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.scene.shapes import cells, centre
from undercroft.games.heroquest.state import Hero
from undercroft.space.grid import Square, mask_of


def reading(minion: Minion, path: Path, then: do.Attack | do.Cast | None = None) -> Preview:
    """The walk must be one that it can make."""
    figure = minion.figure
    there = minion.arrived(path[-1]) if path else minion
    deed = _describe(there, then) if then else Deed(f"Move {the(figure.who)} here", rule="HQ-MON-1")
    if then and (refusal := there.refusal(then)):
        return Preview(deed.label, refusal=refusal)
    pace = f"Move {len(path)} of its {names.squares(minion.way.points)}." if path else ""
    lines = tuple(filter(None, [pace, *deed.text.splitlines(), _forfeit(minion)]))
    warnings = (deed.warning,) if deed.warning else ()
    route = (Route("route:now", "now", tuple(map(centre, (figure.at, *path)))),) if path else ()
    detail = " ".join([*lines, *warnings])
    button = Button(deed.label, detail, rule=deed.rule, command=minion.command(path, then))
    return Preview(deed.label, deed.odds, lines, warnings, (*route, *deed.shapes), (button,))


def walk(minion: Minion, square: Square, via: Via) -> Preview:
    """There, or as far as it can go towards there."""
    way, figure = minion.way, minion.figure
    path = ways.by_way_of(way, 1 << square, via, way.points)
    part = ways.leg(way, path or ())
    if path and part == path:
        return reading(minion, path)
    if path and part:
        closer = reading(minion, part)
        title = f"Move {the(figure.who)} closer"
        rest = Route("route:later", "later", tuple(map(centre, path[len(part) - 1 :])))
        buttons = (replace(closer.buttons[0], label=title),)
        return replace(closer, title=title, shapes=(*closer.shapes, rest), buttons=buttons)
    refusal = minion.refusal(do.Move(square, figure.id))
    refusal = refusal or Refusal("HQ-MAP-3", "A waypoint is blocked, or has not been seen.")
    return Preview(f"Move {the(figure.who)}", refusal=refusal)


def blow(minion: Minion, hero: Hero, via: Via = ()) -> Preview:
    action = do.Attack(hero.id, minion.figure.id)
    path = minion.approach(action, minion.known.edges.beside(1 << hero.at), via)
    found = reading(minion, path or (), action)
    if path is None and (not found.refusal or found.refusal.rule == "HQ-MON-2"):
        reason = f"It cannot get beside {the(hero.who)} this turn."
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


def hexes(minion: Minion, name: str, hero: Hero, via: Via = ()) -> Iterator[Preview]:
    """A spell on one hero, after a walk to where he can be seen. Rust has one for each item."""
    rusting = dict.fromkeys(item.id for item in spells.rusting(hero))
    near = sight.lines(minion.known).field(hero.at)
    for item in rusting if CHAOS_SPELLS[name].rusts and rusting else [""]:
        action = do.Cast(name, hero.id, minion.figure.id, item=item)
        yield reading(minion, minion.approach(action, near, via) or (), action)


def _forfeit(minion: Minion) -> str:
    known = minion.known
    last = known.figure(known.turn.figure)
    if not last or last is minion.figure:
        return ""
    other = Minion(minion.view, last)
    strikes = (not other.refusal(do.Attack(hero.id, last.id)) for hero in known.party)
    if other.spells or any(strikes):
        return f"The last to move, {the(last.who)}, gives up its action."
    return ""


def _describe(minion: Minion, action: do.Attack | do.Cast) -> Deed:
    known, figure = minion.known, minion.figure
    if isinstance(action, do.Cast):
        return _cast(minion, action)
    target = known.figure(action.target)
    assert target
    weapon = figures.hand_weapon(figure) if isinstance(figure, Hero) else UNARMED
    dice = figures.attack_dice(known, figure, weapon)
    return Deed(
        f"{the(figure.who, True)} attacks {the(target.who)}",
        f"{english.dice(dice)} against {figures.defend_dice(known, target)}.",
        "HQ-MON-1",
        chances.harm(chances.blow(known, dice, target), target),
        shapes=(Highlight("aim", "target", cells(1 << target.at)),),
    )


def _cast(minion: Minion, action: do.Cast) -> Deed:
    known, caster, spell = minion.known, minion.figure, CHAOS_SPELLS[action.spell]
    struck = spells.victims(known, caster, spell, action)
    label, lines = f"Cast {spell.name}", [spell.text]
    shapes: list[Shape] = [Highlight("aim", "target", cells(mask_of(each.at for each in struck)))]
    if spell.target == "hero":
        (hero,) = struck
        item = figures.carried(hero, action.item) if isinstance(hero, Hero) else None
        label += f" on {the(hero.who)}" + (f"'s {item.name}" if item else "")
        shapes.append(Route("shot", "shot", (centre(caster.at), centre(hero.at))))
        return Deed(
            label,
            spell.text,
            spell.rule,
            chances.of_spell(known, spell, hero),
            shapes=tuple(shapes),
        )
    if spell.target == "ray":
        label += f" to the {action.direction}"
        squares = mask_of(spells.bolt(known, caster.at, action.direction))
        shapes.insert(0, Highlight("area", "template", cells(squares)))
    elif spell.target != "caster":
        shapes.insert(0, Highlight("area", "template", cells(sight.surroundings(known, caster.at))))
    lines += (f"{each.name}: {chances.of_spell(known, spell, each)}." for each in struck)
    own = [each.who for each in struck if not each.who.is_hero]
    warning = f"It strikes {names.company(own)} too." if own else ""
    return Deed(label, "\n".join(lines), spell.rule, warning=warning, shapes=tuple(shapes))
