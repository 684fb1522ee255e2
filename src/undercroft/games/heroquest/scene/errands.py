"""A walk, and what is done at its end, as a preview whose one button gives the order."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen import english
from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.rules import movement
from undercroft.games.heroquest.rules.routes import FAR, Path
from undercroft.games.heroquest.scene import chances, deeds, names, ways
from undercroft.games.heroquest.scene.actor import Actor
from undercroft.games.heroquest.scene.deeds import Deed
from undercroft.games.heroquest.scene.names import CONDITIONS, the
from undercroft.games.heroquest.scene.orders import Go
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.state import Figure
from undercroft.space.grid import Mask, Square, first_in, mask_of, squares_in

Via = Sequence[Square]

_SPENT = Refusal("HQ-MOVE-1", "No movement is left this turn.")


def merged(readings: Sequence[Preview]) -> Preview:
    """The first reading's words, and every reading's button."""
    buttons = {button.label: button for each in reversed(readings) for button in each.buttons}
    labels = dict.fromkeys(button.label for each in readings for button in each.buttons)
    return replace(readings[0], buttons=tuple(buttons[label] for label in labels))


def relabelled(reading: Preview, label: str) -> Preview:
    return replace(reading, buttons=tuple(replace(each, label=label) for each in reading.buttons))


def errand(actor: Actor, action: Action, near: Mask, via: Via = ()) -> list[Preview]:
    """Walk to whichever of these squares the rules allow the action from, and take it."""
    if not via and near >> actor.hero.at & 1 and not actor.refusal(action):
        return [deeds.preview(actor, action)]
    there = actor.next_turn if actor.may_go_far else actor.arrived
    near &= actor.footing
    refusals = {square: there(square).refusal(action) for square in squares_in(near)}
    if stands := mask_of(square for square, refusal in refusals.items() if not refusal):
        return walks(actor, stands, action, via=via)
    refusal = next(iter(refusals.values()), None) or actor.refusal(action)
    return [Preview(deeds.describe(actor, action).label, refusal=refusal)]


def walks(
    actor: Actor, goal: Mask, then: Action | None = None, title: str = "", via: Via = ()
) -> list[Preview]:
    """By the safest way, and then by any shortcut."""
    path = ways.safest(actor, goal, via)
    if path is None or not (path or then):
        title = deeds.describe(actor, then).label if then else title
        foe = actor.known.monster(then.target) if isinstance(then, do.Attack) else None
        refusal = no_way(actor, goal, via, foe)
        closer = _closer(actor, goal, refusal) if then and not via else []
        return closer or [Preview(title, refusal=refusal)]
    readings = [walk(actor, path, then, title)]
    if not via and (short := ways.shortcut(actor, path)):
        verb = "Jump" if ways.jumped(actor.known, actor.way, short) else "Cut through"
        label = f"{verb}, and save {names.squares(len(path) - len(short))}"
        if (daring := relabelled(walk(actor, short, then, title), label)).buttons:
            readings = [*readings, daring] if readings[0].buttons else [daring]
    return readings


def _closer(actor: Actor, goal: Mask, refusal: Refusal) -> list[Preview]:
    """With others in the way, as near as he can get."""
    known, way = actor.known, ways.on_foot(actor.known, actor.way)
    free = replace(way, through=way.through & ~way.hazards).reach() | 1 << way.at
    nearest = known.edges.nearest(goal, known.open_floor, free)
    if not nearest or nearest >> way.at & 1:
        return []
    reading = walk(actor, way.route(nearest), title="Move closer")
    return [replace(reading, lines=(refusal.reason, *reading.lines))] if reading.buttons else []


def no_way(actor: Actor, goal: Mask, via: Via = (), foe: Figure | None = None) -> Refusal:
    """The rules' reason against the way that he would take, were no figure in it."""
    known, way = actor.known, replace(actor.way, points=FAR)
    for square in via:
        if not way.through >> square & 1:
            return Refusal("HQ-MAP-3", "A waypoint is blocked, or has not been seen.")
    alone = replace(way, through=way.through | known.open_floor, taken=0)
    path = alone.route(goal & ~way.taken) or alone.route(goal)
    refusal = (path and way.refusal(path)) or movement.out_of_reach(way, first_in(goal))
    end = path[-1] if path else first_in(goal)
    barred = next((square for square in path if not way.through >> square & 1), end)
    for figure in (*known.monsters, *known.party):
        if figure.at == barred and figure is not actor.hero:
            return replace(refusal, reason=_obstruction(figure, foe))
    return refusal


def _obstruction(figure: Figure, foe: Figure | None) -> str:
    if foe and figure.id == foe.id:
        return f"No free square beside {the(foe.who)} can be reached."
    if foe and figure.name == foe.name:
        return f"Another {figure.name} is in the way."
    return f"{the(figure.who, True)} is in the way."


def walk(actor: Actor, path: Path, then: Action | None = None, title: str = "") -> Preview:
    hero, turn = actor.hero, actor.turn
    end = path[-1] if path else hero.at
    deed = deeds.describe(actor.arrived(end), then) if then else Deed(title)
    now = ways.leg(actor.at_best, path)
    far = actor.may_go_far
    if turn.rolled and not now and not far:
        refusal = actor.refusal(do.Move(end, path=path))
        return Preview(deed.label, refusal=refusal if turn.points or turn.acted else _SPENT)
    is_put_off = bool(then and actor.arrived(end).refusal(then))
    steps = len(path) + (0 if is_put_off else deed.steps)
    chance = actor.chance(steps)
    if then and not chance and not far:
        deed, then = Deed("Move closer", f"{deed.label}: out of reach this turn."), None
    is_sure = chance == 1 and not is_put_off
    command = actor.command(Go(hero.id, (hero.at, *path), then, far and not is_sure))
    lines = [*_pace(actor, len(path), len(now), steps), deed.text]
    if is_put_off and now == path:
        lines.append("The turn ends first, and it is done in the next.")
    risks, confirm = _risks(actor, path)
    lost = deeds.forfeit(actor, deed, len(path)) if chance and not is_put_off else ""
    arrival = f"{percent(chance)} to get there" if 0 < chance < 1 else ""
    if deed.odds and arrival:
        lines[0] = f"{lines[0].removesuffix('.')}: {arrival}."
    odds = deed.odds or arrival
    lines.append(lost)
    warnings = tuple(filter(None, [*risks, deed.warning]))
    button = Button(
        deed.label,
        " ".join(filter(None, [*lines, *warnings])),
        rule=deed.rule,
        confirm=confirm or deed.confirm,
        command=command,
    )
    shapes = (*_routes(hero.at, path, len(now)), *deed.shapes)
    return Preview(deed.label, odds, tuple(filter(None, lines)), warnings, shapes, (button,))


def _pace(actor: Actor, length: int, now: int, steps: int) -> Iterator[str]:
    turn, chance = actor.turn, actor.chance(steps)
    if not length:
        return
    if turn.rolled and now == length:
        yield f"Move {length} of your {names.squares(turn.points)}."
    elif turn.rolled:
        yield f"{names.squares(length)}: {now or 'none'} now, {length - now} later."
    else:
        yield f"Roll, and move {names.squares(length)}{'' if chance else ': more than one turn'}."
    if chance < 1 and actor.may_go_far:
        yield f"{'If short, ends' if chance else 'Ends'} the turn and walks on in the next."
        if waiting := [the(other.who) for other in actor.companions]:
            yield f"{english.upper_first(english.listed(waiting))} will wait meanwhile."
    if not turn.rolled:
        for condition in dict.fromkeys(actor.hero.conditions):
            if condition in ("swift", "mist", "ghostly"):
                yield f"The roll uses up: {CONDITIONS[condition][0]}."


def _risks(actor: Actor, path: Path) -> tuple[list[str], str]:
    """The warnings, and the one of them that must be confirmed."""
    known, way, grave = actor.known, actor.way, ""
    risks = [
        f"Jumps the {names.trap(trap)}: {percent(chances.JUMPING)} to clear it."
        for trap in ways.jumped(known, way, path)
    ]
    if not path:
        return risks, grave
    end, hero = path[-1], the(actor.hero.who, True)
    if way.hazards >> end & 1 and (trap := known.trap(end)):
        grave = f"{hero} will fall in." if trap.sprung else f"This springs the {names.trap(trap)}."
    elif (known.rock | known.blocks) >> end & 1:
        grave = f"That is solid rock. {hero} dies if the move ends there."
    elif way.blind >> end & 1:
        grave = f"That square is unseen, and may be rock. {hero} dies if the move ends in rock."
    elif way.blind & mask_of(path):
        risks.append("Crosses rock or unseen squares. To be stopped in rock is death.")
    return [*risks, grave], grave


def _routes(start: Square, path: Path, now: int) -> Iterator[Shape]:
    points = tuple(map(centre, (start, *path)))
    if now:
        yield Route("route:now", "now", points[: now + 1])
    if now < len(path):
        yield Route("route:later", "later", points[now:])


def this_turn_only(reading: Preview) -> list[Preview]:
    """The same walk, if it might end the turn, without doing so."""
    for button in reading.buttons:
        if button.command and isinstance(order := button.command.order, Go) and order.far:
            command = replace(button.command, order=replace(order, far=False))
            label, detail = "This turn only", "Stop where the movement runs out."
            if any(shape.id == "route:now" for shape in reading.shapes):
                button = replace(button, label=label, detail=detail, command=command)
                return [replace(reading, buttons=(button,))]
    return []
