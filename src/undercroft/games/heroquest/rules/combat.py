"""Attack and defence (HQ-FIGHT-1 to HQ-FIGHT-8)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Attack
from undercroft.games.heroquest.catalogue import (
    BLACK_SHIELD,
    COMBAT_DIE,
    SKULL,
    UNARMED,
    WHITE_SHIELD,
    Card,
    Item,
)
from undercroft.games.heroquest.questions import DEFEND, NO, PHANTOM, REROLL, YES
from undercroft.games.heroquest.rules import figures, phases, sight, wounds
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, State
from undercroft.space.grid import Square

NEEDED = Refusal("HQ-END-9", "The quest needs it brought back.")


def weapon_of(hero: Hero, action: Attack) -> Item | None:
    return figures.carried(hero, action.weapon) if action.weapon else UNARMED


def attack_refusal(known: Known, hero: Hero, action: Attack) -> Refusal | None:
    target, weapon = known.monster(action.target), weapon_of(hero, action)
    if not target:
        return Refusal("HQ-FIGHT-2", "A hero attacks only a monster that is on the board.")
    if not weapon or not weapon.attack:
        return Refusal("HQ-FIGHT-8", f"The {hero.name} has no such weapon.")
    if not figures.can_use(hero, weapon):
        return Refusal(weapon.rule, f"The {hero.name} may not use the {weapon.name}.")
    turn = known.turn
    if turn.acted and not (_is_second_blow(known, weapon, target) or _has_brew(known, hero)):
        has_attacked = turn.again in ("attack", "bane")
        return Refusal("HQ-FIGHT-7", "Only one attack a turn.") if has_attacked else phases.ACTED
    return _reach_refusal(known, hero.at, target, weapon, action.thrown)


def _reach_refusal(
    known: Known, at: Square, target: Monster, weapon: Item, thrown: bool
) -> Refusal | None:
    adjacent = sight.is_adjacent(known, at, target.at)
    if thrown and not weapon.throwable:
        return Refusal("HQ-FIGHT-7", "That weapon cannot be thrown.")
    if thrown and weapon.goal:
        return NEEDED
    if weapon.ranged and adjacent:
        return Refusal("HQ-ARM-6", f"The {weapon.name} cannot shoot an adjacent monster.")
    if thrown or weapon.ranged:
        others = known.occupied & ~(1 << at)
        if sight.lines(known).sees(at, target.at, others):
            return None
        return Refusal("HQ-FIGHT-7", "A ranged attack needs a clear line of sight.")
    if adjacent:
        return None
    if not sight.is_diagonal(known, at, target.at):
        return Refusal("HQ-FIGHT-2", "The monster is not adjacent.")
    if not weapon.diagonal:
        return Refusal("HQ-FIGHT-3", "That weapon cannot strike diagonally.")
    return None


def _is_second_blow(known: Known, weapon: Item, target: Figure) -> bool:
    """HQ-ART-3."""
    return known.turn.again == "bane" and weapon.twice_against == target.kind


def _has_brew(known: Known, hero: Hero) -> bool:
    """HQ-DECK-3."""
    return known.turn.again in ("attack", "bane") and "brew" in hero.conditions


def attack(state: State, table: Table, hero: Hero, action: Attack) -> None:
    known, turn = state.known, state.known.turn
    target, weapon = known.monster(action.target), weapon_of(hero, action)
    assert target and weapon
    is_first = not turn.acted
    if not is_first and not _is_second_blow(known, weapon, target):
        figures.spend(hero, "brew")
    phases.start_action(known, table, hero)
    if is_first:  # two is the limit (HQ-FAQ-9)
        turn.again = "bane" if weapon.twice_against == target.kind else "attack"
    dice = figures.attack_dice(known, hero, weapon, target)
    figures.spend_all(hero, "courage", "strength")
    hero.shield_barred |= weapon.bars_shield
    if action.thrown:
        figures.part_with(hero, weapon)
    is_phantom = weapon.power == "phantom" and not target.is_helpless
    undefended = is_phantom and _uses_power(known, table, hero, target, weapon, PHANTOM)
    table.announce(target.id)
    faces = table.roll(hero, COMBAT_DIE, dice, "attack")
    if weapon.power == "luck":
        faces = _with_fortune(known, table, hero, target, weapon, faces)
    _defend(state, table, hero, target, faces, weapon, action.thrown, undefended)


def _uses_power(
    known: Known, table: Table, hero: Hero, target: Figure, weapon: Item, kind: str, skulls: int = 0
) -> bool:
    """Offer a weapon's once-a-quest power."""
    question = Question(kind, weapon.rule, (YES, NO), (hero.id, target.id), skulls)
    if weapon.id in known.spent or table.ask(hero.seat, question) == NO:
        return False
    known.spent.append(weapon.id)
    table.tell(weapon.rule, ev.ItemUsed(hero.who, weapon.name, target=target.who))
    return True


def _with_fortune(
    known: Known, table: Table, hero: Hero, target: Figure, weapon: Item, faces: list[int]
) -> list[int]:
    """HQ-ART-11."""
    misses = [place for place, face in enumerate(faces) if face != SKULL]
    if not misses or weapon.id in known.spent:
        return faces
    table.tell(weapon.rule, ev.AttackRolled(hero.who, target.who, tuple(faces)))
    if not _uses_power(known, table, hero, target, weapon, REROLL, faces.count(SKULL)):
        return faces
    again = table.roll(hero, COMBAT_DIE, 1, "reroll")
    return [*faces[: misses[0]], *again, *faces[misses[0] + 1 :]]


def monster_attack_refusal(known: Known, attacker: Figure, action: Attack) -> Refusal | None:
    target = known.figure(action.target)
    if not isinstance(target, Hero) or target is attacker:
        return Refusal("HQ-MON-1", "A monster attacks only a hero who is on the board.")
    if phases.turn_of(known, attacker).acted:
        return Refusal("HQ-MON-1", "A monster attacks or casts once a turn.")
    if action.weapon or action.thrown or (isinstance(attacker, Monster) and _is_meek(attacker)):
        return Refusal("HQ-MON-1", "It has no such attack.")
    if not sight.is_adjacent(known, attacker.at, target.at):
        return Refusal("HQ-MON-2", "A monster attacks only an adjacent hero, never diagonally.")
    return None


def _is_meek(monster: Monster) -> bool:
    return not monster.attack or monster.temper == "fugitive"


def monster_attack(state: State, table: Table, attacker: Figure, target: Figure) -> None:
    """A commanded hero attacks so too, with his best hand weapon (HQ-FAQ-7)."""
    weapon = UNARMED
    if isinstance(attacker, Hero):
        weapon = figures.hand_weapon(attacker)
        attacker.shield_barred |= weapon.bars_shield
    dice = figures.attack_dice(state.known, attacker, weapon)
    if isinstance(attacker, Monster):
        figures.spend(attacker, "strength")
    strike(state, table, attacker, target, dice)


def strike(
    state: State,
    table: Table,
    attacker: Figure,
    target: Figure,
    dice: int,
    means: Card | None = None,
) -> None:
    table.announce(target.id)
    faces = table.roll(attacker, COMBAT_DIE, dice, "attack") if dice else []
    _defend(state, table, attacker, target, faces, means)


def _defend(
    state: State,
    table: Table,
    attacker: Figure,
    target: Figure,
    faces: list[int],
    means: Card | None,
    thrown: bool = False,
    undefended: bool = False,
) -> None:
    """Each skull that no shield blocks costs a Body Point (HQ-FIGHT-4, HQ-FIGHT-6)."""
    skulls, defence = faces.count(SKULL), []
    if skulls and not undefended and not target.is_helpless:
        if isinstance(target, Hero):
            _offer_potions(table, attacker, target, faces)
        dice = figures.defend_dice(state.known, target)
        figures.spend_all(target, "guarded")
        table.announce(attacker.id, skulls)
        defence = table.roll(target, COMBAT_DIE, dice, "defend") if dice else []
    shield = WHITE_SHIELD if isinstance(target, Hero) else BLACK_SHIELD
    damage = max(0, skulls - defence.count(shield))
    if "one_damage" in state.known.options:
        damage = min(damage, 1)
    is_vain = bool(damage and means and wounds.is_proof(state, target, means))
    dealt, weapon = 0 if is_vain else damage, means.name if means else ""
    table.tell(
        "HQ-FIGHT-4",
        ev.Attacked(attacker.who, target.who, tuple(faces), tuple(defence), dealt, weapon, thrown),
    )
    wounds.wound(state, table, target, damage, "HQ-FIGHT-6", means)


def _offer_potions(table: Table, attacker: Figure, hero: Hero, faces: list[int]) -> None:
    """HQ-TURN-8, HQ-DECK-5."""
    told = False
    while potions := {i.id: i for i in hero.items if i.gives == "guarded" and not i.goal}:
        if not told:
            table.tell("HQ-FIGHT-4", ev.AttackRolled(attacker.who, hero.who, tuple(faces)))
            told = True
        about = (hero.id, attacker.id)
        question = Question(DEFEND, "HQ-DECK-5", (*potions, NO), about, faces.count(SKULL))
        if (answer := table.ask(hero.seat, question)) == NO:
            return
        wounds.swallow(table, hero, potions[answer])
