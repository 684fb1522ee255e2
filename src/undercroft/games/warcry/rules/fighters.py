"""A fighter's characteristics, with all that modifies them (WC-GEN-8, WC-GEN-9, WC-OBJ-4)."""

from functools import lru_cache

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.warband.schema import Ability, Deed, Stat, Trait, Weapon

BURDEN, BURDENED_MOVE = 2, 3
_Marks = tuple[str, ...]


def _added(fighter: Fighter, stat: Stat, kind: str = "all") -> int:
    if not fighter.conditions:  # nearly always
        return 0
    return sum(
        each.amount
        for each in fighter.conditions
        if each.stat == stat and each.weapons in ("all", kind)
    )


def has_trait(fighter: Fighter, trait: Trait) -> bool:
    return bool(fighter.conditions) and any(each.trait == trait for each in fighter.conditions)


def has_wings(fighter: Fighter) -> bool:
    return "fly" in fighter.runemarks or has_trait(fighter, "fly")


def forbidden(fighter: Fighter, deed: Deed) -> Refusal | None:
    for each in fighter.conditions:
        if each.forbids == deed:
            return Refusal("WC-ABL-1", f"{each.source} forbids it.")
    return None


def move(fighter: Fighter, carrying: bool = False) -> int:
    """Carrying never raises it (WC-OBJ-6)."""
    inches = max(0, fighter.profile.move + _added(fighter, "move"))
    is_laden = carrying or fighter.carrying
    return min(inches, max(BURDENED_MOVE, inches - BURDEN)) if is_laden else inches


def toughness(state: State, fighter: Fighter, cover: bool = False) -> int:
    tired = state.twist == "fatigue" and fighter.moved
    return max(1, fighter.profile.toughness + _added(fighter, "toughness") + cover - tired)


def weapon(fighter: Fighter, place: int) -> Weapon:
    plain = fighter.profile.weapons[place]
    if not fighter.conditions:
        return plain
    kind = "melee" if plain.is_melee else "missile"
    hit, critical = plain.damage
    return replace(
        plain,
        attacks=max(1, plain.attacks + _added(fighter, "attacks", kind)),
        strength=max(1, plain.strength + _added(fighter, "strength", kind)),
        damage=(
            max(1, hit + _added(fighter, "hit", kind)),
            max(1, critical + _added(fighter, "critical", kind)),
        ),
    )


def weapons(fighter: Fighter) -> list[Weapon]:
    return [weapon(fighter, place) for place in range(len(fighter.profile.weapons))]


def after_move(fighter: Fighter) -> None:
    """What was for its next move is used up."""
    fighter.conditions = [
        each
        for each in fighter.conditions
        if each.lasts != "action" or not (each.trait or each.stat == "move")
    ]


def after_attack(attacker: Fighter, target: Fighter, melee: bool) -> None:
    kinds = ("all", "melee" if melee else "missile")
    attacker.conditions = [
        each
        for each in attacker.conditions
        if each.lasts != "action"
        or each.stat in (None, "move", "toughness")
        or each.weapons not in kinds
    ]
    target.conditions = [
        each for each in target.conditions if each.lasts != "action" or each.stat != "toughness"
    ]


def has_runemarks(fighter: Fighter, ability: Ability) -> bool:
    return _fit(fighter.runemarks, ability.runemarks, ability.any_of, ability.none_of)


@lru_cache(maxsize=1024)
def _fit(marks: _Marks, all_of: _Marks, any_of: _Marks, none_of: _Marks) -> bool:
    return (
        all(mark in marks for mark in all_of)
        and (not any_of or any(mark in marks for mark in any_of))
        and not any(mark in marks for mark in none_of)
    )


def abilities(state: State, fighter: Fighter) -> dict[str, Ability]:
    """Reactions too."""
    own = state.sides[fighter.seat].abilities
    return {name: ability for name, ability in own.items() if has_runemarks(fighter, ability)}
