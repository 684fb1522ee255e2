"""What the player is told to do next in the combat phase, and what is lit for it."""

from collections.abc import Iterator

import shapely
from msgspec.structs import replace

from undercroft.core.files.text import amount
from undercroft.core.screen.scene import Button, Command, Mark, Prompt, Shape, Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.rules import measuring, movement, rounds
from undercroft.games.warcry.scene import abilities, choices, doors, names, plans, reach, shapes
from undercroft.games.warcry.scene.plans import Plan
from undercroft.games.warcry.state import Fighter, State

RULER = Button(
    "Ruler",
    "Measures round walls, from base to base.",
    "R",
    "",
    "WC-WAL-5",
    tool="ruler",
    spans=True,
)


def prompt(state: State, viewer: Viewer) -> Prompt:
    seat = plans.deciding(state, viewer)
    if not seat:
        return _watching(state)
    if state.tasks:
        put = choices.prompt(state, viewer.page)
    else:
        plan, ready = plans.current(state, viewer), plans.may_activate(state, viewer)
        put = _acting(plan) if plan else _choosing(state, ready)
        put = replace(put, buttons=(RULER, *_instead(state, ready, plan), *put.buttons))
    is_shared = len(viewer.held) > 1
    return replace(put, title=f"{names.side(seat)}: {put.title}") if is_shared else put


def _watching(state: State) -> Prompt:
    if state.actor:
        return Prompt(f"{names.the(state.actor)} acts")
    seats = [seat for seat in rounds.to_act(state) if seat]
    return Prompt(f"{names.side(seats[0])} to play" if seats else "Getting ready")


def _choosing(state: State, ready: list[Fighter]) -> Prompt:
    if not ready:
        return _watching(state)
    first = Button(f"Choose {ready[0].name}", key="N", page=ready[0].id)
    if state.inspired:
        text = "It may activate straight away."
        return Prompt(f"{ready[0].name} is inspired", text, (first,), "WC-ABL-5")
    text = f"Any {ready[0].seat} one in a gold ring. {len(ready)} still to go this round."
    return Prompt("Choose a fighter", text, (first,), "WC-RND-6")


def _instead(state: State, ready: list[Fighter], plan: Plan | None) -> Iterator[Button]:
    ids = [each.id for each in ready]
    if plan and len(ready) > 1:
        following = ids[(ids.index(plan.fighter.id) + 1) % len(ids)]
        yield Button("Next fighter", "Nothing is spent until one acts.", "N", page=following)
    if ready and state.inspired:
        yield Button("Not now", command=Command((state.turn,), do.Pass()))


def ending(plan: Plan) -> Button:
    """Whichever of waiting and passing is open to it."""
    activation = plan.state.activation
    assert activation
    if activation.bonuses:
        return plan.button(f"Forgo the bonus {activation.bonuses[0].action}", do.Pass())
    if activation.may_wait:
        detail = "It may activate again later in this round, with 1 action."
        return plan.button("Wait", do.Wait(), detail, "WC-MOV-11")
    return plan.button("End activation", do.Wait() if activation.actions else do.Pass())


def _advice(plan: Plan) -> tuple[str, str]:
    state, fighter = plan.state, plan.fighter
    attack = "Choose a ringed enemy to attack" if targets(plan) else ""
    if plan.bar("move") and plan.bar("attack") and plan.bar("disengage"):
        return "It may still use an ability.", "WC-ABL-1"
    if plan.bar("move") and plan.bar("disengage"):
        return f"{attack or 'Nobody is in range'}.", "WC-ATK-1"
    if not measuring.engaged_with(state, fighter):
        rest = "" if plan.bar("attack") else ", or an enemy to attack"
        return f"Choose lit ground to move to{rest}.", "WC-RND-7"
    if refusal := plan.bar("disengage") or movement.disengaging_refusal(state, fighter):
        is_plain = "disengage" in refusal.reason
        why = refusal.reason if is_plain else f"It cannot disengage. {refusal.reason}"
        return f"{attack or 'It is in combat'}. {why}", refusal.rule
    return f"{attack or 'It is in combat'}, or lit ground to disengage to.", "WC-MOV-10"


def _acting(plan: Plan) -> Prompt:
    activation, fighter = plan.state.activation, plan.fighter
    assert activation
    buttons = [] if activation.used_ability or activation.bonuses else [abilities.menu(plan)]
    buttons += doors.pulls(plan)
    if fighter.carrying and not plan.bar("drop"):
        buttons.append(Button("Drop treasure", "It takes an action.", rule="WC-OBJ-5", tool="drop"))
    stay = do.Move(fighter.at, leave=True)
    if movement.can_escape(plan.state, fighter, fighter.at) and not plan.refusal(stay):
        buttons.append(replace(plan.button("Escape", stay, rule="WC-VIC-6"), primary=True))
    buttons.append(replace(ending(plan), key="Space", primary=not activation.actions))
    left = f"{amount(activation.actions, 'action') if activation.actions else 'no actions'} left"
    if activation.bonuses:
        left = f"a bonus {activation.bonuses[0].action}"
    text, rule = _advice(plan)
    return Prompt(f"{fighter.name} has {left}", text, tuple(buttons), rule)


def targets(plan: Plan) -> list[Fighter]:
    weapons = range(len(plan.fighter.profile.weapons))
    enemies = plan.state.enemies(plan.fighter.seat)
    return [e for e in enemies if any(not plan.refusal(do.Attack(e.id, n)) for n in weapons)]


def _rings(kind: Mark, fighters: list[Fighter]) -> Iterator[Shape]:
    for each in fighters:
        ring = shapely.Point(each.at).buffer(each.radius + 0.22, quad_segs=8)
        yield shapes.region(f"{kind}-{each.id}", kind, ring)


def lit(state: State, viewer: Viewer) -> Iterator[Shape]:
    if plan := plans.current(state, viewer):
        yield from reach.drawn(plan)
        yield from _rings("target", targets(plan))
    else:
        yield from _rings("reach", plans.may_activate(state, viewer))
