"""A model's go: the buttons under the board, and the squares lit on it."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.files.text import amount
from undercroft.core.screen.buttons import menu
from undercroft.core.screen.scene import Button, Command, Highlight, Preview, Prompt, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes.fleeing import is_lost
from undercroft.games.advanced.rules import gear, phases, routes, zones
from undercroft.games.advanced.scene import (
    deeds,
    errands,
    fixtures,
    fleeing,
    journeys,
    mastering,
    menus,
    names,
    strikes,
)
from undercroft.games.advanced.scene.actor import Actor, at_large, playing
from undercroft.games.advanced.scene.orders import Finish
from undercroft.games.advanced.scene.shapes import cells
from undercroft.games.advanced.state import MASTER, View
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
    do.Carry: ("Carry", "M"),
    do.SetDown: ("Set down", "M"),
    do.Reload: ("Reload", "W"),
}
_CURIOS = ("statue", "mushrooms", "pool", "magic-circle", "trapdoor", "grate")
_ATTACK, _OPEN = "Attack", "Open chest"
_DISARM, _DISARM_CHEST = "Disarm trap", "Disarm chest"
_DOWN, _HOME = "Go down", "Back to town"


def prompt(view: View, viewer: Viewer) -> Prompt:
    known, actor = view.known, playing(view, viewer)
    if MASTER in viewer.held and not known.has_master and not actor:
        return mastering.newly_seated(at_large(view, MASTER, viewer.held))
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
    own = [*menus.spellbook(actor), *([menu("Items", pack, "I")] if pack else [])]
    if known.fight:
        run, flee = deeds.button(actor, do.Run(actor.id), key="R"), fleeing.button(actor)
        buttons = [*_attack(actor), *_at_hand(actor), run, *filter(None, [flee]), *own]
        bar = _bar([*buttons, *_finishing(actor)])
        return Prompt(f"{model.name}'s turn", _fighting(actor, bar), bar, "AHQ-COM-1")
    buttons = [*_journeys(actor), *_at_hand(actor), menus.searches(actor), *own]
    if any(button.label in (_DISARM, _DISARM_CHEST) for button in buttons):
        buttons = [button for button in buttons if button.label != _AT_HAND[do.Disarm][0]]
    bar = _bar([*buttons, *_finishing(actor)])
    return Prompt(f"Exploring · {model.name}", _exploring(actor, bar), bar, "AHQ-EXP-2")


def _bar(buttons: list[Button]) -> tuple[Button, ...]:
    """The likeliest is always last, where it stays under the pointer as the others come and go."""
    if not any(button.primary for button in buttons):
        buttons = [replace(button, primary=button.key == "Space") for button in buttons]
    keys = [button.key for button in buttons]
    buttons = [b if keys.index(b.key) == n else replace(b, key="") for n, b in enumerate(buttons)]
    return tuple(sorted(buttons, key=lambda button: button.primary))


def _for_master(view: View, viewer: Viewer, actor: Actor | None) -> Prompt:
    known = view.known
    if MASTER not in viewer.held or not view.hidden:
        return Prompt("The monsters' phase" if known.fight else "The dungeon stirs")
    master = at_large(view, MASTER, viewer.held)
    end = deeds.button(master, do.EndPhase(), key="Z" if actor else "Space")
    if not actor:
        text = "Play or arm a counter, or keep it and end the phase."
        return Prompt("Game master's phase", text, _bar([mastering.hand(master), end]), "AHQ-EXP-6")
    waiting = phases.to_play(known)
    is_idle = not any(
        strikes.can_harm(each) or strikes.closing_in(each).buttons
        for each in map(actor.playing, waiting)
    )
    own = [
        *(replace(button, primary=True) for button in _attack(actor)),
        *_at_hand(actor),
        deeds.button(actor, do.Run(actor.id), key="R"),
        *menus.spellbook(actor),
        mastering.hand(master),
        deeds.button(actor, do.EndTurn(actor.id), key="Space"),
        replace(end, primary=is_idle),
    ]
    title, bar = f"{actor.model.name} · {len(waiting)} to play", _bar(own)
    return Prompt(title, _fighting(actor, bar), bar, "AHQ-COM-3")


def _exploring(actor: Actor, bar: tuple[Button, ...]) -> str:
    known, likeliest = actor.known, bar[-1]
    if fallen := [m.name for m in known.party if m.is_standing and not m.is_conscious]:
        return f"{fallen[0]} is down. Choose that Hero, to carry or to give a potion."
    near = known.dungeon.features_near(actor.model.at, 1)
    if any(each.kind == "fireball" for each in near):
        return "A fireball is loose, and roams on when the turn ends. Get away from it."
    if likeliest.label == _DISARM:
        return f"A trap bars the way. {likeliest.detail.partition('. ')[2]}"
    if likeliest.label == _DISARM_CHEST:
        return f"The chest is trapped. {likeliest.detail.partition('. ')[2]}"
    if likeliest.menu:
        return "A portcullis is down. Choose where to go, and then whether to lift it or hack."
    if gear.has_prize(known):
        return "You have what you came for. Bring it back to town."
    if likeliest.label == _HOME:
        is_spent = any(not hero.wounds for hero in known.heroes)
        return f"{'Town will heal the fallen' if is_spent else 'No way on is left here'}."
    if likeliest.label == _DOWN:
        return f"There are stairs down, and the quest leads to level {known.depth}."
    if likeliest.label == _OPEN:
        return "There is a chest here. It may be trapped, and whoever opens it takes the risk."
    if curio := next((f for f in near if f.kind in _CURIOS and not f.spent), None):
        return f"Choose the {names.feature(curio)} to try your luck, or leave well alone and go on."
    if any(button.label == "Search" and not button.refusal for button in bar):
        return "Search here for treasure or a secret door, or go on. Each turn risks an encounter."
    return "Explore onward, or choose a square, a door or a chest, and the party goes there."


def _fighting(actor: Actor, bar: tuple[Button, ...]) -> str:
    known, model, points = actor.known, actor.model, actor.way.points
    foe = "Hero" if actor.seat == MASTER else "monster"
    if foe == "monster" and fleeing.is_slipping_away(known):
        return fleeing.warning(known) or "Stay out of sight for this turn, and the party escapes."
    if routes.is_in_pit(known, model):
        return "In a pit. Choose a square beside it, to climb out."
    if refusal := phases.action_refusal(known, model):
        return f"{amount(points, 'square')} left to move." if points else refusal.reason
    if foe == "monster" and is_lost(known):
        return "The party is outmatched. Flee, or hold a doorway so that few can reach you."
    can_attack = any(button.label == _ATTACK for button in bar)
    if not can_attack and strikes.can_harm(actor):
        return f"A spell can reach a {foe}: choose one under Spells. Or move, or wait."
    if not points:
        return f"The move is over. {f'Choose a {foe} to attack' if can_attack else 'End the turn'}."
    move = f"up to {amount(points, 'square')}"
    if can_attack:
        return f"Choose a {foe} to attack, a square to move to ({move}), or another model to play."
    return f"No {foe} is in reach. Move {move} (a red, notched one ends the move), or wait."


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
    wishes = [home] if gear.has_prize(known) or is_spent else [down, onward, home]
    best = next((reading for reading in (aid, opening, *wishes) if reading.buttons), None)
    if best and (trap := journeys.trap_ahead(actor, best)):
        disarming = errands.merged(fixtures.at_feature(actor, trap, trap.at))
        if disarming.buttons:
            best = disarming
            yield _as_button(disarming, _DISARM, "D", primary=True)
    if fallen and aid.buttons:
        yield _as_button(aid, f"Help {fallen.name}", "M", best is aid)
    if chest and opening.buttons:
        label, key = (_DISARM_CHEST, "D") if chest.trap else (_OPEN, "O")
        yield _as_button(opening, label, key, best is opening)
    yield _as_button(onward, "Explore onward", "E", best is onward)
    if down.buttons:
        yield _as_button(down, _DOWN, "G", best is down)
    yield _as_button(home, _HOME, "T", best is home)


def _attack(actor: Actor) -> Iterator[Button]:
    """The likeliest kill of those in reach this turn; or else a way toward the nearest."""
    readings = [strikes.at_enemy(actor, target) for target in strikes.likeliest(actor)[:1]]
    if readings and readings[0].buttons:
        yield _as_button(readings[0], _ATTACK, "A", primary=True)
    elif (closing := strikes.closing_in(actor)).buttons:
        yield _as_button(closing, "Close in", "A")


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
            yield menu(label, buttons, key)


def _finishing(actor: Actor) -> Iterator[Button]:
    known = actor.known
    waiting = [model for model in phases.to_play(known) if model.seat in actor.held]
    end, cost = deeds.button(actor, do.EndTurn(actor.id), key="Space"), fleeing.warning(known)
    if not waiting[1:]:
        yield replace(end, confirm=cost)
        return
    if known.fight or actor.model.go.moved or actor.model.go.acted:
        yield end
    seats = tuple(dict.fromkeys(model.seat for model in waiting))
    is_idle = bool(known.fight) and not any(strikes.can_harm(actor.playing(m)) for m in waiting)
    yield Button(
        "End phase",
        "All your models finish for this turn.",
        "Z",
        rule="AHQ-EXP-1",
        primary=is_idle,
        confirm=cost,
        command=Command(seats, Finish(known.turn)),
    )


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
