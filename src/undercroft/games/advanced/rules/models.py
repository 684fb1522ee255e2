"""A model's characteristics, with its gear and conditions counted in (AHQ-HERO-2, AHQ-EQ)."""

from collections.abc import Callable

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import (
    ITEMS,
    STATS,
    UNARMED,
    Condition,
    Item,
    Profile,
    Stat,
)
from undercroft.games.advanced.state import MASTER, Effect, Known, Model

EXPLORING_MOVE, LAME_MOVE, SWIFT_MOVE = 12, 8, 18
CARRYING_MOVE, DRAGGING_MOVE = 6, 3

_KEPT = 1024
_BY_GEAR: tuple[Stat, ...] = ("ws", "bs", "s", "t", "sp")
_ADDS: dict[tuple[Condition, Stat], int] = {
    ("sickened", "s"): -2,
    ("strength", "s"): 2,
    ("rash", "ws"): -2,
    ("dragon-armour", "t"): 1,
    ("inspired", "t"): 1,
    ("courage", "br"): 12,
}
_HALVES: set[tuple[Condition, Stat]] = {
    ("lost-hand", "ws"),
    ("lost-leg", "sp"),
    ("sickened", "ws"),
    ("sickened", "bs"),
}


def half(number: int) -> int:
    return -(-number // 2)


def from_profile(profile: Profile, model_id: str, seat: str) -> Model:
    return Model(
        id=model_id,
        seat=seat,
        role="monster" if seat == MASTER else "follower",
        kind=profile.id,
        name=profile.name,
        stats={stat: getattr(profile, stat, 0) for stat in STATS},
        wounds=profile.w,
        profile=profile,
        spells=list(profile.spells),
    )


def can_use(model: Model, item: Item) -> bool:
    """AHQ-HERO-8, AHQ-TRAP-15, AHQ-TRAP-16. Followers keep to their own arms."""
    if model.role != "hero":
        return item.kind in ("potion", "supply")
    if item.kind in ("wand", "scroll", "component"):
        return model.calling == "wizard"
    if model.calling == "wizard" and item.kind in ("weapon", "bow", "armour", "shield", "helm"):
        return item.wizardly
    if model.effects and model.has("lost-hand") and (item.two_handed or item.kind == "bow"):
        return False
    is_lame = model.effects and model.has("lost-leg")
    return not (is_lame and (item.two_handed or item.kind == "shield"))


def in_hand(model: Model) -> Item:
    return ITEMS[model.wielding] if model.wielding else UNARMED


def worn(model: Model) -> list[Item]:
    """All that changes a Hero's characteristics. A shield needs a free hand (AHQ-EQ-10)."""
    if model.role != "hero":
        return []
    weapon = in_hand(model)
    items = [weapon]
    for item in map(ITEMS.__getitem__, model.gear):
        kind = item.kind
        if (
            kind in ("ring", "amulet", "helm")
            or (kind == "armour" and model.armoured)
            or (kind == "shield" and not weapon.two_handed and weapon.kind != "bow")
        ) and can_use(model, item):
            items.append(item)
    return items


_added: dict[tuple[object, ...], dict[Stat, int]] = {}


def _added_by_gear(hero: Model) -> dict[Stat, int]:
    """Kept under all that `worn` reads, since every blow and every step asks for it."""
    limbs = (hero.has("lost-hand"), hero.has("lost-leg")) if hero.effects else None
    key = hero.calling, limbs, hero.wielding, hero.armoured, *hero.gear
    if (added := _added.get(key)) is None:
        if len(_added) >= _KEPT:
            _added.clear()
        items = worn(hero)
        added = _added[key] = {stat: sum([getattr(i, stat) for i in items]) for stat in _BY_GEAR}
    return added


def value(model: Model, stat: Stat) -> int:
    """As it stands now. Not for Wounds or Fate."""
    if stat == "ws" and not model.is_conscious:
        return 1  # AHQ-KO-2
    total = model.stats[stat]
    if model.role == "hero":
        total += _added_by_gear(model).get(stat, 0)
    if model.effects:
        kinds = dict.fromkeys([effect.kind for effect in model.effects])
        for kind in kinds:
            total += _ADDS.get((kind, stat), 0)
        for kind in kinds:
            total = half(total) if (kind, stat) in _HALVES else total
    if total > 12 and stat != "t":
        return 12
    return total if total > 1 else 1


def starting_toughness(model: Model) -> int:
    return model.stats["t"] - (model.profile.armour if model.profile else 0)


def wears_metal(model: Model) -> bool:
    return model.profile.metal if model.profile else any(item.metal for item in worn(model))


def has_long_reach(model: Model) -> bool:
    return (model.profile or in_hand(model)).long_reach


def is_two_handed(model: Model) -> bool:
    return (model.profile or in_hand(model)).two_handed


def has_bow(model: Model) -> bool:
    """Of its own, as a monster may. A Hero's is among his gear."""
    return bool(model.profile and model.profile.bow)


def is_sentry(model: Model) -> bool:
    return bool(model.profile and model.profile.sentry)


def points_value(model: Model) -> float:
    return model.profile.pv if model.profile else 0


def is_fearsome(model: Model) -> bool:
    if model.profile and model.profile.fearsome:
        return True
    return model.has("fearsome") if model.effects else False


def weapon_dice(weapon: Item, strength: int) -> int:
    """AHQ-EQ-1 to AHQ-EQ-5, AHQ-EQ-10."""
    if weapon.kind != "weapon" or strength < max(3, weapon.needs_strength):
        return 1
    return max(1, weapon.low if strength < 5 else strength - weapon.less) + weapon.bonus


def damage_dice(model: Model) -> int:
    """Of a hand-to-hand hit."""
    if model.profile:
        stronger = value(model, "s") - model.stats["s"]
        dice = max(1, model.profile.dice + stronger) if model.profile.dice else 0
    else:
        dice = weapon_dice(in_hand(model), value(model, "s"))
    return dice + extra_dice(model) if dice and model.effects else dice


def extra_dice(model: Model) -> int:
    """For a blow or a shot (AHQ-HAZ-9, AHQ-HAZ-15)."""
    return model.has("fury") + model.has("inspired")


def best_weapon(model: Model) -> str:
    """For hand-to-hand; "" is bare hands."""
    usable = [ITEMS[name] for name in model.gear if ITEMS[name].kind == "weapon"]
    usable = [item for item in usable if can_use(model, item)]
    strength = model.stats["s"]
    best = max(usable, key=lambda i: (weapon_dice(i, strength + i.s), i.ws), default=UNARMED)
    return best.id


def rearm(model: Model) -> None:
    """If he has nothing in hand that he can use, he draws the best that he can."""
    if model.wielding not in model.gear or not can_use(model, in_hand(model)):
        model.wielding = best_weapon(model)


def burden(known: Known, model: Model) -> Model | None:
    for other in known.party:
        if other.carried_by == model.id:
            return other
    return None


def allowance(known: Known, model: Model) -> int:
    """The squares that it may move this turn, before running."""
    squares = value(model, "sp") if known.fight else EXPLORING_MOVE
    if model.effects:
        squares = _as_affected(known, model, squares)
    if model.role != "monster" and burden(known, model):
        squares = min(squares, DRAGGING_MOVE if known.fight else CARRYING_MOVE)
    return 0 if model.seated else squares


def _as_affected(known: Known, model: Model, squares: int) -> int:
    if model.has("paralysed", "afraid", "stilled"):
        return 0
    if model.has("choking"):
        return 1
    if known.fight:
        squares = half(squares) if model.has("sickened") else squares
        return squares * (2 if _is_swift(known, model) or model.has("haste") else 1)
    if model.has("lost-leg", "sickened"):
        return LAME_MOVE
    return SWIFT_MOVE if _is_swift(known, model) else squares


def _is_swift(known: Known, model: Model) -> bool:
    return any(effect.kind == "swift" and effect.until == known.turn for effect in model.effects)


def points(known: Known, model: Model) -> int:
    """The squares that it has left."""
    go = model.go
    left = 0 if go.stopped or go.done else allowance(known, model) + go.run - go.moved
    return left if left > 0 else 0


def fate(model: Model) -> int:
    return model.fate + model.gear.get("dawnstone", 0) if model.role == "hero" else 0


def gain(
    known: Known,
    table: Table,
    model: Model,
    kind: Condition,
    rule: str,
    turns: int | None = None,
    source: str = "",
) -> None:
    """`turns` are whole ones, after this (AHQ-SPOT-5). A second dose starts the time again."""
    until = 0 if turns is None else known.turn + turns
    if kind == "choking" and model.has(kind):
        return
    model.effects = [effect for effect in model.effects if effect.kind != kind]
    model.effects.append(Effect(kind, known.turn, until, source))
    table.tell(rule, ev.EffectGained(model.who, kind, turns or 0))


def lose(table: Table, model: Model, rule: str, ending: Callable[[Effect], bool]) -> None:
    for effect in [effect for effect in model.effects if ending(effect)]:
        model.effects.remove(effect)
        table.tell(rule, ev.EffectEnded(model.who, effect.kind))


def end_effects_from(known: Known, table: Table, source: Model, rule: str) -> None:
    """As it dies, or leaves the dungeon."""
    for other in (*known.party, *known.monsters):
        lose(table, other, rule, lambda effect: effect.source == source.id)


def leader(known: Known) -> Model:
    """If he is down, the first Hero who is not."""
    heroes = sorted(known.heroes, key=lambda hero: (not hero.is_conscious, hero.id != known.leader))
    return heroes[0] if heroes else known.party[0]
