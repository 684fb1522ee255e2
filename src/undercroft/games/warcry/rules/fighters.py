"""A fighter's characteristics, with all that modifies them (WC-GEN-8, WC-GEN-9, WC-OBJ-4)."""

from collections.abc import Callable

from msgspec.structs import replace

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.lasting import split
from undercroft.games.warcry.vocabulary.terms import Stat, Trait

BURDEN, BURDENED_MOVE = 2, 3


def stat(fighter: Fighter, name: Stat, base: int) -> int:
    derived = fighter.derived
    return derived.stat(name, base) if derived else base


def has(fighter: Fighter, trait: Trait) -> bool:
    derived = fighter.derived
    return derived is not None and trait in derived.traits


def has_wings(fighter: Fighter) -> bool:
    return "fly" in fighter.runemarks or has(fighter, "fly")


def forbidden(fighter: Fighter, ban: Trait) -> Refusal | None:
    if not has(fighter, ban):
        return None
    content = fighter.content
    parts = [part for each in fighter.lastings for part in content.parts(each)]
    parts += (p for a in fighter.abilities.values() if not a.cost for p in content.left_by(a))
    source = content.abilities[next(each.source for each in parts if each.trait == ban)]
    return Refusal("WC-ABL-1", say("{Ability} forbids it.", ability=source.noun()))


def has_uses(fighter: Fighter, ability: Ability) -> bool:
    return not ability.uses or fighter.used.count(ability.id) < ability.uses


def count_use(fighter: Fighter, ability: Ability) -> None:
    if ability.uses:
        fighter.used += (ability.id,)


def move(fighter: Fighter, carrying: bool = False) -> int:
    """Carrying never raises it (WC-OBJ-6)."""
    inches = max(0, stat(fighter, "move", fighter.profile.move))
    is_laden = carrying or fighter.carrying
    return min(inches, max(BURDENED_MOVE, inches - BURDEN)) if is_laden else inches


def toughness(state: State, fighter: Fighter, cover: bool = False) -> int:
    tired = state.twist_card.fatigue * fighter.moved
    return max(1, stat(fighter, "toughness", fighter.profile.toughness) + cover - tired)


def weapon(fighter: Fighter, place: int) -> Weapon:
    plain = fighter.profile.weapons[place]
    if not (derived := fighter.derived):
        return plain
    kind = "melee" if plain.is_melee else "missile"

    def changed(name: Stat, base: int) -> int:
        return max(1, derived.stat(f"{kind}-{name}", derived.stat(name, base)))

    hit, critical = plain.damage
    return replace(
        plain,
        attacks=changed("attacks", plain.attacks),
        strength=changed("strength", plain.strength),
        damage=(changed("hit", hit), changed("critical", critical)),
    )


def weapons(fighter: Fighter) -> list[Weapon]:
    plain = fighter.profile.weapons
    return [weapon(fighter, n) for n in range(len(plain))] if fighter.derived else [*plain]


def _use_up(fighter: Fighter, bears_on_it: Callable[[Lasting], bool]) -> None:
    """What lasts for one action ends with the first that it bears on."""
    if fighter.lastings:
        fighter.lastings = tuple(
            each
            for each in fighter.lastings
            if each.until != "used" or not any(map(bears_on_it, fighter.content.parts(each)))
        )


def after_move(fighter: Fighter) -> None:
    _use_up(fighter, lambda part: bool(part.trait) or part.stat == "move")


def after_attack(attacker: Fighter, target: Fighter, melee: bool) -> None:
    def is_of_the_weapon(part: Lasting) -> bool:
        weapons, name = split(part.stat)
        is_its_kind = weapons in ("", "melee" if melee else "missile")
        return is_its_kind and name not in ("", "move", "toughness")

    _use_up(attacker, is_of_the_weapon)
    _use_up(target, lambda part: part.stat == "toughness")
