"""A model's go: the buttons under the board, and the squares lit on it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import Text, say, sentences
from undercroft.core.screen.scene import Button, Command, Highlight, Preview, Prompt, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.orders.actor import Actor, at_large, playing
from undercroft.games.advanced.orders.kinds import Finish
from undercroft.games.advanced.rules import goals, phases, routes, zones
from undercroft.games.advanced.scene import (
    attacking,
    descriptions,
    feature_previews,
    fleeing,
    game_master,
    march_previews,
    menus,
    names,
    pursuing,
    walking,
)
from undercroft.games.advanced.scene.shapes import cells
from undercroft.games.advanced.state import MASTER, View
from undercroft.space.window import distance

# What is offered only where it can be done: its short label, and its key.
_AT_HAND: dict[type, tuple[Text, str]] = {
    do.Climb: (say("Climb out"), "U"),
    do.Open: (say("Open door"), "O"),
    do.Shut: (say("Shut door"), "X"),
    do.TakeStairs: (say("Stairs"), "G"),
    do.Disarm: (say("Disarm"), "D"),
    do.Leap: (say("Leap"), "J"),
    do.Lift: (say("Lift"), "F"),
    do.Hack: (say("Hack"), "B"),
    do.Use: (say("Use"), "V"),
    do.PickUp: (say("Pick up"), "Q"),
    do.Carry: (say("Carry"), "M"),
    do.SetDown: (say("Set down"), "M"),
    do.Reload: (say("Reload"), "W"),
}
_CURIOS = ("statue", "mushrooms", "pool", "magic-circle", "trapdoor", "grate")

_Likeliest = Literal["trap", "trapped-chest", "chest", "down", "home", "device", "stuck"]


class _Journeys(NamedTuple):
    buttons: list[Button]
    likeliest: _Likeliest | None  # if it needs a hint
    detail: Text  # of that one
    disarms: bool  # one of them does, so that no other button need


def prompt(view: View, viewer: Viewer) -> Prompt:
    known, actor = view.known, playing(view, viewer)
    if MASTER in viewer.held and not known.has_master and not actor:
        return game_master.newly_seated(at_large(view, MASTER, viewer.held))
    if known.phase == "master":
        return _for_master(view, viewer, actor)
    if not actor:
        waiting = phases.to_play(known)
        whose = waiting and known.fight and say("{Who}'s turn", who=waiting[0].noun())
        return Prompt(whose or say("The Heroes' phase"))
    model = actor.model
    near = [other for other in known.able if distance(other.at, model.at) == 1]
    pack = [*menus.belongings(actor), *menus.gifts(actor, near)]
    own = [*menus.spellbook(actor), *([menu(say("Items"), pack, "I")] if pack else [])]
    if known.fight:
        run, flee = descriptions.button(actor, do.Run(actor.id), key="R"), fleeing.button(actor)
        attack = list(_attack(actor))
        bar = _bar(
            [*attack, *_at_hand(actor), run, *filter(None, [flee]), *own, *_finishing(actor)]
        )
        return Prompt(
            say("{Who}'s turn", who=model.noun()), _fighting(actor, attack), bar, "AHQ-COM-1"
        )
    ways, search = _journeys(actor), menus.searches(actor)
    bar = _bar([*ways.buttons, *_at_hand(actor, ways.disarms), search, *own, *_finishing(actor)])
    hint = _exploring(actor, ways, is_barred=bool(bar[-1].menu), can_search=not search.refusal)
    return Prompt(say("Exploring · {who}", who=model.noun()), hint, bar, "AHQ-EXP-2")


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
        return Prompt(say("The monsters' phase") if known.fight else say("The dungeon stirs"))
    master = at_large(view, MASTER, viewer.held)
    end = descriptions.button(master, do.EndPhase(), key="Z" if actor else "Space")
    if not actor:
        text = say("Play or arm a counter, or keep it and end the phase.")
        return Prompt(
            say("Game master's phase"), text, _bar([game_master.hand(master), end]), "AHQ-EXP-6"
        )
    waiting = phases.to_play(known)
    is_idle = not any(
        attacking.can_harm(each) or attacking.closing_in(each).buttons
        for each in map(actor.playing, waiting)
    )
    attack = list(_attack(actor))
    own = [
        *(replace(button, primary=True) for button in attack),
        *_at_hand(actor),
        descriptions.button(actor, do.Run(actor.id), key="R"),
        *menus.spellbook(actor),
        game_master.hand(master),
        descriptions.button(actor, do.EndTurn(actor.id), key="Space"),
        replace(end, primary=is_idle),
    ]
    title = say("{Who} · {count} to play", who=actor.model.noun(), count=len(waiting))
    return Prompt(title, _fighting(actor, attack), _bar(own), "AHQ-COM-3")


def _exploring(actor: Actor, ways: _Journeys, is_barred: bool, can_search: bool) -> Text:
    known = actor.known
    if fallen := next((m for m in known.party if m.is_standing and not m.is_conscious), None):
        return say(
            "{Fallen} is down. Choose that Hero, to carry or to give a potion.",
            fallen=fallen.noun(),
        )
    near = known.dungeon.features_near(actor.model.at, 1)
    if any(each.kind == "fireball" for each in near):
        return say("A fireball is loose, and roams on when the turn ends. Get away from it.")
    if ways.likeliest == "trap":
        return sentences(say("A trap bars the way."), ways.detail)
    if ways.likeliest == "trapped-chest":
        return sentences(say("The chest is trapped."), ways.detail)
    if is_barred:
        return say("A portcullis is down. Choose where to go, and then whether to lift it or hack.")
    if not known.goals and goals.is_leaving(known):
        return say("You have what you came for. Bring it back to town.")
    if known.goals and (hint := pursuing.hint(known, ways.likeliest)):
        return hint
    if ways.likeliest == "home":
        is_spent = any(not hero.wounds for hero in known.heroes)
        return say("Town will heal the fallen.") if is_spent else say("No way on is left here.")
    if ways.likeliest == "down":
        return say(
            "There are stairs down, and the quest leads to level {depth}.",
            depth=goals.heading(known),
        )
    if ways.likeliest == "chest":
        return say("There is a chest here. It may be trapped, and whoever opens it takes the risk.")
    if curio := next((f for f in near if f.kind in _CURIOS and not f.spent), None):
        thing = known.catalogue.hazards[curio.entry].thing("the")
        return say("Choose {thing} to try your luck, or leave well alone and go on.", thing=thing)
    if can_search:
        return say(
            "Search here for treasure or a secret door, or go on. Each turn risks an encounter."
        )
    return say("Explore onward, or choose a square, a door or a chest, and the party goes there.")


def _fighting(actor: Actor, attack: list[Button]) -> Text:
    known, model, points = actor.known, actor.model, actor.way.points
    is_master, squares = actor.seat == MASTER, names.squares(points)
    if not is_master and fleeing.is_slipping_away(known):
        return fleeing.warning(known) or say(
            "Stay out of sight for this turn, and the party escapes."
        )
    if routes.is_in_pit(known, model):
        return say("In a pit. Choose a square beside it, to climb out.")
    if refusal := phases.action_refusal(known, model):
        return say("{Squares} left to move.", squares=squares) if points else refusal.reason
    if not is_master and strength.is_outmatched(known):
        return say("The party is outmatched. Flee, or hold a doorway so that few can reach you.")
    can_attack = any(button.primary for button in attack)
    hint = say(
        "No {foe} is in reach. Move up to {squares} (a red, notched one ends the move), or wait."
    )
    if not can_attack and attacking.can_harm(actor):
        hint = say("A spell can reach a {foe}: choose one under Spells. Or move, or wait.")
        if not menus.has_spells(model):
            hint = say("A power can reach a {foe}: choose one under Powers. Or move, or wait.")
    elif not points:
        hint = (
            say("The move is over. Choose a {foe} to attack.")
            if can_attack
            else say("The move is over. End the turn.")
        )
    elif can_attack:
        hint = say(
            "Choose a {foe} to attack, a square to move to (up to {squares}), or another model to"
            " play."
        )
    return hint.given(foe=say("Hero") if is_master else say("monster"), squares=squares)


def _as_button(reading: Preview, label: Text, key: str, primary: bool = False) -> Button:
    if not reading.buttons:
        return Button(label, key=key, refusal=reading.refusal)
    first = reading.buttons[0]
    detail = sentences(descriptions.stated(first.label), first.detail)
    return replace(first, label=label, detail=detail, key=key, art="", primary=primary)


def _journeys(actor: Actor) -> _Journeys:
    """The likeliest next step is the primary one."""
    known, buttons = actor.known, []
    chest = feature_previews.chest_to_open(actor)
    opening = walking.merged(feature_previews.at_feature(actor, chest, chest.at) if chest else [])
    onward, down = march_previews.onward(actor), march_previews.by_stairs(actor, down=True)
    home = march_previews.by_stairs(actor, down=False)
    is_spent = any(not (hero.wounds or hero.has("mending")) for hero in known.heroes)
    fallen = next((hero for hero in known.heroes if hero.is_standing and not hero.wounds), None)
    is_untended = fallen and not fallen.has("mending")
    aid = walking.merged(
        feature_previews.at_fallen(actor, fallen) if fallen and is_untended else []
    )
    wishes = [home] if goals.is_leaving(known) or is_spent else [down, onward, home]
    trying = sought = Preview()
    if known.goals:
        if device := pursuing.device(known):
            trying = walking.merged(feature_previews.at_feature(actor, device, device.at))
        sought = pursuing.to_goal(actor)
        wishes = pursuing.wishes(known, is_spent, [sought, trying, onward], down, home)
    best = next((reading for reading in (aid, opening, *wishes) if reading.buttons), None)
    trap = best and march_previews.trap_ahead(actor, best)
    disarming = walking.merged(feature_previews.at_feature(actor, trap, trap.at) if trap else [])
    if disarming.buttons:
        best = disarming
        buttons.append(_as_button(disarming, say("Disarm trap"), "D", primary=True))
    if fallen and aid.buttons:
        buttons.append(
            _as_button(aid, say("Help {fallen}", fallen=fallen.noun()), "M", best is aid)
        )
    is_trapped = bool(chest and chest.trap and opening.buttons)
    if opening.buttons:
        label, key = (say("Disarm chest"), "D") if is_trapped else (say("Open chest"), "O")
        buttons.append(_as_button(opening, label, key, best is opening))
    if trying.buttons:
        buttons.append(_as_button(trying, say("Try it"), "Y", best is trying))
    if sought.buttons:
        buttons.append(_as_button(sought, say("To the goal"), "N", best is sought))
    buttons.append(_as_button(onward, say("Explore onward"), "E", best is onward))
    if down.buttons:
        buttons.append(_as_button(down, say("Go down"), "G", best is down))
    back = say("Up, or out") if goals.onward(known) else say("Back to town")
    buttons.append(_as_button(home, back, "T", best is home))
    kinds: list[tuple[Preview, _Likeliest]] = [
        (disarming, "trap"),
        (opening, "trapped-chest" if is_trapped else "chest"),
        (trying, "device"),
        (down, "down"),
        (home, "home"),
    ]
    likeliest = next((kind for reading, kind in kinds if reading is best), None)
    detail = best.buttons[0].detail if best else ""
    disarms = is_trapped or best is disarming
    return _Journeys(buttons, likeliest if best else "stuck", detail, disarms)


def _attack(actor: Actor) -> Iterator[Button]:
    """The likeliest kill of those in reach this turn; or else a way toward the nearest."""
    readings = [attacking.at_enemy(actor, target) for target in attacking.likeliest(actor)[:1]]
    if readings and readings[0].buttons:
        yield _as_button(readings[0], say("Attack"), "A", primary=True)
    elif (closing := attacking.closing_in(actor)).buttons:
        yield _as_button(closing, say("Close in"), "A")


def _at_hand(actor: Actor, disarms: bool = False) -> Iterator[Button]:
    for kind, (label, key) in _AT_HAND.items():
        if (kind is do.TakeStairs and actor.is_exploring) or (kind is do.Disarm and disarms):
            continue
        actions = [action for action in actor.deeds if isinstance(action, kind)]
        buttons = [
            descriptions.button(actor, action, feature_previews.told_apart(actor, action))
            for action in actions
        ]
        if len(buttons) == 1:
            yield _as_button(Preview(buttons=tuple(buttons)), label, key)
        elif buttons:
            yield menu(label, buttons, key)


def _finishing(actor: Actor) -> Iterator[Button]:
    known = actor.known
    waiting = [model for model in phases.to_play(known) if model.seat in actor.held]
    end, cost = (
        descriptions.button(actor, do.EndTurn(actor.id), key="Space"),
        fleeing.warning(known),
    )
    if not waiting[1:]:
        yield replace(end, confirm=cost)
        return
    if known.fight or actor.model.go.moved or actor.model.go.acted:
        yield end
    seats = tuple(dict.fromkeys(model.seat for model in waiting))
    is_idle = bool(known.fight) and not any(attacking.can_harm(actor.playing(m)) for m in waiting)
    yield Button(
        say("End phase"),
        say("All your models finish for this turn."),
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
    yield Highlight("targets", "target", cells([target.at for target in attacking.targets(actor)]))
