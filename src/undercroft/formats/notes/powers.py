"""A figure's numbers, spells and powers, from what the notes claim of it."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from undercroft.formats.bestiary import RANGES
from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes.grammar.foes import ANY_WEAPON
from undercroft.formats.notes.roles import Role
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import XY, Breed, Monster
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.powers import Breed as Brood
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL
from undercroft.games.heroquest.vocabulary.verbs import Heal

S = TypeVar("S", Monster, Breed)
Numbers = dict[str, int]

MOST = 20  # spells or banes
_BROOD = 4  # alive at a time, which is about what a box holds of one kind
_OWN_POWERS = ("attacks", "regains", "summons", "flees", "rooted", "meek")


def endowed(
    role: Role, it: S, usual: Numbers, like: Callable[[m.Figure], Numbers], refuge: XY | None
) -> S:
    """`like` gives the numbers of another figure. Each claim that cannot be met is marked so."""
    changes: dict[str, Any] = {
        **_numbers(role, usual, like),
        **_spells(role, refuge),
        **_proofs(role),
    }
    powers = {fact.name: fact for _, fact in role.of(m.Power)}
    traits: list[str] = [name for name in powers if name not in _OWN_POWERS]
    changes["traits"] = tuple(dict.fromkeys((*it.traits, *traits)))
    if role.is_one and role.doubts("PHANTOM"):
        changes["temper"] = "passive"  # it may not be there to fight
    if "attacks" in powers:
        changes["attacks"] = powers["attacks"].amount
    for claim, fact in role.of(m.Power):
        if fact.name in ("rooted", "meek", "flees") and role.of(m.Waits) and _wakes(role):
            continue  # that is how it lies until then
        if fact.name in ("rooted", "meek", "flees") and _may_change(role):
            claim.is_met = False
        elif fact.name == "flees":
            changes["temper"] = "fugitive"
        elif fact.name in ("rooted", "meek"):
            changes["move" if fact.name == "rooted" else "attack"] = 0
    abilities = list(it.abilities)
    if power := powers.get("regains"):
        heal = Heal(amount=min(power.amount, MOST))
        abilities.append(Ability(name="Regeneration", when="turn-start", effects=(heal,)))
    if (power := powers.get("summons")) and power.figure:
        young = (Brood(kind=power.figure.kind, most=_BROOD),) * min(power.amount, _BROOD)
        abilities.append(Ability(name="Summoning", when="turn-start", effects=young))
    if role.figure.words & {*_undead(role)}:
        changes["undead"] = True
    return replace(it, abilities=tuple(abilities), **changes)


def _undead(role: Role) -> list[str]:
    said = (word for sentence, _ in role.told for word in sentence.words)
    return [word.text.casefold() for word in said if "UNDEAD" in word.senses]


def _wakes(role: Role) -> bool:
    return any(fact.to == "wake" and fact.cue and fact.cue.kind for _, fact in role.of(m.Waits))


def _may_change(role: Role) -> bool:
    """Something that is not understood may end its rest."""
    is_waiting = any(fact.to == "wake" for _, fact in role.of(m.Waits))
    return is_waiting or role.doubts("WAKE", "UNTIL", "UNLESS", "CHANGE", "THEN")


def _numbers(role: Role, usual: Numbers, like: Callable[[m.Figure], Numbers]) -> Numbers:
    found: Numbers = {}
    for claim, fact in role.of(m.Like):
        found |= (theirs := like(fact.figure))
        claim.is_met &= bool(theirs)
    stated: Numbers = {}
    for claim, number in role.of(m.Number):
        stat, (least, most) = number.stat, RANGES[number.stat]
        value = number.value + (usual | found)[stat] * number.is_added
        if least <= value <= most and stated.setdefault(stat, value) == value:
            continue
        claim.is_met = False  # what is said first holds: the second is of a later time
    return {stat: n for stat, n in found.items() if n != usual[stat]} | stated


def _spells(role: Role, refuge: XY | None) -> dict[str, Any]:
    spells: list[str] = []
    for claim, fact in role.of(m.Casts):
        if fact.times:
            claim.is_met &= len({*spells}) == 1
            spells = spells[:1] * fact.times if claim.is_met else spells
        named = [id_ for means in fact.spells for id_ in means.ids]
        usable = [id_ for id_ in named if _can_cast(id_) and (id_ != "escape" or refuge)]
        claim.is_met &= usable == named and all(means.ids for means in fact.spells)
        spells += [id_ for id_ in usable if id_ not in spells or usable.count(id_) > 1]
    for claim, _ in role.of(m.Casts):
        claim.is_met &= bool(spells)
    if not spells:
        return {}
    return {"spells": tuple(spells[:MOST]), "escape": refuge if "escape" in spells else None}


def _can_cast(spell: str) -> bool:
    return spell in BASE.chaos_spells


def _proofs(role: Role) -> dict[str, Any]:
    banes: list[str] = []
    for claim, means in (
        *((claim, fact.means) for claim, fact in role.of(m.Bane)),
        *((claim, fact.but) for claim, fact in role.of(m.Immune) if _spares_none(fact)),
    ):
        named = [id_ for each in means for id_ in each.ids]
        if ANY_WEAPON in named:
            claim.is_met = False
            continue
        claim.is_met &= all(each.ids for each in means)
        banes += [id_ for id_ in named if id_ not in BASE.spells or BASE.spells[id_].harms]
    immune: list[str] = []
    for claim, fact in role.of(m.Immune):
        named = [id_ for each in fact.means for id_ in each.ids]
        but = [id_ for each in fact.but for id_ in each.ids]
        if ANY_WEAPON in named and not banes and not fact.but and ANY_SPELL not in named:
            banes = [ANY_SPELL]
        claim.is_met &= all(each.ids for each in (*fact.means, *fact.but))
        claim.is_met &= ANY_WEAPON not in named or bool(banes)
        if ANY_SPELL in named and (but_spells := {*but, *banes} & {*BASE.spells}):
            immune += [each for each in BASE.spells if each not in but_spells]
        elif ANY_SPELL not in banes:
            immune += [each for each in named if each != ANY_WEAPON]
    proofs = {"harmed_by": banes, "immune_to": immune}
    return {key: tuple(dict.fromkeys(ids))[:MOST] for key, ids in proofs.items() if ids}


def _spares_none(fact: m.Immune) -> bool:
    return bool(fact.but) and any(ANY_WEAPON in each.ids for each in fact.means)
