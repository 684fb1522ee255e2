"""What the player is told to do next in the combat phase, and what is lit for it."""

from collections.abc import Iterator

import shapely
from msgspec.structs import replace

from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.core.screen.scene import Button, Command, Mark, Prompt, Shape, Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.rules import measuring, movement, rounds
from undercroft.games.warcry.scene import abilities, choices, doors, names, plans, reach, shapes
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.state import RED, Fighter, State

RULER = Button(
    say("Ruler"),
    say("Measures round walls, from base to base."),
    "R",
    "",
    "WC-WAL-5",
    tool="ruler",
    spans=True,
)
# The prompt's title, and the label for passing.
_BONUSES = {
    "move": (say("{Fighter} has a bonus move"), say("Forgo the bonus move")),
    "attack": (say("{Fighter} has a bonus attack"), say("Forgo the bonus attack")),
    "disengage": (say("{Fighter} has a bonus disengage"), say("Forgo the bonus disengage")),
}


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
    title = say("{side}: {title}", side=names.side(seat), title=put.title)
    return replace(put, title=title) if is_shared else put


def _watching(state: State) -> Prompt:
    if state.actor:
        return Prompt(say("{actor} acts", actor=state.actor.title))
    seats = [seat for seat in rounds.to_act(state) if seat]
    return Prompt(
        say("{side} to play", side=names.side(seats[0])) if seats else say("Getting ready")
    )


def _choosing(state: State, ready: list[Fighter]) -> Prompt:
    if not ready:
        return _watching(state)
    first = Button(say("Choose {fighter}", fighter=ready[0].name), key="N", page=ready[0].id)
    if state.inspired:
        text = say("It may activate straight away.")
        return Prompt(
            say("{fighter} is inspired", fighter=ready[0].name), text, (first,), "WC-ABL-5"
        )
    whom = (
        say("Any red one in a gold ring.")
        if ready[0].seat == RED
        else say("Any blue one in a gold ring.")
    )
    left = say("{count} still to go this round.", count=len(ready))
    return Prompt(say("Choose a fighter"), sentences(whom, left), (first,), "WC-RND-6")


def _instead(state: State, ready: list[Fighter], plan: FighterPlan | None) -> Iterator[Button]:
    ids = [each.id for each in ready]
    if plan and len(ready) > 1:
        following = ids[(ids.index(plan.fighter.id) + 1) % len(ids)]
        yield Button(
            say("Next fighter"), say("Nothing is spent until one acts."), "N", page=following
        )
    if ready and state.inspired:
        yield Button(say("Not now"), command=Command((state.turn,), do.Pass()))


def ending(plan: FighterPlan) -> Button:
    """Whichever of waiting and passing is open to it."""
    activation = plan.state.activation
    assert activation
    if activation.bonuses:
        return plan.button(_BONUSES[activation.bonuses[0].action][1], do.Pass())
    if activation.may_wait:
        detail = say("It may activate again later in this round, with 1 action.")
        return plan.button(say("Wait"), do.Wait(), detail, "WC-MOV-11")
    return plan.button(say("End activation"), do.Wait() if activation.actions else do.Pass())


def _advice(plan: FighterPlan) -> tuple[Text, str]:
    state, fighter, can_attack = plan.state, plan.fighter, bool(targets(plan))
    attack = say("Choose a ringed enemy to attack.")
    if plan.bar("move") and plan.bar("attack") and plan.bar("disengage"):
        return say("It may still use an ability."), "WC-ABL-1"
    if plan.bar("move") and plan.bar("disengage"):
        return attack if can_attack else say("Nobody is in range."), "WC-ATK-1"
    if not measuring.engaged_with(state, fighter):
        if plan.bar("attack"):
            return say("Choose lit ground to move to."), "WC-RND-7"
        return say("Choose lit ground to move to, or an enemy to attack."), "WC-RND-7"
    if refusal := plan.bar("disengage") or movement.disengaging_refusal(state, fighter):
        stuck = (
            "" if refusal.rule == "WC-OBJ-4" else say("It cannot disengage.")
        )  # that one says so
        opening = attack if can_attack else say("It is in combat.")
        return sentences(opening, stuck, refusal.reason), refusal.rule
    if can_attack:
        return say("Choose a ringed enemy to attack, or lit ground to disengage to."), "WC-MOV-10"
    return say("It is in combat. Choose lit ground to disengage to."), "WC-MOV-10"


def _acting(plan: FighterPlan) -> Prompt:
    activation, fighter = plan.state.activation, plan.fighter
    assert activation
    buttons = [] if activation.used_ability or activation.bonuses else [abilities.menu(plan)]
    buttons += doors.pulls(plan)
    if fighter.carrying and not plan.bar("drop"):
        buttons.append(
            Button(say("Drop treasure"), say("It takes an action."), rule="WC-OBJ-5", tool="drop")
        )
    stay = do.Move(fighter.at, leave=True)
    if movement.can_escape(plan.state, fighter, fighter.at) and not plan.refusal(stay):
        buttons.append(replace(plan.button(say("Escape"), stay, rule="WC-VIC-6"), primary=True))
    buttons.append(replace(ending(plan), key="Space", primary=not activation.actions))
    title = say_count(
        "{Fighter} has {count} action left",
        "{Fighter} has {count} actions left",
        activation.actions,
    )
    if activation.bonuses:
        title = _BONUSES[activation.bonuses[0].action][0]
    elif not activation.actions:
        title = say("{Fighter} has no actions left")
    text, rule = _advice(plan)
    return Prompt(title.given(fighter=fighter.name), text, tuple(buttons), rule)


def targets(plan: FighterPlan) -> list[Fighter]:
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
