"""A hero's turn: the buttons under the board, and the squares lit on it."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import Text, listed, say, sentences, written
from undercroft.core.screen.scene import Button, Highlight, Prompt
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.orders import ways
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.kinds import Go, March
from undercroft.games.heroquest.rules import figures, sight, spells, treasure
from undercroft.games.heroquest.scene import (
    aims,
    attack_previews,
    descriptions,
    guidance,
    menus,
    names,
    party_previews,
    walk_previews,
)
from undercroft.games.heroquest.scene.shapes import cells
from undercroft.games.heroquest.state import Known
from undercroft.space.grid import union

# What is offered only where it can be done: its short label, and its key.
_AT_HAND: dict[type, tuple[Text, str]] = {
    do.Open: (say("Open door"), "O"),
    do.Disarm: (say("Disarm"), "D"),
    do.UsePiece: (say("Use"), "Y"),
    do.Smash: (say("Break"), "B"),
    do.PickUp: (say("Pick up"), "U"),
    do.Free: (say("Free"), "F"),
    do.Leave: (say("Leave"), "X"),
    do.Cross: (say("Take the passage"), "P"),
}


def whose_turn(known: Known) -> Text:
    hero = known.hero_playing
    if not hero:
        return say("The Dark Master's turn")
    return listed([say("{name}'s turn", name=written(hero.name)), hero.player], " · ")


def prompt(actor: Actor) -> Prompt:
    hero, turn = actor.hero, actor.turn
    buttons = [*_homeward(actor), *_at_hand(actor), *_attack(actor)]
    if not turn.rolled:
        buttons.append(descriptions.button(actor, do.RollMove(), say("Roll"), "R"))
    if not hero.is_captive:
        buttons.append(menus.searches(actor))
    if spells.castable(actor.view, hero):
        buttons.append(menus.spellbook(actor))
    if not hero.is_captive:
        buttons += menus.pack(actor)
    is_done = turn.acted or (turn.rolled and not turn.points)
    is_led = any(button.primary for button in buttons)
    end = descriptions.button(actor, do.EndTurn(), key="Space")
    buttons.append(replace(end, primary=is_done and not is_led))
    if sight.is_in_rock(actor.known, hero):
        text = say(
            "Inside the rock, with {squares} left to get out.", squares=names.squares(turn.points)
        )
        return Prompt(whose_turn(actor.known), text, (end,), "HQ-EARTH-2")
    return Prompt(whose_turn(actor.known), guidance.standing(actor), tuple(buttons))


def _homeward(actor: Actor) -> Iterator[Button]:
    """Once only the walk home is left."""
    known = actor.known
    if aims.outstanding(known) or not known.exit or not actor.is_at_peace:
        return
    readings, left = party_previews.out(actor), _left_lying(known)
    if not readings and actor.refusal(do.Leave()):
        readings = walk_previews.errand(actor, do.Leave(), known.exit)
    for button in readings[0].buttons if readings else ():
        order = button.command and button.command.order
        going = order.figures if isinstance(order, March) else (actor.hero.id,)
        if isinstance(order, Go) and not order.then:  # a slide is on the way
            detail = say("Set off for {exit}.", exit=names.way_out(known))
        elif all(hero.id in going for hero in known.party):
            detail = say(
                "Walk to {exit} and leave, which ends the quest.", exit=names.way_out(known)
            )
        else:
            detail = say("Walk to {exit} and leave.", exit=names.way_out(known))
        confirm = sentences(button.confirm, left)
        yield replace(
            button, label=say("Go home"), detail=detail, key="G", primary=not left, confirm=confirm
        )


def _left_lying(known: Known) -> Text:
    """Of what the party could still walk to."""
    within_reach = known.edges.flood(known.hero_squares, known.open_floor)
    piles = [pile for pile in known.piles if treasure.taken_from(known, pile) & within_reach]
    things = [item for pile in piles for item in pile.items]
    goods = nouns.goods(known.catalogue, sum(pile.gold for pile in piles), things)
    return say("Nobody has picked up {goods}.", goods=goods) if goods else ""


def is_early_to_leave(actor: Actor) -> bool:
    """The heroes start on the stairs, where leaving is the last thing that they want."""
    hero = actor.hero
    has_cause = hero.is_captive or actor.turn.moved or hero.body < figures.full_body(hero)
    return bool(aims.outstanding(actor.known)) and not has_cause


def _at_hand(actor: Actor) -> Iterator[Button]:
    for kind, (label, key) in _AT_HAND.items():
        if kind is do.Leave and is_early_to_leave(actor):
            continue
        actions = [action for action in actor.actions if isinstance(action, kind)]
        buttons = [descriptions.button(actor, action) for action in actions]
        if len(buttons) == 1:
            detail = _in_full(buttons[0])
            yield replace(buttons[0], label=label, detail=detail, key=key)
        elif buttons:
            told_apart = [
                replace(button, label=_with_its_place(actor, action, button.label))
                for button, action in zip(buttons, actions, strict=True)
            ]
            yield menu(label, told_apart, key)


def _in_full(button: Button) -> Text:
    return sentences(names.stop(button.label), button.detail)


def _with_its_place(actor: Actor, action: do.Action, label: Text) -> Text:
    at = actor.hero.at
    match action:
        case do.Open(a, b):
            square = b if a == at else a
        case do.Disarm() | do.UsePiece() | do.Smash():
            square = action.at
        case _:
            return label
    return say("{label} ({place})", label=label, place=names.offset(actor.board, at, square))


def _attack(actor: Actor) -> Iterator[Button]:
    """At once, if just one monster can be struck from here; else as a tool."""
    known = actor.known
    struck = {a.target for a in actor.actions if isinstance(a, do.Attack) and not a.thrown}
    monsters = [monster for monster in known.monsters if monster.id in struck]
    if len(monsters) == 1:
        best = attack_previews.at_monster(actor, monsters[0]).buttons[0]
        if best.command and isinstance(action := best.command.order, do.Attack):
            button = descriptions.button(actor, action)
            yield replace(button, label=say("Attack"), detail=_in_full(button), key="A")
            return
    if monsters:
        squares = cells(actor.board, union(monster.squares for monster in monsters))
        yield Button(say("Attack"), key="A", rule="HQ-FIGHT-2", tool=menus.ATTACK, cells=squares)


def highlights(actor: Actor) -> Iterator[Highlight]:
    """Solid where he is sure to get; dashed where it takes a good roll, or a jump."""
    way = actor.at_best
    seen = ways.on_seen_floor(way)
    ill = way.hazards | way.carriers | (way.rough.ill if way.rough else 0)
    sure = replace(seen, points=min(actor.rolls), through=seen.through & ~ill).reach()
    possible = way.reach()
    risky = possible & (ill | way.blind)
    yield Highlight("reach", "reach", cells(actor.board, sure))
    yield Highlight("maybe", "maybe", cells(actor.board, possible & ~sure & ~risky))
    yield Highlight(
        "danger", "danger", cells(actor.board, risky if actor.turn.rolled else risky & ~way.blind)
    )
    yield Highlight("targets", "target", cells(actor.board, attack_previews.targets(actor)))
