"""Springing, jumping and disarming (HQ-TRAP-1 to HQ-TRAP-8, HQ-JUMP-2, HQ-DISARM-1 to 3)."""

from collections.abc import Iterable
from fractions import Fraction

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import Form, Text, listed, say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Disarm
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import BLACK_SHIELD, COMBAT_DIE, SKULL
from undercroft.games.heroquest.entries import Holder
from undercroft.games.heroquest.questions import DODGE
from undercroft.games.heroquest.rules import furniture, looking, phases, placing, wounds
from undercroft.games.heroquest.rules.floor import using
from undercroft.games.heroquest.rules.quest import due_triggers, notes
from undercroft.games.heroquest.state import Harm, Hero, Known, State, Trap, take
from undercroft.space.grid import Mask, Square, squares_in

RULE = "HQ-X-21"
FALLING_BLOCK_DICE = 3
JUMP_FAILS_ON = SKULL


def trap_at(state: State, square: Square) -> Trap | None:
    """In the floor, found or not."""
    for trap in state.known.traps + state.hidden.traps:
        if trap.at == square and not trap.is_in_furniture:
            return trap
    return None


def _remove(state: State, trap: Trap) -> list[Trap]:
    """With its other squares."""
    squares = trap.squares
    lists = state.known.traps, state.hidden.traps
    return [part for held in lists for part in take(held, lambda each: squares >> each.at & 1)]


def find(state: State, table: Table, hero: Hero, area: Mask) -> list[Trap]:
    """Take from those that are hidden the ones that his search finds."""
    found = 0
    for squares, kind in {each.squares: each.entry for each in state.hidden.traps}.items():
        is_there = squares & area and kind.find != "never"
        if is_there and (not kind.find_if or using.holds(state, table, kind, "find_if", hero)):
            found |= squares
    return take(state.hidden.traps, lambda trap: found >> trap.at & 1)


def spring(
    state: State, table: Table, hero: Hero, trap: Trap, came_from: Square, fumbled: bool = False
) -> None:
    """The hero stands on it, unless it is in furniture. `fumbled`: after a jump or a disarm."""
    known, kind, squares, parts = state.known, trap.entry, trap.squares, _remove(state, trap)
    others = [*known.party, *known.monsters] if kind.hits_all else []
    victims = [hero, *(it for it in others if it is not hero and squares & it.squares)]
    table.announce(trap.kind)
    due_triggers.note(state, "trap", hero, squares)
    match kind.role:
        case None:
            known.traps += parts if kind.stays else []
            table.tell(RULE, ev.TrapSprung(hero.who, trap.kind, (), 0))
            if kind.ends_turn:
                _hurt(state, table, hero, 0, RULE)
        case "pit":
            was_open = trap.sprung
            for part in parts:
                part.sprung, part.others = True, 0
            known.traps += parts
            table.tell("HQ-TRAP-3", ev.TrapSprung(hero.who, trap.kind, (), 1, was_open))
            _hurt(state, table, hero, 1, "HQ-TRAP-3")
        case "spear":
            dice = () if fumbled else tuple(table.roll(hero, COMBAT_DIE, 1, "trap"))
            damage = 1 if fumbled else dice.count(SKULL)
            table.tell("HQ-TRAP-6", ev.TrapSprung(hero.who, trap.kind, dice, damage))
            if damage:
                _hurt(state, table, hero, damage, "HQ-TRAP-6")
        case "falling-block":
            dice = tuple(table.roll(hero, COMBAT_DIE, FALLING_BLOCK_DICE, "trap"))
            table.tell("HQ-TRAP-5", ev.TrapSprung(hero.who, trap.kind, dice, dice.count(SKULL)))
            if _dodges(state, table, hero, came_from):
                _hurt(state, table, hero, dice.count(SKULL), "HQ-TRAP-5")
        case "furniture":
            harm = state.hidden.harms.pop(trap.at, Harm())
            dice = tuple(table.roll(hero, COMBAT_DIE, harm.dice, "trap")) if harm.dice else ()
            damage = dice.count(SKULL) if dice else harm.damage
            if harm.text:
                table.tell("HQ-TRAP-8", ev.Told(harm.text))
            table.tell("HQ-TRAP-8", ev.TrapSprung(hero.who, trap.kind, dice, damage))
            _hurt(state, table, hero, damage, "HQ-TRAP-8")
    for victim in victims if kind.abilities else ():
        using.set_off(state, table, kind, "sprung", victim, spot=squares)
    notes.read(state, table, "trap", squares, hero)


def _hurt(state: State, table: Table, hero: Hero, damage: int, rule: str) -> None:
    turn = state.known.turn
    if turn.figure == hero.id:  # else he was pushed onto it
        turn.over, turn.points = True, 0
    wounds.wound(state, table, hero, damage, rule)


def _dodges(state: State, table: Table, hero: Hero, came_from: Square) -> bool:
    """To the empty square ahead or behind. At a bend, ahead is any other way on."""
    known, under = state.known, hero.at
    ways, behind = known.edges.beside(1 << under) & known.open_floor, 1 << came_from
    straight = 2 * under - came_from
    ahead = (straight >= 0 and ways & 1 << straight) or ways & ~behind
    safe = ways & ~known.occupied & ~known.trap_squares
    squares = safe & (ahead | behind) or safe or placing.nearest_free(known, 1 << under)
    choices = [*squares_in(squares & ~behind), *squares_in(squares & behind)]
    if choices:
        question = Question(DODGE, "HQ-TRAP-5", tuple(map(str, choices)), (hero.id,))
        hero.at = int(table.ask(hero.seat, question))
    known.blocks |= 1 << under
    if not choices:
        wounds.die(known, table, hero, "rock", "HQ-TRAP-5")
        return False
    table.tell("HQ-TRAP-5", ev.Moved(hero.who, (under, hero.at)))
    looking.look(state, table, hero)
    return True


def clears(state: State, table: Table, hero: Hero, trap: Trap) -> bool:
    """A jump fails only on a skull (HQ-JUMP-2), unless the trap has its own way (HQ-X-21)."""
    kind = trap.entry
    if kind.jump and not kind.jump_if:
        (face,) = table.roll(hero, COMBAT_DIE, 1, "jump")
        cleared = face != JUMP_FAILS_ON
    else:
        face, cleared = 0, kind.jump and using.holds(state, table, kind, "jump_if", hero)
    table.tell("HQ-JUMP-2", ev.JumpRolled(hero.who, trap.kind, face, cleared))
    return cleared


def _all_but(face: int) -> Fraction:
    return 1 - Fraction(COMBAT_DIE.faces.count(face), len(COMBAT_DIE.faces))


def jumping(known: Known, hero: Hero, trap: Trap) -> Fraction | None:
    """His chance; None if it hangs on a secret."""
    kind = trap.entry
    if not kind.jump:
        return Fraction()
    return using.chance(known, hero, kind.jump_if) if kind.jump_if else _all_but(JUMP_FAILS_ON)


def disarming(known: Known, hero: Hero, trap: Trap) -> Fraction | None:
    """Likewise."""
    tests = trap.entry.disarm_if
    return using.chance(known, hero, tests) if tests else _all_but(disarm_fails_on(hero))


def can_disarm(hero: Hero, trap: Trap | None = None) -> bool:
    if trap and (who := trap.entry.disarm) != "skilled":
        return who == "anyone" and not hero.is_captive
    traits = hero.loadout.traits
    return "disarms" in traits or "disarms-well" in traits


def disarm_fails_on(hero: Hero) -> int:
    """A face of the combat die (HQ-DISARM-2)."""
    return BLACK_SHIELD if hero.has("disarms-well") else SKULL


def disarmed_from(known: Known, trap: Trap) -> Mask:
    piece = furniture.at(known, trap.at)
    return piece.approach if piece else known.edges.beside(1 << trap.at)


def disarm_refusal(known: Known, hero: Hero, action: Disarm) -> Refusal | None:
    trap, turn = known.trap(action.at), known.turn
    if not trap:
        return Refusal("HQ-DISARM-1", say("No trap has been found there."))
    if trap.sprung:
        return Refusal("HQ-TRAP-3", say("An open pit cannot be disarmed."))
    if trap.entry.disarm == "nobody":
        return Refusal(RULE, say("This trap cannot be disarmed."))
    if not can_disarm(hero, trap):
        return Refusal("HQ-DISARM-2", _who_may_disarm(known.catalogue.shared))
    if turn.acted:
        return phases.ACTED
    if not disarmed_from(known, trap) >> hero.at & 1:
        return Refusal(
            "HQ-DISARM-3", say("He must stand next to the trap, or in front of the chest.")
        )
    if not trap.is_in_furniture and known.occupied >> trap.at & 1:
        return Refusal("HQ-MOVE-3", say("Another figure stands on the trap."))
    if not trap.is_in_furniture and turn.rolled and not turn.points:
        return Refusal("HQ-DISARM-3", say("The step onto the trap takes 1 square of movement."))
    return None


def _who_may_disarm(catalogue: Catalogue) -> Text:
    def able(entries: Iterable[Holder], form: Form) -> Text:
        found = (each for each in entries if each.derived.traits & {"disarms", "disarms-well"})
        return listed((each.noun(form) for each in found), "or")

    heroes, tools = able(catalogue.heroes.values(), "the"), able(catalogue.items.values(), "a")
    if heroes and tools:
        return say("Only {heroes}, or a hero with {tools}, may disarm.", heroes=heroes, tools=tools)
    return say("He has neither the skill nor the tools to disarm it.")


def disarm(state: State, table: Table, hero: Hero, action: Disarm) -> None:
    known, turn, came_from = state.known, state.known.turn, hero.at
    trap = known.trap(action.at)
    assert trap
    if not trap.is_in_furniture:
        hero.at = trap.at
        turn.rolled, turn.moved, turn.points = True, True, max(0, turn.points - 1)
        table.tell("HQ-DISARM-3", ev.Moved(hero.who, (came_from, hero.at)))
        looking.look(state, table, hero)
    phases.start_action(known, table, hero)
    if trap.entry.disarm_if:
        face, success = 0, using.holds(state, table, trap.entry, "disarm_if", hero)
    else:
        (face,) = table.roll(hero, COMBAT_DIE, 1, "disarm")
        success = face != disarm_fails_on(hero)
    if success:
        _remove(state, trap)
        state.hidden.harms.pop(trap.at, None)
    table.tell("HQ-DISARM-2", ev.DisarmRolled(hero.who, trap.kind, face, success))
    if success:
        using.set_off(state, table, trap.entry, "disarmed", hero, spot=trap.squares)
    else:
        spring(state, table, hero, trap, came_from, fumbled=True)
