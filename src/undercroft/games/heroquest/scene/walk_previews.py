"""A walk, and what is done at its end, as a preview whose one button gives the order."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, listed, percent, say, sentences, written
from undercroft.core.screen.scene import Button, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders import ways
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.kinds import Go
from undercroft.games.heroquest.rules import movement, statuses, traps
from undercroft.games.heroquest.rules.routes import FAR, Path
from undercroft.games.heroquest.scene import chances, descriptions, floor_previews, names
from undercroft.games.heroquest.scene.descriptions import Description
from undercroft.games.heroquest.scene.shapes import centres
from undercroft.games.heroquest.state import Figure, Trap
from undercroft.space.grid import Mask, Square, first_in, mask_of, squares_in

Via = Sequence[Square]

_SPENT = Refusal("HQ-MOVE-1", say("No movement is left this turn."))


def merged(readings: Sequence[Preview]) -> Preview:
    """The first reading's words, and every reading's button."""
    buttons = {button.label: button for each in reversed(readings) for button in each.buttons}
    labels = dict.fromkeys(button.label for each in readings for button in each.buttons)
    return replace(readings[0], buttons=tuple(buttons[label] for label in labels))


def relabelled(reading: Preview, label: Text) -> Preview:
    return replace(reading, buttons=tuple(replace(each, label=label) for each in reading.buttons))


def errand(actor: Actor, action: Action, near: Mask, via: Via = ()) -> list[Preview]:
    """Walk to whichever of these squares the rules allow the action from, and take it."""
    if not via and near >> actor.hero.at & 1 and not actor.refusal(action):
        return [descriptions.preview(actor, action)]
    there = actor.next_turn if actor.may_go_far else actor.arrived
    near &= actor.footing
    refusals = {square: there(square).refusal(action) for square in squares_in(near)}
    if stands := mask_of(square for square, refusal in refusals.items() if not refusal):
        return walks(actor, stands, action, via=via)
    refusal = next(iter(refusals.values()), None) or actor.refusal(action)
    return [Preview(descriptions.describe(actor, action).label, refusal=refusal)]


def walks(
    actor: Actor, goal: Mask, then: Action | None = None, title: Text = "", via: Via = ()
) -> list[Preview]:
    """By the safest way, and then by any shortcut."""
    path = ways.safest(actor, goal, via)
    if path is None and not via and (first := ways.to_a_carrier(actor.known, actor.hero, goal)):
        reading = walk(actor, first, title=say("Move towards it"))
        return [replace(reading, lines=(say("No walk leads there, but this may."), *reading.lines))]
    if path is None or not (path or then):
        title = descriptions.describe(actor, then).label if then else title
        foe = actor.known.monster(then.target) if isinstance(then, do.Attack) else None
        refusal = no_way(actor, goal, via, foe)
        closer = _closer(actor, goal, refusal) if then and not via else []
        return closer or [Preview(title, refusal=refusal)]
    readings = [walk(actor, path, then, title)]
    if not via and (short := ways.shortcut(actor, path)):
        is_jump = ways.jumped(actor.known, actor.way, short)
        saving = (
            say("Jump, and save {squares}") if is_jump else say("Cut through, and save {squares}")
        )
        label = saving.given(squares=names.squares(len(path) - len(short)))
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
    reading = walk(actor, way.route(nearest), title=say("Move closer"))
    return [replace(reading, lines=(refusal.reason, *reading.lines))] if reading.buttons else []


def no_way(actor: Actor, goal: Mask, via: Via = (), foe: Figure | None = None) -> Refusal:
    """The rules' reason against the way that he would take, were no figure in it."""
    known, way = actor.known, replace(actor.way, points=FAR)
    for square in via:
        if not way.through >> square & 1:
            return Refusal("HQ-MAP-3", say("A waypoint is blocked, or has not been seen."))
    alone = replace(way, through=way.through | known.open_floor, taken=0)
    path = alone.route(goal & ~way.taken) or alone.route(goal)
    refusal = (path and way.refusal(path)) or movement.out_of_reach(way, first_in(goal))
    end = path[-1] if path else first_in(goal)
    barred = next((square for square in path if not way.through >> square & 1), end)
    for figure in (*known.monsters, *known.party):
        if barred in figure.ends and figure is not actor.hero:
            return replace(refusal, reason=_obstruction(figure, foe))
    return refusal


def _obstruction(figure: Figure, foe: Figure | None) -> Text:
    if foe and figure.id == foe.id:
        return say("No free square beside {foe} can be reached.", foe=the(foe.who))
    if foe and figure.name == foe.name:
        return say("Another {kind} is in the way.", kind=written(figure.name))
    return say("{Figure} is in the way.", figure=the(figure.who))


def walk(actor: Actor, path: Path, then: Action | None = None, title: Text = "") -> Preview:
    hero, turn = actor.hero, actor.turn
    end = path[-1] if path else hero.at
    if then and path and actor.way.carriers >> end & 1:  # he will not be there to do it
        then, title = None, say("Move towards it")
    deed = descriptions.describe(actor.arrived(end), then) if then else Description(title)
    far = actor.may_go_far
    now = ways.leg(actor.at_best, path, actor.shunned if far else 0, turn.moved)
    if turn.rolled and not now and not far:
        refusal = actor.refusal(do.Move(end, path=path))
        return Preview(deed.label, refusal=refusal if turn.points or turn.acted else _SPENT)
    is_put_off = bool(then and actor.arrived(end).refusal(then))
    steps = actor.way.needs(path) + (0 if is_put_off else deed.steps)
    chance = actor.chance(steps)
    if then and not chance and not far:
        deed, then = (
            Description(
                say("Move closer"), say("{deed}: out of reach this turn.", deed=deed.label)
            ),
            None,
        )
    is_sure = chance == 1 and not is_put_off
    command = actor.command(Go(hero.id, (hero.at, *path), then, far and not is_sure))
    arrival = say("{odds} to get there", odds=percent(chance)) if 0 < chance < 1 else ""
    lines = [
        *_pace(actor, path, len(now), steps, deed.odds and arrival),
        floor_previews.going(actor.way, path),
        deed.text,
        *deed.more,
    ]
    if is_put_off and now == path:
        lines.append(say("The turn ends first, and it is done in the next."))
    risks, confirm = _risks(actor, path)
    floor = floor_previews.of_walk(actor.known, hero, path)
    risks, confirm = [*risks, *floor.warnings], confirm or floor.grave
    lost = (
        descriptions.forfeit(actor, deed, actor.way.cost(path)) if chance and not is_put_off else ""
    )
    odds = deed.odds or arrival
    lines.append(lost)
    warnings = tuple(filter(None, [*risks, deed.warning]))
    button = Button(
        deed.label,
        sentences(*lines, *warnings),
        rule=deed.rule,
        confirm=confirm or deed.confirm,
        command=command,
    )
    shapes = (*_routes(actor.board, hero.at, path, len(now)), *floor.shapes, *deed.shapes)
    return Preview(deed.label, odds, tuple(filter(None, lines)), warnings, shapes, (button,))


def _pace(actor: Actor, path: Path, now: int, steps: int, arrival: Text) -> Iterator[Text]:
    length = len(path)
    turn, chance, squares = actor.turn, actor.chance(steps), names.squares(length)
    if not length:
        return
    if turn.rolled and now == length:
        yield say(
            "Move {length} of your {squares}.",
            length=min(actor.way.cost(path), turn.points),
            squares=names.squares(turn.points),
        )
    elif turn.rolled:
        yield say(
            "{squares}: {now} now, {later} later.",
            squares=squares,
            now=now or say("none"),
            later=length - now,
        )
    elif arrival or not chance:
        yield say(
            "Roll, and move {squares}: {odds}.",
            squares=squares,
            odds=arrival or say("more than one turn"),
        )
    else:
        yield say("Roll, and move {squares}.", squares=squares)
    if chance < 1 and actor.may_go_far:
        yield (
            say("If short, ends the turn and walks on in the next.")
            if chance
            else say("Ends the turn and walks on in the next.")
        )
        if waiting := listed(the(other.who) for other in actor.companions):
            yield say("{Who} will wait meanwhile.", who=waiting)
    if not turn.rolled:
        catalogue, hero = actor.known.catalogue, actor.hero
        doses = [
            statuses.dose(hero, trait) for trait in ("swift", "passes-monsters", "passes-walls")
        ]
        for lasting in dict.fromkeys(hero.lastings):
            if lasting in doses or catalogue.until(lasting) == "moves":
                yield say("The roll uses up: {what}.", what=names.lasting(catalogue, lasting)[0])


def _risks(actor: Actor, path: Path) -> tuple[list[Text], Text]:
    """The warnings, and the one of them that must be confirmed."""
    known, way = actor.known, actor.way
    grave: Text = ""
    risks = [_jump(actor, trap) for trap in ways.jumped(known, way, path)]
    if not path:
        return risks, grave
    end, hero = path[-1], the(actor.hero.who)
    if way.hazards >> end & 1 and (trap := known.trap(end)):
        grave = (
            say("{Hero} will fall in.", hero=hero)
            if trap.sprung
            else say("This springs {trap}.", trap=names.trap(trap))
        )
    elif (known.rock | known.blocks) >> end & 1:
        grave = say("That is solid rock. {Hero} dies if the move ends there.", hero=hero)
    elif way.blind >> end & 1:
        grave = say(
            "That square is unseen, and may be rock. {Hero} dies if the move ends in rock.",
            hero=hero,
        )
    elif way.blind & mask_of(path):
        risks.append(say("Crosses rock or unseen squares. To be stopped in rock is death."))
    return [*risks, grave], grave


def _jump(actor: Actor, trap: Trap) -> Text:
    chance, name = traps.jumping(actor.known, actor.hero, trap), names.trap(trap)
    if chance == 0:
        return say("Walks into {trap}, which he cannot jump.", trap=name)
    odds = chances.worded(chance, say("Jumps {trap}: {odds} to clear it.", trap=name))
    return odds or say("Jumps {trap}.", trap=name)


def _routes(board: Board, start: Square, path: Path, now: int) -> Iterator[Shape]:
    points = centres(board, (start, *path))
    if now:
        yield Route("route:now", "now", points[: now + 1])
    if now < len(path):
        yield Route("route:later", "later", points[now:])


def this_turn_only(reading: Preview) -> list[Preview]:
    """The same walk, if it might end the turn, without doing so."""
    for button in reading.buttons:
        if button.command and isinstance(order := button.command.order, Go) and order.far:
            command = replace(button.command, order=replace(order, far=False))
            label, detail = say("This turn only"), say("Stop where the movement runs out.")
            if any(shape.id == "route:now" for shape in reading.shapes):
                button = replace(button, label=label, detail=detail, command=command)
                return [replace(reading, buttons=(button,))]
    return []
