"""A figure's numbers and belongings, as its sheet shows them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.message import Text, capital, listed, say, sentences, written
from undercroft.core.screen.scene import Sheet, Tag
from undercroft.games.heroquest import card_words
from undercroft.games.heroquest.catalogue import Catalogue, catalogue_at
from undercroft.games.heroquest.entries import Hireling, Item
from undercroft.games.heroquest.nouns import goods, the, the_item
from undercroft.games.heroquest.rules import figures, hiring, uses
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.terms import STATS, TRAITS

_STATUS: dict[str, Text] = {
    "in": "",
    "left": say("Has left the dungeon"),
    "dead": say("Dead"),
    "turned": say("Has changed sides"),
}
_INBORN = {
    "shoots": (say("Shoots"), "HQ-X-11"),
    "strikes-diagonally": (say("Long reach"), "HQ-X-11"),
    "passes-walls": (say("Through walls"), "HQ-X-13"),
    "passes-heroes": (say("Through heroes"), "HQ-X-13"),
    "bound": (say("Bound"), "HQ-X-17"),
}


@by_content(16)
def party(known: Known) -> tuple[Sheet, ...]:
    """Without their buttons, so the same for every screen."""
    return tuple(_sheet(known, hero) for hero in known.heroes)


def _sheet(known: Known, hero: Hero) -> Sheet:
    return Sheet(
        hero.id,
        None if hero.is_captive else hero.seat,
        written(hero.name),
        names.portrait(hero),
        (hero.body, figures.full_body(hero)),
        dice_line(known, hero),
        tuple(_tags(known, hero)) if hero.status != "dead" else (),
        _STATUS[hero.status],
        active=known.playing == hero.id and not known.outcome,
    )


def number(stat: str, value: int) -> Text:
    """Attack 3."""
    return say("{Stat} {number}", stat=STATS[stat], number=value)


def body(figure: Figure) -> Text:
    return say("Body {left}/{most}", left=figure.body, most=figures.full_body(figure))


def _mind(figure: Figure) -> Text:
    left = figures.mind(figure)
    if not figure.mind_lost:
        return number("mind", left)
    return say("Mind {left}/{most}", left=left, most=left + figure.mind_lost)


def dice_line(known: Known, figure: Figure) -> Text:
    attack = figures.attack_dice(known, figure, figure.loadout.weapons[0])
    shown = number("attack", attack) if attack or isinstance(figure, Monster) else ""
    return listed([shown, number("defend", figures.defend_dice(known, figure))], " · ")


def monster_lines(known: Known, monster: Monster) -> tuple[Text, ...]:
    numbers = (
        body(monster),
        dice_line(known, monster),
        _mind(monster),
        number("move", monster.loadout.stat("move", monster.move)),
        say("Undead") if monster.undead else "",
    )
    tags = (*nature(known, monster), *statuses_of(known, monster))
    told = (say("{name}: {text}", name=tag.label, text=tag.detail) for tag in tags)
    vain = listed((names.means(known, name) for name in monster.shrugged), ", ")
    last = [say("Not harmed by: {means}.", means=vain)] if vain else []
    return (listed(numbers, " · "), *told, *last)


def times(label: Text, count: int) -> Text:
    return (
        say("{label} \N{MULTIPLICATION SIGN}{count}", label=label, count=count)
        if count > 1
        else label
    )


def statuses_of(known: Known, figure: Figure) -> Iterator[Tag]:
    for lasting, count in Counter(figure.lastings).items():
        label, text, rule = names.lasting(known.catalogue, lasting)
        is_bane = names.is_bane(known.catalogue, lasting)
        yield Tag(times(label, count), text, rule, "bane" if is_bane else "boon")


def _oddities(known: Known, monster: Monster) -> Iterator[Tag]:
    if monster.large:
        text = say("It fills two squares.")
        yield Tag(say("Large"), text, "HQ-X-12", "boon")
    if monster.attacks > 1:
        text = say("It attacks {count} times a turn.", count=monster.attacks)
        yield Tag(say("Many blows"), text, "HQ-X-11", "boon")
    for trait in monster.traits:
        label, rule = _INBORN[trait]
        yield Tag(label, say("It {trait}.", trait=TRAITS[trait]), rule, "boon")
    if booty := goods(known.catalogue, monster.stolen_gold, monster.stolen):
        text = say("It has stolen {goods}, and drops that when it dies.", goods=booty)
        yield Tag(say("Thief"), text, "HQ-X-15", "gold")


def nature(known: Known, figure: Figure) -> Iterator[Tag]:
    """The abilities of its kind, and the powers of its shape."""
    if isinstance(figure, Monster):
        yield from _oddities(known, figure)
    loadout = figure.loadout
    for ability in dict.fromkeys((*loadout.inborn, *loadout.powers)):
        label, text = capital(ability.noun()), known.catalogue.text(ability)
        if uses.is_spent(known, figure, ability):
            label = say("{Skill} (spent)", skill=label)
            if ability.recharges:
                text = sentences(text, say("It is spent until it recharges."))
            else:
                text = sentences(text, say("It is spent for this quest."))
        elif ability.uses:
            label = times(label, uses.left(known, figure, ability))
        elif ability.is_reviewed and not ability.weighs_each and ability.id in figure.met:
            label = say("{Skill} (on)", skill=label)
        elif ability.id in known.turn.used and known.turn.figure == figure.id:
            text = sentences(text, say("It has been used this turn."))
        yield Tag(label, text, ability.rule or "HQ-PACK-1", "spell", id=ability.id)


def _tags(known: Known, hero: Hero) -> Iterator[Tag]:
    if hero.player:
        yield Tag(say("Played by {player}", player=hero.player))
    yield from statuses_of(known, hero)
    if hero.status == "in" and figures.is_in_pit(known, hero):
        yield Tag(say("In a pit"), say("1 die fewer to attack and to defend."), "HQ-TRAP-4", "bane")
    if hero.is_captive:
        dice = say("Rolls {dice} to move.", dice=names.dice(figures.move_dice(hero)))
        role = (
            say("Hireling") if hero.hired else say("Ally") if hero.ally_attack else say("Captive")
        )
        yield Tag(role, dice, hiring.RULE if hero.hired else "HQ-QUEST-3")
    yield Tag(_mind(hero), say("The dice rolled to break a spell."), "HQ-CAST-4")
    yield from nature(known, hero)
    yield from _kit(known.catalogue_key, replace(hero, at=0), known.spent)


@by_content(256)  # a step changes none of it
def _kit(catalogue_key: str, hero: Hero, spent: Sequence[str]) -> tuple[Tag, ...]:
    return tuple(_belongings(catalogue_at(catalogue_key), hero, spent))


def _belongings(catalogue: Catalogue, hero: Hero, spent: Sequence[str]) -> Iterator[Tag]:
    for item, count in Counter(hero.items).items():
        text = sentences(catalogue.text(item), *_remarks(hero, item, spent))
        label = capital(item.noun())
        if item.charges:
            left = item.charges - item.used
            label = say("{Item} ({left}/{most})", item=label, left=left, most=item.charges)
        tag = Tag(times(label, count), text, item.rule, id=item.casts or item.id)
        yield replace(tag, kind="bane") if item.cursed else tag
    for kind in hero.followers:
        waits = say("{Hireling} (waiting)", hireling=catalogue.noun(kind))
        yield Tag(waits, hireling_text(catalogue, catalogue.hirelings[kind]), hiring.RULE)
    if hero.stowed:
        text = say("Until it is found, or the quest ends: {goods}.")
        taken = text.given(goods=goods(catalogue, 0, hero.stowed))
        yield Tag(say("Gear taken"), taken, "HQ-X-10", "bane")
    if hero.gold:
        gold = say("{gold} gold", gold=hero.gold)
        yield Tag(gold, say("Spent in the armory, between quests."), "HQ-END-6", "gold")
    for name, count in Counter(hero.spells).items():
        spell = catalogue.spells[name]
        yield Tag(times(spell.noun(), count), catalogue.text(spell), spell.rule, "spell", id=name)


def item_numbers(item: Item) -> Text:
    numbers = (
        (item.attack, say("{count} attack dice")),
        (item.defend, say("{count} more to defend")),
        (item.body, say("{count} more Body")),
        (item.mind, say("{count} more Mind")),
        (item.heals, say("{count} Body healed")),
    )
    return listed((words.given(count=count) for count, words in numbers if count), ", ")


def item_text(catalogue: Catalogue, item: Item) -> Text:
    if item.text:
        return item.own_text
    users = card_words.users(catalogue, item)
    return sentences(names.stop(item_numbers(item)), catalogue.text(item), *users)


def hireling_text(catalogue: Catalogue, kind: Hireling) -> Text:
    body = say("Body {body}", body=kind.body)
    numbers = listed([body, number("attack", kind.attack), number("defend", kind.defend)], " · ")
    pace = say("Rolls {dice} to move.", dice=names.dice(kind.move))
    term = say("Stays on for {wage} gold a quest.", wage=kind.upkeep)
    term = term if kind.upkeep else say("Stays on, and asks no wage.")
    return sentences(names.stop(numbers), pace, term, catalogue.text(kind))


def spell_text(known: Known, caster: Figure, spell: Ability) -> Text:
    """With the scroll that it would come from."""
    scroll = caster.loadout.scrolls.get(spell.id)
    if not scroll or not isinstance(caster, Hero) or spell.id in caster.spells:
        return known.catalogue.text(spell)
    source = say("It is cast from {scroll}.", scroll=the_item(scroll))
    return sentences(known.catalogue.text(spell), source)


def _remarks(hero: Hero, item: Item, spent: Sequence[str]) -> Iterator[Text]:
    numbers = item_numbers(item)
    if item.origin != "pack":  # its own text may say nothing of what it does
        yield (
            say("A thing of this quest: {numbers}.", numbers=numbers)
            if numbers
            else say("A thing of this quest.")
        )
    elif not item.text:
        yield names.stop(numbers)
    if item.goal:
        yield say("The quest needs it brought back.")
    if not figures.can_use(hero, item):
        yield say("{Hero} may not use it.", hero=the(hero.who))
    elif item.slot and item not in figures.armour(hero):
        yield say("Not worn: another piece is as good.")
    elif item.slot == "shield" and hero.shield_barred:
        yield say("Laid aside until the next turn.")
    for each in item.abilities.values():
        if each.uses and spent.count(each.id) >= each.uses:
            is_for_good = not each.recharges
            yield (
                say("Its power is spent for this quest.")
                if is_for_good
                else say("It is spent until it recharges.")
            )
            return
