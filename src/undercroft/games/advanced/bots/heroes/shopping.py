"""In town: a calling, arms and armour, then potions, hired swords and training."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.heroes import worth
from undercroft.games.advanced.catalogue import ITEMS
from undercroft.games.advanced.rules import equipment, followers, models, shopping
from undercroft.games.advanced.state import Known, Model

MOST_HIRED = 4  # more only get in each other's way
POOR_WARRIOR = 18  # Weapon Skill, Strength and Toughness together
SUITS = ("mithril", "plate", "chain", "leather")

Wish = tuple[do.Deed, str]


def choose(known: Known, seat: Seat) -> Decision[Action]:
    hero = known.model(seat)
    assert hero
    for deed, why in _wishes(known, hero):
        if not shopping.refusal(known, hero, deed):
            assert isinstance(deed, Action)
            return Decision(deed, why)
    return Decision(do.EndPhase(), "Ready to set out.")


def _wishes(known: Known, hero: Model) -> Iterator[Wish]:
    name = hero.id
    yield do.Replace(name), "A new Hero takes the empty place."
    yield _calling(known, hero)
    for other in known.party:
        yield do.Raise(name, other.id), f"Having {other.name} raised."
    yield do.Cure(name, "lost-hand"), "A hand is worth the price."
    yield do.Cure(name, "lost-leg"), "A leg is worth the price."
    yield from _sales(known, hero)
    yield from _wizardry(hero, 1) if hero.calling == "wizard" else _arms(known, hero)
    if worth.POTION not in hero.gear:
        yield do.Buy(name, worth.POTION), "Everyone should carry a potion."
    if all("rope" not in each.gear for each in known.heroes):
        yield do.Buy(name, "rope"), "A rope, in case of a chasm."
    if len(followers.of(known)) < MOST_HIRED:
        yield do.Hire(name, "sergeant"), "Another sword for the front rank."
    if hero.calling == "wizard":
        yield from _wizardry(hero, 3)
    yield do.Train(name, "t" if models.value(hero, "t") < 12 else "ws"), "Training pays for ever."
    if hero.gear.get(worth.POTION, 0) < 2:
        yield do.Buy(name, worth.POTION), "A potion to spare."


def _calling(known: Known, hero: Model) -> Wish:
    has_wizard = any(each.calling == "wizard" for each in known.heroes)
    is_poor = hero.stats["ws"] + hero.stats["s"] + hero.stats["t"] <= POOR_WARRIOR
    if is_poor and not has_wizard and len(known.heroes) > 2:
        return do.Choose(hero.id, "wizard"), "No great fighter, and the party has no Wizard."
    return do.Choose(hero.id, "warrior"), "Best used with a sword in hand."


def _sales(known: Known, hero: Model) -> Iterator[Wish]:
    best = worth.best_weapon(hero)
    for item in map(ITEMS.__getitem__, hero.gear):
        if not models.can_use(hero, item) or (item.kind == "weapon" and item.id != best):
            yield do.Sell(hero.id, item.id), "Of no use to me."


def _arms(known: Known, hero: Model) -> Iterator[Wish]:
    name, kinds = hero.id, [ITEMS[item].kind for item in hero.gear]
    if "weapon" not in kinds:
        yield do.Buy(name, "sword"), "A warrior needs a sword."
        yield do.Buy(name, "spear"), "A spear is all that I can afford."
    if "shield" not in kinds:
        yield do.Buy(name, "shield"), "A shield is the cheapest Toughness."
    worn = equipment.suit(hero)
    for suit in SUITS:
        buy = do.Buy(name, suit)
        if not worn:
            yield buy, "The best armour that I can afford."
        elif ITEMS[suit].t > worn.t and shopping.price(known, hero, buy) <= hero.gold:
            yield do.Sell(name, worn.id), "Trading up to better armour."
    for bow in (ITEMS[item] for item in hero.gear if ITEMS[item].kind == "bow"):
        if hero.gear.get(bow.missile, 0) < 6:
            yield do.Buy(name, bow.missile), "Filling the quiver."


def _wizardry(hero: Model, flames: int) -> Iterator[Wish]:
    name = hero.id
    if hero.gear.get("fire-dust", 0) < flames:
        yield do.Buy(name, "fire-dust"), "Fire dust, for Flames of Death."
    if "phoenix-feather" not in hero.gear:
        yield do.Buy(name, "phoenix-feather"), "A feather, for healing."
    if hero.free_components:
        yield do.Buy(name, "fire-dust"), "Fire dust, for Flames of Death."
    if not worth.best_weapon(hero):
        yield do.Buy(name, "dagger"), "A dagger, for when the spells run out."
