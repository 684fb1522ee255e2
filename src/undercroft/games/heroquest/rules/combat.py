"""Attack and defence (HQ-FIGHT-1 to HQ-FIGHT-8)."""

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Attack
from undercroft.games.heroquest.dice import BLACK_SHIELD, COMBAT_DIE, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.entries import UNARMED, Item, Spell
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.questions import DEFEND, NO
from undercroft.games.heroquest.rules import (
    abilities,
    auras,
    figures,
    moments,
    phases,
    reach,
    sight,
    statuses,
    upkeep,
    wounds,
)
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, State
from undercroft.space.grid import Square

NEEDED = Refusal("HQ-END-9", say("The quest needs it brought back."))
CURSED = Refusal("HQ-X-6", say("It is cursed: its bearer cannot part with it."))


def unusable(hero: Hero, item: Item) -> Refusal:
    reason = say("{Hero} may not use {item}.", hero=the(hero.who), item=item.noun("the"))
    return Refusal("HQ-X-4" if hero.loadout.shape else item.rule or "HQ-GEAR-1", reason)


def weapon_of(hero: Hero, action: Attack) -> Item | None:
    return figures.carried(hero, action.weapon) if action.weapon else UNARMED


def attack_refusal(known: Known, hero: Hero, action: Attack) -> Refusal | None:
    target, weapon = known.monster(action.target), weapon_of(hero, action)
    if not target:
        return Refusal("HQ-FIGHT-2", say("A hero attacks only a monster that is on the board."))
    if not weapon or not weapon.attack:
        return Refusal("HQ-FIGHT-8", say("{Hero} has no such weapon.", hero=the(hero.who)))
    if not figures.can_use(hero, weapon):
        return unusable(hero, weapon)
    turn = known.turn
    if turn.acted and not (_is_second_blow(known, hero, weapon, target) or _has_extra(known, hero)):
        has_attacked = turn.again in ("attack", "twice")
        return (
            Refusal("HQ-FIGHT-7", say("Only one attack a turn.")) if has_attacked else phases.ACTED
        )
    refusal = _reach_refusal(known, hero.at, target, weapon, action.thrown)
    is_by_hand = not (weapon.ranged or action.thrown)
    if refusal and is_by_hand and reach.is_long(hero) and reach.can_strike(known, hero, target):
        return None
    return refusal


def _reach_refusal(
    known: Known, at: Square, target: Monster, weapon: Item, thrown: bool
) -> Refusal | None:
    adjacent = sight.is_adjacent(known, at, target.at) or (
        target.tail is not None and sight.is_adjacent(known, at, target.tail)
    )
    if thrown and not weapon.throwable:
        return Refusal("HQ-FIGHT-7", say("That weapon cannot be thrown."))
    if thrown and (weapon.goal or weapon.cursed):
        return NEEDED if weapon.goal else CURSED
    if weapon.ranged and adjacent:
        return Refusal(
            "HQ-ARM-6", say("{Weapon} cannot shoot an adjacent monster.", weapon=weapon.noun("the"))
        )
    if thrown or weapon.ranged:
        others = known.occupied & ~(1 << at)
        if any(sight.lines(known).sees(at, end, others) for end in target.ends):
            return None
        return Refusal("HQ-FIGHT-7", say("A ranged attack needs a clear line of sight."))
    if adjacent:
        return None
    if not any(sight.is_diagonal(known, at, end) for end in target.ends):
        return Refusal("HQ-FIGHT-2", say("The monster is not adjacent."))
    if not weapon.diagonal:
        return Refusal("HQ-FIGHT-3", say("That weapon cannot strike diagonally."))
    return None


def _is_second_blow(known: Known, hero: Hero, weapon: Item, target: Figure) -> bool:
    """HQ-ART-3."""
    return known.turn.again == "twice" and figures.strikes_twice(hero, weapon, target)


def _has_extra(known: Known, hero: Hero) -> bool:
    """HQ-DECK-3."""
    return known.turn.again in ("attack", "twice") and hero.has("extra-attack")


def attack(state: State, table: Table, hero: Hero, action: Attack) -> None:
    known, turn = state.known, state.known.turn
    target, weapon = known.monster(action.target), weapon_of(hero, action)
    assert target and weapon
    is_first = not turn.acted
    if not is_first and not _is_second_blow(known, hero, weapon, target):
        statuses.spend(hero, "extra-attack")
    phases.start_action(known, table, hero)
    if is_first:  # two is the limit (HQ-FAQ-9)
        turn.again = "twice" if figures.strikes_twice(hero, weapon, target) else "attack"
    hero.shield_barred |= weapon.bars_shield
    if action.thrown:
        figures.part_with(hero, weapon)
    _exchange(state, table, hero, target, weapon, weapon, action.thrown)


def _exchange(
    state: State,
    table: Table,
    attacker: Figure,
    target: Figure,
    weapon: Item,
    means: Item | None = None,
    thrown: bool = False,
) -> None:
    """A figure's own attack, with each moment at which an ability may step in (HQ-PACK-2)."""
    known, blow = state.known, abilities.Blow(weapon)
    has_changed = moments.announce(state, table, attacker, "attacks", target, blow)
    if has_changed and not (known.figure(attacker.id) and known.figure(target.id)):
        return
    if known.has_auras:  # an earlier part of this action may have changed them
        auras.renew(known, table)
    dice = figures.attack_dice(known, attacker, weapon, target)
    if attacker.lastings and not attacker.has("obeys-master"):
        statuses.expire(known, table, attacker, "attacks")
    table.announce(target.id)
    blow.faces = table.roll(attacker, COMBAT_DIE, dice, "attack") if dice else []
    has_changed = moments.announce(state, table, attacker, "rolls-attack", target, blow)
    if has_changed and not known.figure(target.id):
        return
    if _defend(state, table, attacker, target, blow.faces, means, thrown, blow.is_undefended):
        moments.announce(state, table, attacker, "wounds", target, blow)
        if not target.body:
            moments.announce(state, table, attacker, "kills", target, blow)
    moments.announce(state, table, target, "attacked", attacker)


def monster_attack_refusal(known: Known, attacker: Figure, action: Attack) -> Refusal | None:
    target = known.figure(action.target)
    if not isinstance(target, Hero) or target is attacker:
        return Refusal("HQ-MON-1", say("A monster attacks only a hero who is on the board."))
    turn = phases.turn_of(known, attacker)
    if turn.acted and (not turn.blows_left or attacker.is_helpless):
        return Refusal("HQ-MON-1", say("A monster attacks or casts once a turn."))
    if action.weapon or action.thrown or (isinstance(attacker, Monster) and _is_meek(attacker)):
        return Refusal("HQ-MON-1", say("It has no such attack."))
    if sight.is_adjacent(known, attacker.at, target.at) or reach.can_strike(
        known, attacker, target
    ):
        return None
    if reach.is_long(attacker):
        return Refusal("HQ-X-11", say("It cannot get at that hero from where it stands."))
    return Refusal("HQ-MON-2", say("A monster attacks only an adjacent hero, never diagonally."))


def count_blow(known: Known, attacker: Figure) -> None:
    """Before each attack of the Dark Master's turn (HQ-X-11)."""
    turn = known.turn
    if turn.acted:
        turn.blows_left -= 1
    elif isinstance(attacker, Monster) and attacker.is_unusual:
        turn.blows_left = reach.attacks(attacker) - 1
        statuses.spend(attacker, "extra-attack")


def _is_meek(monster: Monster) -> bool:
    return not monster.attack or monster.temper == "fugitive"


def monster_attack(state: State, table: Table, attacker: Figure, target: Figure) -> None:
    """A commanded hero attacks so too, with his best hand weapon (HQ-FAQ-7)."""
    weapon = UNARMED
    if isinstance(attacker, Hero):
        weapon = figures.hand_weapon(attacker)
        attacker.shield_barred |= weapon.bars_shield
    _exchange(state, table, attacker, target, weapon)


def strike_as_usual(state: State, table: Table, attacker: Figure, target: Figure) -> None:
    """For an ability: with his best hand weapon, and every moment of an attack (HQ-X-7)."""
    weapon = attacker.loadout.hand_weapon
    _exchange(state, table, attacker, target, weapon, weapon)


def strike(
    state: State,
    table: Table,
    attacker: Figure,
    target: Figure,
    dice: int,
    means: "wounds.Means | None" = None,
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
    means: "wounds.Means | None",
    thrown: bool = False,
    undefended: bool = False,
) -> int:
    """The Body Points lost: one for each skull that no shield blocks (HQ-FIGHT-4, HQ-FIGHT-6)."""
    skulls, defence = faces.count(SKULL), []
    if skulls and not undefended and not target.is_helpless:
        if state.known.is_watchful:
            moments.announce(
                state, table, target, "defends", attacker, abilities.Blow(UNARMED, faces)
            )
            if not state.known.figure(target.id):
                return 0
        if isinstance(target, Hero):
            _offer_potions(state, table, attacker, target, faces)
        dice = figures.defend_dice(state.known, target, attacker)
        statuses.expire(state.known, table, target, "defends")
        table.announce(attacker.id, skulls)
        defence = table.roll(target, COMBAT_DIE, dice, "defend") if dice else []
    shield = WHITE_SHIELD if isinstance(target, Hero) else BLACK_SHIELD
    damage = max(0, skulls - defence.count(shield))
    if "one_damage" in state.known.options:
        damage = min(damage, 1)
    dealt = 0 if damage and wounds.is_proof(state, target, means) else damage
    weapon = means.ref if isinstance(means, Item) and means.id else None
    spell = means.id if isinstance(means, Spell) else ""
    rolled = tuple(faces), tuple(defence)
    shot = "shoots" in attacker.loadout.traits and not reach.is_close(state.known, attacker, target)
    event = ev.Attacked(attacker.who, target.who, *rolled, dealt, weapon, thrown, spell, shot)
    table.tell("HQ-FIGHT-4", event)
    if state.known.needs_upkeep and not dealt:
        upkeep.disturb(table, target, is_wounded=False)
    return wounds.wound(state, table, target, damage, "HQ-FIGHT-6", means)


def guards(known: Known, potion: Item) -> list[Lasting]:
    """What drinking it adds to the next defence, and to that alone."""
    catalogue, power = known.catalogue, potion.power if potion.potion else None
    return [
        each
        for each in (power.lastings if power else ())
        if catalogue.until(each) == "defends" and catalogue.effect_of(each).stat("defend", 0) > 0
    ]


def _offer_potions(
    state: State, table: Table, attacker: Figure, hero: Hero, faces: list[int]
) -> None:
    """HQ-TURN-8, HQ-DECK-5."""
    told = False
    while potions := {
        i.id: i
        for i in hero.items
        if i.potion and wounds.may_drink(hero, i) and guards(state.known, i)
    }:
        if not told:
            table.tell("HQ-FIGHT-4", ev.AttackRolled(attacker.who, hero.who, tuple(faces)))
            told = True
        about = (hero.id, attacker.id)
        question = Question(DEFEND, "HQ-DECK-5", (*potions, NO), about, faces.count(SKULL))
        if (answer := table.ask(hero.seat, question)) == NO:
            return
        wounds.swallow(state, table, hero, potions[answer])
