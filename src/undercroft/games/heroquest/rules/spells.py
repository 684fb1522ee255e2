"""Casting a spell, or using a power of one's own (HQ-CAST-1 to HQ-CAST-3, HQ-PACK-1)."""

from collections.abc import Sequence

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import abilities, aiming, moments, phases, uses, wounds
from undercroft.games.heroquest.rules.quest import locks
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, State, View
from undercroft.games.heroquest.vocabulary.ability import Ability


def in_hand(view: View, caster: Figure) -> list[str]:
    """The spells not yet cast. A monster's are the Dark Master's secret."""
    if isinstance(caster, Hero):
        return caster.spells
    return view.hidden.secrets[caster.id].spells if view.hidden else []


def of_a_hero(hero: Hero) -> Sequence[str]:
    """Those that he could cast: his own, and his scrolls' (HQ-X-5)."""
    loadout = hero.loadout
    if "no-spells" in loadout.traits:
        return ()
    return (*hero.spells, *loadout.scrolls) if loadout.scrolls else hero.spells


def castable(view: View, caster: Figure) -> list[Ability]:
    """Each spell in his hand once, and the powers that he has not used up."""
    known, names, powers = view.known, in_hand(view, caster), caster.loadout.powers
    if caster.loadout.scrolls:
        names = [*names, *caster.loadout.scrolls]
    found = [card(known, caster, name) for name in dict.fromkeys(names)] if names else []
    if powers:
        found += [each for each in powers if not uses.refusal(known, caster, each)]
    return found


def card(known: Known, caster: Figure, spell: str) -> Ability:
    return known.catalogue.spell(spell, isinstance(caster, Hero))


def casting_refusal(view: View, caster: Figure, spell: str) -> Refusal | None:
    """Whatever the target."""
    turn = phases.turn_of(view.known, caster)
    if spell not in in_hand(view, caster) and spell not in caster.loadout.scrolls:
        if not (power := next((each for each in caster.loadout.powers if each.id == spell), None)):
            return Refusal("HQ-CAST-2", say("That spell is not held, or has been cast already."))
        is_late = turn.acted and power.cost == "action"
        return uses.refusal(view.known, caster, power) or (phases.ACTED if is_late else None)
    if "no-spells" in caster.loadout.traits:
        if caster.has("shocked"):
            return Refusal("HQ-X-8", say("One who is in shock cannot cast spells."))
        return Refusal("HQ-X-5", say("{Who} cannot cast spells just now.", who=the(caster.who)))
    if not turn.acted:
        return None
    if turn.again != "spell" or not isinstance(caster, Hero) or not caster.has("casts-twice"):
        return phases.ACTED
    if spell == turn.first_spell:
        return Refusal("HQ-ART-8", say("The second spell must differ."))
    return None


def cast_refusal(view: View, caster: Figure, action: Cast) -> Refusal | None:
    if refusal := casting_refusal(view, caster, action.spell):
        return refusal
    return aiming.refusal(view.known, caster, card(view.known, caster, action.spell), action)


class _Casting(abilities.Use):
    def open_door(self) -> None:
        door = self.aim.door and self.known.door(*self.aim.door)
        if door and not door.is_open and isinstance(self.user, Hero):
            locks.try_door(self.state, self.table, self.user, door, self.rule)


def _is_immune(state: State, figure: Figure, spell: Ability) -> bool:
    """HQ-QUEST-7."""
    ids = state.hidden.secrets[figure.id].immune_to if isinstance(figure, Monster) else ()
    return bool(ids) and wounds.is_among(spell, ids)


def cast(state: State, table: Table, caster: Figure, action: Cast) -> None:
    known, turn = state.known, state.known.turn
    spell, is_first = card(known, caster, action.spell), not turn.acted
    if spell.cost == "action":
        phases.start_action(known, table, caster)
    if spell.is_spell:
        hand = in_hand(View(known, state.hidden), caster)
        if spell.id in hand or not isinstance(caster, Hero):
            hand.remove(spell.id)
        else:
            scroll = caster.loadout.scrolls[spell.id]
            uses.drain(caster, scroll)
            table.tell("HQ-X-5", ev.ItemUsed(caster.who, scroll.ref))
        if is_first:
            turn.again, turn.first_spell = "spell", spell.id
    uses.count(known, caster, spell)
    use = _Casting(state, table, spell, caster, aiming.victims(known, caster, spell, action))
    use.aim, aimed = action, spell.target
    target = (
        use.targets[0].who if use.targets and not aimed.is_many and aimed.side != "self" else None
    )
    way = aiming.direction(known, caster, action) if aimed.is_line else ""
    squares = aiming.bolt(known, caster.at, way, aimed.range) if way else ()
    told = ev.SpellCast if isinstance(caster, Hero) else ev.ChaosCast
    table.tell(
        use.rule, (told if spell.is_spell else ev.PowerUsed)(caster.who, spell.id, target, squares)
    )
    struck = use.targets
    immune = [each for each in struck if _is_immune(state, each, spell)]
    for each in immune:
        wounds.shrugs_off(state, table, each, spell)
    if immune:
        use.targets = [each for each in struck if each not in immune]
    if (use.targets or not immune) and use.applies():
        use.carry_out()
    if spell.is_spell and (known.is_watchful or state.hidden.is_watchful):
        other = struck[0] if target else None
        moments.announce(state, table, caster, "casts", other, spell=spell.id)
        for each in struck:
            if known.figure(each.id):
                moments.announce(state, table, each, "spell-on-it", caster)
