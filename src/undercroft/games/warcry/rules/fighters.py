"""A fighter's characteristics, with all that modifies them (WC-GEN-8, WC-GEN-9, WC-OBJ-4)."""

from msgspec.structs import replace

from undercroft.core.game import Refusal
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.warband.schema import Deed, Stat, Trait, Weapon

BURDEN, BURDENED_MOVE = 2, 3


def _added(fighter: Fighter, stat: Stat, kind: str = "all") -> int:
    if not fighter.boons:  # nearly always
        return 0
    return sum(b.amount for b in fighter.boons if b.stat == stat and b.weapons in ("all", kind))


def has_trait(fighter: Fighter, trait: Trait) -> bool:
    return bool(fighter.boons) and any(boon.trait == trait for boon in fighter.boons)


def has_wings(fighter: Fighter) -> bool:
    return "fly" in fighter.marks or has_trait(fighter, "fly")


def forbidden(fighter: Fighter, deed: Deed) -> Refusal | None:
    for boon in fighter.boons:
        if boon.forbids == deed:
            return Refusal("WC-ABL-1", f"{boon.source} forbids it.")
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
    if not fighter.boons:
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


def after_move(fighter: Fighter) -> None:
    """What was for its next move is used up."""
    fighter.boons = [
        boon
        for boon in fighter.boons
        if boon.lasts != "action" or not (boon.trait or boon.stat == "move")
    ]


def after_attack(attacker: Fighter, target: Fighter, melee: bool) -> None:
    kinds = ("all", "melee" if melee else "missile")
    attacker.boons = [
        boon
        for boon in attacker.boons
        if boon.lasts != "action"
        or boon.stat in (None, "move", "toughness")
        or boon.weapons not in kinds
    ]
    target.boons = [b for b in target.boons if b.lasts != "action" or b.stat != "toughness"]
