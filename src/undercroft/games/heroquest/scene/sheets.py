"""A figure's numbers and belongings, as its sheet shows them."""

from collections import Counter
from collections.abc import Iterator

from undercroft.core.screen import english
from undercroft.core.screen.english import upper_first
from undercroft.core.screen.scene import Button, Sheet, Tag
from undercroft.games.heroquest.catalogue import HERO_SPELLS, ITEMS, UNARMED, Item
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.rules.turns import BREAKABLE
from undercroft.games.heroquest.scene.names import CONDITIONS, means, portrait, the
from undercroft.games.heroquest.state import Hero, Known, Monster

_STATUS = {"in": "", "left": "Has left the dungeon", "dead": "Dead"}


def sheet(known: Known, hero: Hero, buttons: tuple[Button, ...]) -> Sheet:
    return Sheet(
        hero.id,
        None if hero.is_captive else hero.seat,
        hero.name,
        portrait(hero),
        (hero.body, figures.full_body(hero)),
        dice_line(known, hero),
        tuple(_tags(known, hero)) if hero.status != "dead" else (),
        _STATUS[hero.status],
        active=known.playing == hero.id and not known.outcome,
        buttons=buttons,
    )


def dice_line(known: Known, hero: Hero) -> str:
    attack = figures.attack_dice(known, hero, figures.weapons(hero)[0])
    defend = f"Defend {figures.defend_dice(known, hero)}"
    return defend if hero.is_captive and not hero.ally_attack else f"Attack {attack} · {defend}"


def monster_lines(known: Known, monster: Monster) -> tuple[str, ...]:
    numbers = (
        f"Body {monster.body}/{monster.base_body}",
        f"Attack {figures.attack_dice(known, monster, UNARMED)}",
        f"Defend {figures.defend_dice(known, monster)}",
        f"Mind {monster.base_mind}",
        f"Move {monster.move}",
        *["Undead"] * monster.undead,
    )
    conditions = (": ".join(CONDITIONS[each][:2]) for each in dict.fromkeys(monster.conditions))
    vain = ", ".join(means(known, name) for name in monster.shrugged)
    return (" · ".join(numbers), *conditions, *[f"Not harmed by: {vain}."] * bool(vain))


def times(label: str, count: int) -> str:
    return f"{label} \N{MULTIPLICATION SIGN}{count}" if count > 1 else label


def _tags(known: Known, hero: Hero) -> Iterator[Tag]:
    if hero.player:
        yield Tag(f"Played by {hero.player}")
    for condition, count in Counter(hero.conditions).items():
        label, text, rule = CONDITIONS[condition]
        is_bane = condition in BREAKABLE or condition == "delayed"
        yield Tag(times(label, count), text, rule, "bane" if is_bane else "boon")
    if hero.status == "in" and figures.is_in_pit(known, hero):
        yield Tag("In a pit", "1 die fewer to attack and to defend.", "HQ-TRAP-4", "bane")
    if hero.is_captive:
        dice = f"Rolls {english.dice(figures.move_dice(hero))} to move."
        yield Tag("Ally" if hero.ally_attack else "Captive", dice, "HQ-QUEST-3")
    yield Tag(f"Mind {figures.mind(hero)}", "The dice rolled to break a spell.", "HQ-CAST-4")
    for item, count in Counter(hero.items).items():
        text = " ".join(filter(None, [item.text, *_remarks(known, hero, item)]))
        yield Tag(times(upper_first(item.name), count), text, item.rule)
    if hero.gold:
        yield Tag(f"{hero.gold:,} gold", "Spent in the armory, between quests.", "HQ-END-6", "gold")
    for name, count in Counter(hero.spells).items():
        spell = HERO_SPELLS[name]
        yield Tag(times(spell.name, count), spell.text, spell.rule, "spell")


def _remarks(known: Known, hero: Hero, item: Item) -> Iterator[str]:
    if item.id not in ITEMS:  # its own text may say nothing of what it does
        numbers = {"attack dice": item.attack, "more to defend": item.defend}
        numbers |= {"more Body": item.body, "more Mind": item.mind, "Body healed": item.heals}
        powers = ", ".join(f"{number} {what}" for what, number in numbers.items() if number)
        yield f"A thing of this quest{': ' * bool(powers)}{powers}."
    if item.goal:
        yield "The quest needs it brought back."
    if not figures.can_use(hero, item):
        yield f"{the(hero.who, True)} may not use it."
    elif item.slot and item not in figures.armour(hero):
        yield "Not worn: another piece is as good."
    elif item.slot == "shield" and hero.shield_barred:
        yield "Laid aside until the next turn."
    if item.id in known.spent:
        yield "Its power is spent for this quest."
