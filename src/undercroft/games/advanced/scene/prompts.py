"""A model's go: the buttons under the board, and the squares lit on it."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.scene import Button, Command, Highlight, Preview, Prompt, Viewer
from undercroft.core.text import amount
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.catalogue import PRIZE
from undercroft.games.advanced.rules import phases, routes, zones
from undercroft.games.advanced.scene import (
    deeds,
    errands,
    fixtures,
    journeys,
    mastering,
    menus,
    strikes,
)
from undercroft.games.advanced.scene.actor import Actor, at_large, playing
from undercroft.games.advanced.scene.orders import Rest
from undercroft.games.advanced.scene.shapes import cells
from undercroft.games.advanced.state import MASTER, Known, View
from undercroft.space.window import distance

# What is offered only where it can be done: its short label, and its key.
_AT_HAND: dict[type, tuple[str, str]] = {
    do.Climb: ("Climb out", "U"),
    do.Open: ("Open door", "O"),
    do.Shut: ("Shut door", "X"),
    do.TakeStairs: ("Stairs", "G"),
    do.Disarm: ("Disarm", "D"),
    do.Leap: ("Leap", "J"),
    do.Lift: ("Lift", "F"),
    do.Hack: ("Hack", "B"),
    do.Use: ("Use", "V"),
    do.PickUp: ("Pick up", "Q"),
    do.Carry: ("Carry", "Y"),
    do.SetDown: ("Set down", "Y"),
    do.Reload: ("Reload", "W"),
}


def prompt(view: View, viewer: Viewer) -> Prompt:
    known, actor = view.known, playing(view, viewer)
    if known.phase == "master":
        return _for_master(view, viewer, actor)
    if not actor:
        waiting = phases.to_play(known)
        return Prompt(
            f"{waiting[0].name}'s turn" if waiting and known.fight else "The Heroes' phase"
        )
    model = actor.model
    near = [other for other in known.able if distance(other.at, model.at) == 1]
    pack = [*menus.belongings(actor), *menus.gifts(actor, near)]
    buttons = [
        *(_attack(actor) if known.fight else _journeys(actor)),
        *_at_hand(actor),
        deeds.button(actor, do.Run(actor.id), key="R") if known.fight else menus.searches(actor),
        *(_flee(actor) if known.fight else ()),
        *menus.spellbook(actor),
        *([menus.menu("Items", pack, "I")] if pack else []),
        *_finishing(actor),
    ]
    if not any(button.primary for button in buttons):
        buttons = [replace(button, primary=button.key == "Space") for button in buttons]
    if known.fight:
        return Prompt(f"{model.name}'s turn", _fighting(actor), tuple(buttons), "AHQ-COM-1")
    return Prompt(f"Exploring · {model.name}", _exploring(actor), tuple(buttons), "AHQ-EXP-2")


def _for_master(view: View, viewer: Viewer, actor: Actor | None) -> Prompt:
    known = view.known
    if MASTER not in viewer.held or not view.hidden:
        return Prompt("The monsters' phase" if known.fight else "The dungeon stirs")
    master = at_large(view, MASTER, viewer.held)
    if not known.has_master:
        return Prompt("The monsters' phase", "", (deeds.button(master, do.Proceed(), key="Space"),))
    end = deeds.button(master, do.EndPhase(), key="Z" if actor else "Space")
    if not actor:
        text = "Play or arm a counter, or end the phase. It waits for you whatever you hold."
        buttons = mastering.hand(master), replace(end, primary=True)
        return Prompt("Game master's phase", text, buttons, "AHQ-EXP-6")
    left = len(phases.to_play(known))
    own = [
        *_attack(actor),
        *_at_hand(actor),
        deeds.button(actor, do.Run(actor.id), key="R"),
        *menus.spellbook(actor),
        mastering.hand(master),
        deeds.button(actor, do.EndTurn(actor.id), key="Space"),
        end,
    ]
    title = f"{actor.model.name} · {left} to play"
    return Prompt(title, _fighting(actor), tuple(own), "AHQ-COM-3")


def _has_prize(known: Known) -> bool:
    return any(PRIZE in model.gear for model in known.party)


def _exploring(actor: Actor) -> str:
    known = actor.known
    if fallen := [m.name for m in known.party if m.is_standing and not m.is_conscious]:
        return f"{fallen[0]} is down. Choose that Hero, to carry or to give a potion."
    near = known.dungeon.features_near(actor.model.at, 1)
    if any(each.kind == "fireball" for each in near):
        return "A fireball is loose, and roams on when the turn ends. Get away from it."
    if any(isinstance(deed, do.Lift) for deed in actor.deeds):
        return (
            "A portcullis is down. Some lift it while the rest pass, and then they change places."
        )
    if _has_prize(known):
        return "You have what you came for. Bring it back to town."
    return "Choose a square, a door or anything else, and the party goes there."


def _fighting(actor: Actor) -> str:
    model, points = actor.model, actor.way.points
    foe = "a Hero" if actor.seat == MASTER else "a monster"
    if routes.is_in_pit(actor.known, model):
        return "In a pit. Choose a square beside it, to climb out."
    if refusal := phases.action_refusal(actor.known, model):
        return f"{amount(points, 'square')} left to move." if points else refusal.reason
    if not points:
        return f"The move is over. Choose {foe} to attack, or finish."
    return f"Choose {foe} to attack, a square ({points} left), or another model to go first."


def _as_button(reading: Preview, label: str, key: str, primary: bool = False) -> Button:
    if not reading.buttons:
        return Button(label, key=key, refusal=reading.refusal)
    first = reading.buttons[0]
    detail = f"{first.label}. {first.detail}".strip()
    return replace(first, label=label, detail=detail, key=key, art="", primary=primary)


def _journeys(actor: Actor) -> Iterator[Button]:
    """The likeliest next step is the primary one."""
    known = actor.known
    chest = fixtures.chest_to_open(actor)
    opening = errands.merged(fixtures.at_feature(actor, chest, chest.at) if chest else [])
    onward, down = journeys.onward(actor), journeys.by_stairs(actor, down=True)
    home = journeys.by_stairs(actor, down=False)
    is_spent = any(not (hero.wounds or hero.has("healing")) for hero in known.heroes)
    fallen = next((hero for hero in known.heroes if hero.is_standing and not hero.wounds), None)
    is_untended = fallen and not fallen.has("healing")
    aid = errands.merged(fixtures.at_fallen(actor, fallen) if fallen and is_untended else [])
    wishes = [home] if _has_prize(known) or is_spent else [down, onward, home]
    best = next((reading for reading in (aid, opening, *wishes) if reading.buttons), None)
    if fallen and aid.buttons:
        yield _as_button(aid, f"Help {fallen.name}", "M", primary=True)
    if chest and opening.buttons:
        yield _as_button(
            opening, "Disarm chest" if chest.trap else "Open chest", "A", best is opening
        )
    yield _as_button(onward, "Explore onward", "E", best is onward)
    if down.buttons:
        yield _as_button(down, "Go down", "N", best is down)
    yield _as_button(home, "Back to town", "T", best is home)


def _attack(actor: Actor) -> Iterator[Button]:
    """The likeliest kill of those in reach this turn; or else a way toward the nearest."""
    readings = [strikes.at_enemy(actor, target) for target in strikes.likeliest(actor)[:1]]
    if readings and readings[0].buttons:
        yield _as_button(readings[0], "Attack", "A", primary=True)
    elif (closing := strikes.closing_in(actor)).buttons:
        yield _as_button(closing, "Close in", "A")


def _flee(actor: Actor) -> Iterator[Button]:
    if (reading := journeys.flight(actor)).buttons or reading.refusal:
        how = "The party escapes by stairs together, or by staying out of sight for two turns."
        button = _as_button(reading, "Flee", "T")
        yield replace(button, detail=f"Make for the stairs out. {how}", rule="AHQ-COM-10")


def _at_hand(actor: Actor) -> Iterator[Button]:
    for kind, (label, key) in _AT_HAND.items():
        if kind is do.TakeStairs and actor.is_exploring:
            continue
        actions = [action for action in actor.deeds if isinstance(action, kind)]
        buttons = [
            deeds.button(actor, action, fixtures.told_apart(actor, action)) for action in actions
        ]
        if len(buttons) == 1:
            yield _as_button(Preview(buttons=tuple(buttons)), label, key)
        elif buttons:
            yield menus.menu(label, buttons, key)


def _finishing(actor: Actor) -> Iterator[Button]:
    yield deeds.button(actor, do.EndTurn(actor.id), key="Space")
    waiting = [model for model in phases.to_play(actor.known) if model.seat in actor.held]
    if waiting[1:]:
        seats = tuple(dict.fromkeys(model.seat for model in waiting))
        command = Command(seats, Rest(actor.known.turn))
        detail = "All your models finish for this turn."
        yield Button("End phase", detail, "Z", rule="AHQ-EXP-1", command=command)


def highlights(actor: Actor) -> Iterator[Highlight]:
    known, way = actor.known, actor.way
    ground, reach = way.ground, way.reach()
    risky = 0 if actor.seat == MASTER else reach & (ground.pits | way.shun)
    if known.fight:
        zone = zones.zones_against(known, ground, actor.model) & way.through
        yield Highlight("reach", "reach", cells(ground.window.squares(reach & ~risky)))
        yield Highlight("zones", "zone", cells(ground.window.squares(zone)))
    yield Highlight("danger", "danger", cells(ground.window.squares(risky)))
    yield Highlight("targets", "target", cells([target.at for target in strikes.targets(actor)]))
