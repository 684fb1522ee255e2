"""Previews of marches: the whole party's, or one model's over several turns."""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, listed, say, sentences
from undercroft.core.screen.scene import Button, Command, Highlight, Preview, Route, Shape
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.dungeon.tiles import Exit, Feature, FeatureKind
from undercroft.games.advanced.orders import lifting, marching
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import March
from undercroft.games.advanced.rules import doors, models, phases
from undercroft.games.advanced.rules.goals import stairs_refusal
from undercroft.games.advanced.scene import descriptions, labels, names
from undercroft.games.advanced.scene.shapes import cells, centre
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import distance

_NO_WAY = Refusal("AHQ-EXP-8", say("No way leads there, or others are in it."))
_CLOSE = 6  # squares
_OBSTACLES = {
    "pit": say("a pit, to be leapt"),
    "chasm": say("a chasm, where a failed leap can kill"),
    "trap": say("a trap, which the first to reach it will try to disarm"),
    "rats": say("{hazard}, which bite"),
    "bats": say("{hazard}, which bite"),
    "mould": say("{hazard}, which can poison"),
}
_PARTY_HERE = say("Move the party here")


def _seats(actor: Actor) -> tuple[str, ...]:
    return tuple(dict.fromkeys(model.seat for model in actor.company))


def _company(actor: Actor, goals: Sequence[Square]) -> list[Model]:
    """Those who have a way there. The maiden never leads."""
    known = actor.known
    able = [
        model
        for model in actor.company
        if models.allowance(known, model) and travel.slope(known, model.at, goals)
    ]
    return sorted(able, key=lambda model: model.has("helpless"))


def _obstacles(known: Known, model: Model, goal: Square) -> Iterator[Feature]:
    way = travel.slope(known, model.at, [goal])
    if not way or (way.is_clear and not way.ground.mould):
        return
    for square in way.path(model.at):
        for feature in known.dungeon.features_of(known.dungeon.section(square)):
            is_new = feature.kind != "mould" or model.at not in feature.area
            if feature.kind in _OBSTACLES and square in feature.area and is_new:
                yield feature


def trap_ahead(actor: Actor, reading: Preview) -> Feature | None:
    """A spotted one close by, which the march in this reading would have to disarm."""
    known = actor.known
    buttons = [each for button in reading.buttons for each in (button, *button.menu)]
    order = next((button.command.order for button in buttons if button.command), None)
    if not isinstance(order, March):
        return None
    for model in actor.company:
        for feature in _obstacles(known, model, order.places[0]):
            if feature.kind == "trap" and distance(feature.at, model.at) <= _CLOSE:
                return feature
    return None


def _warnings(actor: Actor, order: March, company: list[Model]) -> list[Text]:
    known = actor.known
    features = (each for model in company for each in _obstacles(known, model, order.places[0]))
    met = dict.fromkeys(
        _OBSTACLES[each.kind].given(
            hazard=names.feature(known.catalogue, each) if each.entry else ""
        )
        for each in features
    )
    found = [*names.only(say("In the way: {obstacles}.", obstacles=listed(met, "; ")), met)]
    if isinstance(order.then, do.TakeStairs):
        return [*found, *descriptions.stairs_warnings(actor, order.then)]
    fallen = [m.noun() for m in known.party if m.is_standing and not m.is_conscious]
    found += [say("{Name} is left lying.", name=name) for name in fallen if company[1:]]
    stuck = [model.noun() for model in actor.company if model not in company]
    return found + [say("{Name} cannot come.", name=name) for name in stuck if company[1:]]


def _reading(actor: Actor, order: March | None, told: Preview) -> Preview:
    known = actor.known
    step = order and marching.follow(actor.view, phases.to_play(known)[0].seat, order)
    if not order or not step or (isinstance(step[0], do.Activate) and not step[1]):
        return Preview(told.title, refusal=_NO_WAY)
    company = [model for name in order.models if (model := known.model(name))]
    way = travel.slope(known, company[0].at, order.places[:1])
    path = [company[0].at, *(way.path(company[0].at) if way else ())]
    turns = -(-(len(path) - 1) // max(1, min(models.allowance(known, m) for m in company)))
    lines = names.only(
        say("About {turns}, stopping at anything new.", turns=names.turns(turns)), turns > 1
    )
    warnings = _warnings(actor, order, company)
    shapes: tuple[Shape, ...] = (
        Highlight("places", "choice", cells(order.places[: len(company)])),
        *[Route("route", "later" if turns > 1 else "now", tuple(map(centre, path)))] * (turns > 0),
    )
    confirm = sentences(*warnings, *(button.confirm for button in told.buttons))
    detail = sentences(descriptions.stated(told.odds), *told.lines, *told.warnings, *lines)
    button = Button(told.title, detail, confirm=confirm, command=Command(order.seats, order))
    if ways := _ways_through(known, company, order, button):
        button = Button(told.title, say("A portcullis is in the way."), menu=ways)
        warnings.insert(0, say("A portcullis is in the way. You choose how to pass it."))
    return Preview(
        told.title, told.odds, (*told.lines, *lines), (*told.warnings, *warnings), shapes, (button,)
    )


def _ways_through(
    known: Known, company: list[Model], order: March, going: Button
) -> tuple[Button, ...]:
    """If a portcullis bars the march. The quicker way is first."""
    under = lifting.passage(known, company, order.places[0])
    hack = replace(going, label=say("Hack through the portcullis"), rule="AHQ-TRAP-21")
    text = say("Each who stands at the bars tries for a 12. It is then gone for good.")
    if not under:
        return (replace(hack, detail=text),) * isinstance(order.then, do.Hack)
    hack = replace(hack, detail=sentences(_about(under.turns_to_hack), text))
    lift = replace(going, label=say("Lift the portcullis"), detail="", rule="AHQ-TRAP-2")
    lifted = replace(order, lifting=True)
    if under.turns_to_lift == inf or (under.is_stuck and not under.play()):
        reason = say("They are too few, or too hemmed in, to lift it for one another.")
        return hack, replace(lift, command=None, refusal=Refusal("AHQ-TRAP-2", reason))
    text = say(
        "Some hold it up while the rest pass, and then they change places. It drops behind them."
    )
    detail = sentences(_about(under.turns_to_lift), text)
    lift = replace(lift, detail=detail, command=Command(order.seats, lifted))
    return (lift, hack) if under.turns_to_lift < under.turns_to_hack else (hack, lift)


def _about(turns: float) -> Text:
    return say("About {turns} at the bars.", turns=names.turns(round(turns)))


def to_square(actor: Actor, goals: Sequence[Square], title: Text = _PARTY_HERE) -> Preview:
    company = _company(actor, goals)
    order = marching.plan(actor.known, _seats(actor), company, goals) if company else None
    lines = (say("They close up, and the first steps into the junction."),) * bool(
        order and order.then
    )
    return _reading(actor, order, Preview(title, lines=lines))


def to_door(actor: Actor, door: Exit) -> Preview:
    company, title = _company(actor, door.sides[0]), say("Gather, and open the door")
    if not company:
        return Preview(title, refusal=_NO_WAY)
    if gate := doors.bars(actor.known, door):
        hacking = do.Hack(company[0].id, gate.id)
        order = marching.plan(actor.known, _seats(actor), company, door.sides[0], hacking)
        return _reading(actor, order, Preview(say("Gather, and break through to the door")))
    opening = do.Open(company[0].id, door.id)
    order = marching.plan(actor.known, _seats(actor), company, door.sides[0], opening)
    plan = say("The party closes up, and {who} opens it.")
    if company[1:]:
        plan = say("The party closes up, and {who} opens it, or another if the way is too crowded.")
    lines = (plan.given(who=company[0].noun()),)
    return _reading(
        actor, order, Preview(title if company[1:] else say("Open the door"), lines=lines)
    )


def to_stairs(actor: Actor, stairs: Feature) -> Preview:
    said = labels.said(actor, do.TakeStairs(actor.id, stairs.id))
    if refusal := stairs_refusal(actor.known, stairs):
        return Preview(said.label, refusal=refusal)
    company = _company(actor, stairs.area)
    order = marching.by_stairs(actor.known, _seats(actor), company, stairs) if company else None
    return _reading(actor, order, Preview(said.label, lines=(said.text,)))


def alone(actor: Actor, goals: Sequence[Square], then: Action | None, title: Text = "") -> Preview:
    """One model goes, and does it as soon as the rules allow; the rest wait, unless in his way."""
    free = [s for s in goals if all(m.at != s or m is actor.model for m in actor.known.standing)]
    company, far = [actor.model], actor.far_way
    if then and actor.model.at not in free and not far.route(far.ground.window.mask(free)):
        company += [model for model in _company(actor, free) if model is not actor.model]
    elif not then and _is_shut_out(actor, free):
        return Preview(title, refusal=_NO_WAY)
    order = marching.plan(actor.known, _seats(actor), company, free, then)
    told = Preview(title)
    if then:
        told = descriptions.preview(
            actor.afresh(order.places[0] if order else actor.model.at), then
        )
        if told.refusal:
            return told
    waiting = (say("The others wait meanwhile."),) * (len(company) < len(actor.company))
    return _reading(actor, order, replace(told, lines=(*told.lines, *waiting)))


def _is_shut_out(actor: Actor, goals: Sequence[Square]) -> bool:
    """By the others, who would not stir."""
    if not (way := travel.slope(actor.known, actor.model.at, goals)):
        return False
    ground, window = way.ground, way.ground.window
    others = window.mask(model.at for model in actor.known.standing if model is not actor.model)
    return not ground.ways.flood(window.bit(actor.model.at), ground.floor & ~others) & window.mask(
        goals
    )


def _unexplored(actor: Actor) -> Iterator[tuple[Square, Exit]]:
    dungeon = actor.known.dungeon
    for way in dungeon.unexplored(actor.company[0].at):
        if way.id not in actor.known.entered:
            yield way.at, way


def onward(actor: Actor) -> Preview:
    """To the nearest door or junction that has not been explored; a barred door comes last."""
    exits, start = dict(_unexplored(actor)), actor.company[0].at
    free = [at for at, way in exits.items() if not (way.is_door and doors.bars(actor.known, way))]
    slope = travel.slope(actor.known, start, free) if 0 < len(free) < len(exits) else None
    if not (slope := slope or travel.slope(actor.known, start, list(exits))):
        return Preview(
            refusal=Refusal("AHQ-EXP-4", say("Nothing on this level is left to explore."))
        )
    way = exits[[start, *slope.path(start)][-1]]
    if way.is_door:
        return to_door(actor, way)
    junction = [s for s in actor.known.dungeon.tiles[way.tile].box.all_squares() if s != start]
    return to_square(actor, junction, say("To the next junction"))


def by_stairs(actor: Actor, down: bool) -> Preview:
    kind: FeatureKind = "stairs-down" if down else "stairs-out"
    if not (stairs := marching.nearest_stairs(actor.known, actor.company[0].at, kind)):
        return Preview(refusal=Refusal("AHQ-GEN-13", say("No way leads from here to such stairs.")))
    return to_stairs(actor, stairs)
