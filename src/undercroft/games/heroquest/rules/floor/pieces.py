"""Furniture that is used, searched or broken (HQ-X-22)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Smash, UsePiece
from undercroft.games.heroquest.dice import BLACK_SHIELD, COMBAT_DIE, SKULL
from undercroft.games.heroquest.rules import furniture, measures, phases, statuses, traps
from undercroft.games.heroquest.rules.floor import doors, using
from undercroft.games.heroquest.rules.quest import hero_memory
from undercroft.games.heroquest.state import Hero, Known, Piece, State, take
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Mask

RULE = "HQ-X-22"
_NOT_BESIDE = Refusal(RULE, say("He must stand next to it, or in front of a chest."))


def reached_from(piece: Piece) -> Mask:
    return piece.approach | (0 if piece.entry.blocks else piece.footprint)


def is_spent(piece: Piece, ability: Ability) -> bool:
    return bool(ability.uses) and piece.used.count(ability.id) >= ability.uses


def _tally(piece: Piece) -> str:
    return f"piece {piece.at}"


def _at(known: Known, square: int) -> Piece | None:
    return known.piece(square) if known.board.is_square(square) else None


def use_refusal(known: Known, hero: Hero, action: UsePiece) -> Refusal | None:
    piece = _at(known, action.at)
    if not piece or not (power := piece.entry.power):
        return Refusal(RULE, say("There is nothing there to use."))
    if is_spent(piece, power):
        return Refusal(RULE, say("It has been used up."))
    if power.cost == "action" and known.turn.acted:
        return phases.ACTED
    if _tally(piece) in known.turn.used:
        return Refusal(RULE, say("It works once a turn."))
    return untimely(known, hero, power) if reached_from(piece) >> hero.at & 1 else _NOT_BESIDE


def untimely(known: Known, hero: Hero, power: Ability) -> Refusal | None:
    for test in power.if_:
        number = measures.as_known(known, hero, hero, test)
        if number is not None and not test.passes(number):
            clause = test.describe(known.catalogue)
            return Refusal(RULE, say("It works only if {clause}.", clause=clause))
    return None


def use(state: State, table: Table, hero: Hero, action: UsePiece) -> None:
    known, piece = state.known, state.known.piece(action.at)
    assert piece and piece.entry.power
    known.turn.used.append(_tally(piece))
    if piece.entry.power.cost == "action":
        phases.start_action(known, table, hero)
    if not _is_caught(state, table, hero, piece):
        _work(state, table, hero, piece, piece.entry.power)


def _work(state: State, table: Table, hero: Hero, piece: Piece, ability: Ability) -> None:
    """A use is spent whether or not its conditions then hold."""
    if ability.id not in piece.used:
        hero_memory.stir(state.known)
    if piece.used.count(ability.id) < 99:
        _put(state.known, piece, replace(piece, used=(*piece.used, ability.id)))
    table.tell(RULE, ev.PieceUsed(hero.who, piece.kind, ability is not piece.entry.power))
    using.carry_out(state, table, ability, hero, piece.footprint)


def _put(known: Known, old: Piece, new: Piece) -> None:
    known.pieces[known.pieces.index(old)] = new


def _is_caught(state: State, table: Table, hero: Hero, piece: Piece) -> bool:
    for trap in (*state.known.traps, *state.hidden.traps):
        if trap.is_in_furniture and piece.footprint >> trap.at & 1:
            traps.spring(state, table, hero, trap, hero.at)
            return True
    return False


def search(state: State, table: Table, hero: Hero, area: Mask) -> bool:
    """Whether any piece there took the place of the card."""
    known, has_yielded = state.known, False
    for at in [each.at for each in known.pieces if each.entry.abilities and each.footprint & area]:
        piece = known.piece(at)
        for ability in piece.entry.derived.listeners.get("search", ()) if piece else ():
            if (now := known.piece(at)) and not is_spent(now, ability) and hero.status == "in":
                _work(state, table, hero, now, ability)
                has_yielded = True
    return has_yielded


def smash_refusal(known: Known, hero: Hero, action: Smash) -> Refusal | None:
    piece = _at(known, action.at)
    if not piece or not piece.entry.body:
        return Refusal(RULE, say("There is nothing there that can be broken."))
    if known.turn.acted:
        return phases.ACTED
    is_beside = known.edges.beside(piece.footprint) >> hero.at & 1
    return None if is_beside or piece.footprint >> hero.at & 1 else _NOT_BESIDE


def smash(state: State, table: Table, hero: Hero, action: Smash) -> None:
    known, piece = state.known, state.known.piece(action.at)
    assert piece
    phases.start_action(known, table, hero)
    if _is_caught(state, table, hero, piece):
        return
    kind, defence = piece.entry, []
    table.announce(piece.kind)
    attack = table.roll(hero, COMBAT_DIE, doors.strength(known, hero), "smash")
    statuses.expire(known, table, hero, "attacks")
    if (skulls := attack.count(SKULL)) and kind.defend:
        table.announce(piece.kind, skulls)
        defence = table.roll(using.DUNGEON, COMBAT_DIE, kind.defend, "withstand")
    most = 1 if "one_damage" in known.options else kind.body
    damage = max(0, min(skulls - defence.count(BLACK_SHIELD), most, kind.body - piece.lost))
    if left := kind.body - piece.lost - damage:
        _put(known, piece, replace(piece, lost=piece.lost + damage))
    else:
        take(known.pieces, piece.__eq__)
        state.hidden.furniture &= ~piece.footprint
        furniture.arrange(known)
    rolled = tuple(attack), tuple(defence)
    table.tell(RULE, ev.PieceStruck(hero.who, piece.kind, piece.at, *rolled, damage, left))
    if damage:
        hero_memory.stir(known)
    if not left:
        for ability in kind.derived.listeners.get("broken", ()):
            using.carry_out(state, table, ability, hero, piece.footprint)
