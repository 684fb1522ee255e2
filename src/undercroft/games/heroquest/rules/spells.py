"""Casting, saving and breaking free (HQ-CAST-1 to HQ-CAST-5). The spells are in content/."""

from itertools import takewhile

from undercroft.core.engine.dice import D6
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.board import COMPASS, room_at
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, HERO_SPELLS, Condition, Item, Spell
from undercroft.games.heroquest.rules import combat, figures, monsters, phases, sight, wounds
from undercroft.games.heroquest.rules.quest import locks
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, State, View
from undercroft.space.grid import Square, mask_of

SAVES_ON, BREAKS_ON = 5, 6


def spells_of(view: View, caster: Figure) -> list[str]:
    """Those not yet cast. A monster's are the Dark Master's secret."""
    if isinstance(caster, Hero):
        return caster.spells
    return view.hidden.secrets[caster.id].spells if view.hidden else []


def card(caster: Figure, spell: str) -> Spell:
    return (HERO_SPELLS if isinstance(caster, Hero) else CHAOS_SPELLS)[spell]


def rusting(hero: Hero) -> list[Item]:
    """HQ-CHAOS-8."""
    return [item for item in hero.items if item.rusts and not item.artifact and not item.goal]


def casting_refusal(view: View, caster: Figure, spell: str) -> Refusal | None:
    """Whatever the target."""
    turn = phases.turn_of(view.known, caster)
    if spell not in spells_of(view, caster):
        return Refusal("HQ-CAST-2", "That spell is not held, or has been cast already.")
    if not turn.acted:
        return None
    if turn.again != "spell" or not isinstance(caster, Hero):
        return phases.ACTED
    if not figures.with_power(caster, "wand"):
        return phases.ACTED
    return (
        Refusal("HQ-ART-8", "The second spell must differ.") if spell == turn.first_spell else None
    )


def cast_refusal(view: View, caster: Figure, action: Cast) -> Refusal | None:
    if refusal := casting_refusal(view, caster, action.spell):
        return refusal
    known, spell = view.known, card(caster, action.spell)
    if action.door:
        door = known.door(*action.door)
        if not spell.opens_door or not door or door.is_open:
            return Refusal(spell.rule, "Only the Genie opens doors, and only known, shut ones.")
        return None
    if spell.target in ("hero", "monster"):
        return _target_refusal(known, caster, spell, action)
    if spell.target == "room" and not room_at(caster.at):
        return Refusal(spell.rule, f"{spell.name} cannot be cast in a corridor.")
    if spell.target == "ray" and action.direction not in COMPASS:
        return Refusal(spell.rule, "The bolt needs one of the eight directions.")
    if spell.target != "caster" and not victims(known, caster, spell, action):
        return Refusal(spell.rule, "It would touch nobody.")
    return None


def _target_refusal(known: Known, caster: Figure, spell: Spell, action: Cast) -> Refusal | None:
    target = known.figure(action.target)
    if not target or isinstance(target, Hero) != (spell.target == "hero"):
        return Refusal("HQ-CAST-3", f"{spell.name} is cast on a {spell.target}.")
    if spell.living_only and isinstance(target, Monster) and target.undead:
        return Refusal(spell.rule, f"{spell.name} has no hold on the undead.")
    if spell.heals and target.body == figures.full_body(target):
        return Refusal("HQ-END-1", "That hero is unhurt.")
    if spell.gives in target.conditions:
        return Refusal("HQ-CAST-3", "The target is under that spell already.")
    if spell.rusts and isinstance(target, Hero):
        if action.item not in [item.id for item in rusting(target)]:
            return Refusal(spell.rule, "Only a metal sword or helmet rusts, and no artifact.")
    elif spell.gives == "commanded" and isinstance(target, Hero) and target.is_captive:
        return Refusal(spell.rule, "Only a hero can be commanded.")
    if not sight.sees(known, caster, target):
        return Refusal("HQ-CAST-1", "The caster cannot see the target.")
    return None


def bolt(known: Known, origin: Square, direction: str) -> tuple[Square, ...]:
    """HQ-CHAOS-7."""
    ray = sight.lines(known).ray(origin, COMPASS[direction])
    return tuple(takewhile(lambda square: known.floor >> square & 1, ray))


def victims(known: Known, caster: Figure, spell: Spell, action: Cast) -> list[Figure]:
    everyone: list[Figure] = [*known.party, *known.monsters]
    match spell.target:
        case "hero" | "monster":
            return [figure for figure in everyone if figure.id == action.target]
        case "area":
            area = sight.surroundings(known, caster.at)
            return [h for h in known.party if area >> h.at & 1 and spell.gives not in h.conditions]
        case "room":
            squares = room_at(caster.at)
        case "ray":
            squares = mask_of(bolt(known, caster.at, action.direction))
        case "caster":
            return []
    return [figure for figure in everyone if squares >> figure.at & 1 and figure is not caster]


def cast(state: State, table: Table, caster: Figure, action: Cast) -> None:
    known, turn, spell = state.known, state.known.turn, card(caster, action.spell)
    is_first = not turn.acted
    phases.start_action(known, table, caster)
    if is_first:
        turn.again, turn.first_spell = "spell", spell.id
    spells_of(View(known, state.hidden), caster).remove(spell.id)
    struck = [] if action.door else victims(known, caster, spell, action)
    target = struck[0].who if struck and spell.target in ("hero", "monster") else None
    squares = bolt(known, caster.at, action.direction) if spell.target == "ray" else ()
    told = ev.SpellCast if isinstance(caster, Hero) else ev.ChaosCast
    table.tell(spell.rule, told(caster.who, spell.name, target, squares))
    if action.door and isinstance(caster, Hero) and (door := known.door(*action.door)):
        locks.try_door(state, table, caster, door, spell.rule)
    for victim in struck:
        _affect(state, table, caster, spell, victim, action.item)
    if spell.summons and isinstance(caster, Monster):
        monsters.summon(state, table, caster, spell)
    if spell.escapes and isinstance(caster, Monster):
        monsters.escape(state, table, caster)


def _affect(
    state: State, table: Table, caster: Figure, spell: Spell, victim: Figure, item_id: str
) -> None:
    if spell.attack:
        combat.strike(state, table, caster, victim, spell.attack, spell)
    if spell.damage:
        damage = spell.damage - _save(table, victim, spell)
        wounds.wound(state, table, victim, damage, spell.rule, spell)
    if spell.heals and isinstance(victim, Hero):
        wounds.heal(table, victim, spell.heals, spell.rule)
    if spell.rusts and isinstance(victim, Hero) and (item := figures.carried(victim, item_id)):
        figures.part_with(victim, item)
        table.tell(spell.rule, ev.Rusted(victim.who, item.name))
    if spell.gives:
        figures.gain(table, victim, spell.gives, spell.rule)
        if spell.break_now:
            try_to_break(table, victim, spell.gives, "HQ-CAST-4")
        if victim.is_helpless:
            state.known.waiting.pop(victim.id, None)  # he may have been commanded
        elif spell.gives == "commanded" and isinstance(victim, Hero):
            enthral(state.known, table, victim)


def _save(table: Table, victim: Figure, spell: Spell) -> int:
    if not spell.save:
        return 0
    table.announce(spell.id, spell.damage)
    dice = table.roll(victim, D6, spell.save, "save")
    cancelled = min(spell.damage, sum(face >= SAVES_ON for face in dice))
    table.tell("HQ-CAST-4", ev.SaveRolled(victim.who, tuple(dice), cancelled))
    return cancelled


def try_to_break(table: Table, victim: Figure, condition: Condition, rule: str) -> None:
    """A die for each Mind Point; any 6 ends the spell."""
    if not (mind := figures.mind(victim)):
        return
    table.announce(condition)
    dice = table.roll(victim, D6, mind, "break")
    if freed := BREAKS_ON in dice:
        victim.conditions.remove(condition)
    table.tell(rule, ev.BreakRolled(victim.who, condition, tuple(dice), freed))


def enthral(known: Known, table: Table, hero: Hero) -> None:
    """A commanded hero joins the Dark Master's turn, with his usual dice to move (HQ-FAQ-7)."""
    if "commanded" in hero.conditions and not hero.is_helpless:
        dice = table.roll(hero, D6, figures.move_dice(hero), "move")
        figures.spend(hero, "swift")
        known.waiting[hero.id] = sum(dice)
        table.tell("HQ-FAQ-7", ev.MovementRolled(hero.who, tuple(dice)))
