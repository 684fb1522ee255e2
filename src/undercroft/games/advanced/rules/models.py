"""A model's characteristics, with its gear and statuses counted in (AHQ-HERO-2, AHQ-EQ)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import UNARMED
from undercroft.games.advanced.entries import Follower, Item, Monster, told
from undercroft.games.advanced.state import MASTER, Known, Model
from undercroft.games.advanced.vocabulary.terms import SCORES, Score, Stat, Trait

EXPLORING_MOVE, CARRYING_MOVE, DRAGGING_MOVE = 12, 6, 3
MOST_BLOWS = 6


def from_profile(known: Known, profile: Monster | Follower, seat: str) -> Model:
    return Model(
        id=f"{profile.id}-{known.number()}",
        seat=seat,
        role="monster" if seat == MASTER else "follower",
        kind=profile.id,
        content=known.content,
        stats={score: getattr(profile, score, 0) for score in SCORES},
        wounds=profile.w,
        spells=list(profile.spells) if isinstance(profile, Monster) else [],
    )


def can_use(model: Model, item: Item) -> bool:
    """Followers keep to their own arms."""
    return model.derived.suits(item) if model.role == "hero" else item.kind in ("potion", "supply")


def stat(model: Model, name: Stat, base: int = 0) -> int:
    """One that is no characteristic."""
    derived = model.derived
    return derived.adjusted(name, base, model.holds) if name in derived.changed else base


def value(model: Model, name: Score) -> int:
    """A characteristic as it stands now. Not for Wounds or Fate."""
    if name == "ws" and (model.wounds <= 0 or (model.lastings and not model.is_conscious)):
        return 1  # AHQ-KO-2
    total, derived = model.stats[name], model.derived
    if name in derived.changed:
        total = derived.adjusted(name, total, model.holds)
    if total > 12 and name != "t":
        return 12
    return total if total > 1 else 1


def reasons(model: Model, name: Stat) -> ev.Reasons:
    """What makes up a stat that is added to a roll."""
    parts = model.derived.sources(name, model.holds) if name in model.derived.changed else []
    found = tuple(ev.Reason("source", each.by, each.source) for each in parts if each.by)
    total = stat(model, name)
    if total == sum(each.amount for each in found):
        return found
    return (ev.Reason("stat", total, name),)


def hindrance(model: Model, trait: Trait) -> Refusal:
    """Why one who has this trait is kept from doing something."""
    source = model.derived.sources(trait, model.holds)[0].source
    status = model.catalogue.statuses.get(source)
    entry = status or model.catalogue.source(source)
    reason = say("{Who} cannot, because of {cause}.", who=model.noun("the"), cause=entry.noun())
    return Refusal(entry.rule, (status and told(status.refusal, model.noun("the"))) or reason)


def starting_toughness(model: Model) -> int:
    return model.stats["t"] - (model.profile.armour if isinstance(model.profile, Follower) else 0)


def has_bow(model: Model) -> bool:
    """Of its own, as a monster may. A Hero's is among his gear."""
    return type(model.profile) is Monster and bool(model.profile.bow)


def points_value(model: Model) -> float:
    return model.profile.pv if type(model.profile) is Monster else 0


def weapon_dice(weapon: Item, strength: int) -> int:
    """AHQ-EQ-1 to AHQ-EQ-5, AHQ-EQ-10."""
    if weapon.kind != "weapon" or strength < max(3, weapon.needs_strength):
        return 1
    return max(1, weapon.low if strength < 5 else strength - weapon.less) + weapon.bonus


def damage_dice(model: Model, target: Model | None = None) -> int:
    """Of a hand-to-hand hit; with those against the target's family, if he is given (AHQ-X-5)."""
    derived, strength = model.derived, model.stats["s"]
    if derived.is_conditional or (dice := derived.blows.get(strength)) is None:
        dice = derived.blows[strength] = _damage_dice(model)
    return dice + derived.against[target.family] if derived.against and target and dice else dice


def attacks(model: Model) -> int:
    """The blows of one hand-to-hand attack (AHQ-X-3)."""
    return max(1, min(stat(model, "attacks", 1), MOST_BLOWS))


def is_flying(known: Known, model: Model) -> bool:
    """AHQ-X-3."""
    return bool(known.fight) and model.has("flies") and not burden(known, model)


def _damage_dice(model: Model) -> int:
    if model.profile:
        own, stronger = (
            stat(model, "dice", model.profile.dice),
            value(model, "s") - model.stats["s"],
        )
        dice = max(1, own + stronger) if own > 0 else 0
    else:
        dice = weapon_dice(model.derived.in_hand, value(model, "s"))
    return with_extra_dice(model, dice) if dice else 0


def with_extra_dice(model: Model, dice: int) -> int:
    """For a blow or a shot (AHQ-HAZ-9, AHQ-HAZ-15)."""
    return max(1, stat(model, "damage", dice))


def best_weapon(model: Model) -> str:
    """For hand-to-hand; "" is bare hands."""
    usable = [i for i in model.derived.carried if i.kind == "weapon" and can_use(model, i)]

    def merit(weapon: Item) -> tuple[int, int]:
        return weapon_dice(weapon, model.stats["s"] + weapon.change("s")), weapon.change("ws")

    return max(usable, key=merit, default=UNARMED).id


def wield(model: Model, item: str) -> None:
    model.wielding = item
    model.changed()


def rearm(model: Model) -> None:
    """After any change: with nothing in hand that he can use, he draws the best that he can."""
    model.changed()
    if model.wielding not in model.gear or not can_use(model, model.derived.in_hand):
        wield(model, best_weapon(model))


def burden(known: Known, model: Model) -> Model | None:
    for other in known.party:
        if other.carried_by == model.id:
            return other
    return None


def allowance(known: Known, model: Model) -> int:
    """The squares that it may move this turn, before running."""
    squares = value(model, "sp") if known.fight else EXPLORING_MOVE
    if model.derived.affects_move:
        squares = stat(model, "combat-move" if known.fight else "exploring-move", squares)
        squares = 0 if model.has("cannot-move") else max(0, min(stat(model, "move", squares), 32))
    if model.role != "monster" and burden(known, model):
        squares = min(squares, DRAGGING_MOVE if known.fight else CARRYING_MOVE)
    return 0 if model.seated else squares


def points(known: Known, model: Model) -> int:
    """The squares that it has left."""
    go = model.go
    left = 0 if go.stopped or go.done else allowance(known, model) + go.run - go.moved
    return left if left > 0 else 0


def fate(model: Model) -> int:
    if model.role != "hero":
        return 0
    charms = model.derived.charms
    return model.fate + sum([model.gear[item] for item in charms]) if charms else model.fate


def leader(known: Known) -> Model:
    """If he is down, the first Hero who is not."""
    heroes = sorted(known.heroes, key=lambda hero: (not hero.is_conscious, hero.id != known.leader))
    return heroes[0] if heroes else known.party[0]
