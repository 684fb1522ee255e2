"""In town: a calling, arms and armour, then potions, hired swords and training."""

from collections import Counter
from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import charges
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.heroes import rankings, valuation
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import creation, equipment, followers, models, shopping
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.verbs import Damage, Heal

MOST_HIRED = 4  # more only get in each other's way
MOST_FREE = 99  # components, of which he takes all that he is given
POOR_WARRIOR = 18  # Weapon Skill, Strength and Toughness together

Wish = tuple[do.Deed, Text]


def choose(known: Known, seat: Seat) -> Decision[Action]:
    hero = known.model(seat)
    assert hero
    for deed, why in _wishes(known, hero):
        if not shopping.refusal(known, hero, deed):
            assert isinstance(deed, Action)
            return Decision(deed, why)
    return Decision(do.EndPhase(), say("Ready to set out."))


def _wishes(known: Known, hero: Model) -> Iterator[Wish]:
    name, best = hero.id, rankings.ranking(known.catalogue)
    yield do.Replace(name), say("A new Hero takes the empty place.")
    if not hero.calling:
        yield _calling(known, hero)
    for other in known.party:
        yield do.Raise(name, other.id), say("Having {other} raised.", other=other.noun())
    for status in shopping.curable(hero):
        yield do.Cure(name, status.id), say("The healer is worth his price.")
    yield from _sales(known, hero)
    yield from _components(hero, 1) if hero.spells else ()
    yield from _arms(known, hero)
    if not valuation.potion(hero):
        yield from _any_of(hero, best.potions, say("Everyone should carry a potion."))
    if not any(rope.id in each.gear for rope in best.ropes for each in known.heroes):
        yield from _any_of(hero, best.ropes, say("A rope, in case of a chasm."))
    if best.hireling and len(followers.of(known)) < MOST_HIRED:
        yield do.Hire(name, best.hireling.id), say("Another sword for the front rank.")
    if hero.spells:
        yield from _components(hero, 3)
        yield from lessons(hero)
    yield from _extras(known, hero) if best.extras else ()
    yield (
        do.Train(name, "t" if models.value(hero, "t") < 12 else "ws"),
        say("Training pays for ever."),
    )
    if hero.gear.get(valuation.potion(hero), 0) < 2:
        yield from _any_of(hero, best.potions, say("A potion to spare."))


def _extras(known: Known, hero: Model) -> Iterator[Wish]:
    """One of each for the whole party; missiles only for his own bow."""
    held = {charges.whole(item) for each in known.heroes for item in each.derived.carried}
    shot = [item.missile for item in hero.derived.carried if item.kind == "bow"]
    for item in rankings.ranking(known.catalogue).extras:
        is_kept = item.kind != "weapon" or item.against
        if item.id not in held and is_kept and (item.kind != "missile" or item.missile in shot):
            yield do.Buy(hero.id, item.id), say("It will tell in the right fight.")


def _any_of(hero: Model, items: list[Item], why: Text) -> Iterator[Wish]:
    return ((do.Buy(hero.id, item.id), why) for item in items)


def _calling(known: Known, hero: Model) -> Wish:
    has_caster = any(each.has("caster") for each in known.heroes)
    is_poor = hero.stats["ws"] + hero.stats["s"] + hero.stats["t"] <= POOR_WARRIOR
    is_caster = is_poor and not has_caster and len(known.heroes) > 2
    calling = creation.calling_for(known, hero, is_caster)
    why = say("No great fighter, and the party has no {calling}.", calling=calling.noun())
    return do.Choose(hero.id, calling.id), why if is_caster else say(
        "Best used with a sword in hand."
    )


def _sales(known: Known, hero: Model) -> Iterator[Wish]:
    best = valuation.best_weapon(hero)
    for item in hero.derived.carried:
        if hero.spells and item.kind == "component":
            continue
        is_spare = item.kind == "weapon" and item.id != best and not item.against
        if is_spare or not models.can_use(hero, item):
            yield do.Sell(hero.id, item.id), say("Of no use to me.")


def _arms(known: Known, hero: Model) -> Iterator[Wish]:
    name, best, carried = hero.id, rankings.ranking(known.catalogue), hero.derived.carried
    if not valuation.best_weapon(hero):
        yield from _any_of(hero, best.weapons, say("The best weapon that I can use and afford."))
    if all(item.kind != "shield" for item in carried):
        yield from _any_of(hero, best.shields, say("A shield is the cheapest Toughness."))
    worn = equipment.suit(hero)
    for suit in (each for each in best.suits if models.can_use(hero, each)):
        buy = do.Buy(name, suit.id)
        if not worn:
            yield buy, say("The best armour that I can afford.")
        elif suit.change("t") > worn.change("t") and shopping.price(known, hero, buy) <= hero.gold:
            yield do.Sell(name, worn.id), say("Trading up to better armour.")
    for bow in (item for item in carried if item.kind == "bow"):
        if hero.gear.get(bow.missile, 0) < 6:
            yield do.Buy(name, bow.missile), say("Filling the quiver.")


def _components(hero: Model, casts: int) -> Iterator[Wish]:
    """For so many casts of his best attack, and one of healing. With more, one of each learnt."""
    known = [each for each in rankings.ranking(hero.catalogue).spells if each.id in hero.spells]
    attacks = [each for each in known if each.does(Damage)][:1]
    wanted = [(spell, casts) for spell in attacks]
    wanted += [(each, 1) for each in known if each.does(Heal) or (each.price and casts > 1)]
    wanted += [(spell, MOST_FREE) for spell in (*attacks, *known) if hero.free_components]
    stock: Counter[str] = Counter()
    for spell, count in wanted:
        for item in spell.components:
            stock[item] += count
            is_free = count < MOST_FREE or item in creation.first_components(hero)
            if is_free and hero.gear.get(item, 0) < stock[item]:
                why = say(
                    "{Item}, for {spell}.",
                    item=hero.catalogue.items[item].noun(),
                    spell=spell.noun(),
                )
                yield do.Buy(hero.id, item), why


def lessons(hero: Model) -> Iterator[Wish]:
    for spell in rankings.ranking(hero.catalogue).spells:
        if spell.price and spell.id not in hero.spells:
            why = say("{Spell} is the best that I can afford to learn.", spell=spell.noun())
            yield do.Learn(hero.id, spell.id), why
