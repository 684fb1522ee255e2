"""Losing and regaining Body Points, and death (HQ-FIGHT-5, HQ-END-1 to HQ-END-3)."""

from typing import Literal

from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Question, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import HERO_SPELLS, Card, Item, Spell
from undercroft.games.heroquest.questions import NO, RESCUE
from undercroft.games.heroquest.rules import figures, goals, phases, placing
from undercroft.games.heroquest.rules.quest import due_triggers
from undercroft.games.heroquest.rules.sight import surroundings
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, Pile, State


def is_proof(state: State, figure: Figure, means: Card) -> bool:
    """Whether the quest says that this cannot harm it (HQ-QUEST-7)."""
    if not isinstance(figure, Monster) or not (banes := state.hidden.secrets[figure.id].harmed_by):
        return False
    return means.id not in banes and not (isinstance(means, Spell) and "spells" in banes)


def shrugs_off(state: State, table: Table, figure: Figure, means: Card) -> bool:
    if not isinstance(figure, Monster) or not is_proof(state, figure, means):
        return False
    if means.id not in figure.shrugged:
        figure.shrugged.append(means.id)
        state.known.tricky = True
    table.tell("HQ-QUEST-7", ev.Unharmed(figure.who))
    return True


def wound(
    state: State, table: Table, figure: Figure, damage: int, rule: str, means: Card | None = None
) -> None:
    if not (lost := min(damage, figure.body)):
        return
    if means and shrugs_off(state, table, figure, means):
        return
    figure.body -= lost
    table.tell(rule, ev.Wounded(figure.who, lost, figure.body))
    figures.lose(table, figure, "rock-skin", "HQ-EARTH-3")
    if figure.body:
        return
    if isinstance(figure, Monster):
        slay(state, table, figure, "HQ-FIGHT-5")
    elif isinstance(figure, Hero) and not _saves_himself(state.known, table, figure):
        die(state.known, table, figure, "wounds", "HQ-END-1", _hindrance(state.known, figure))


def heal(table: Table, figure: Figure, amount: int, rule: str, dice: ev.Faces = ()) -> None:
    gained = min(amount, figures.full_body(figure) - figure.body)
    figure.body += gained
    table.tell(rule, ev.Healed(figure.who, gained, dice))


def is_healing(item: Item) -> bool:
    return item.potion and bool(item.heals or item.heal_dice)


def swallow(table: Table, hero: Hero, potion: Item) -> None:
    figures.part_with(hero, potion)
    table.tell("HQ-TURN-8", ev.ItemUsed(hero.who, potion.name, drunk=True))
    if is_healing(potion):
        dice = table.roll(hero, D6, potion.heal_dice, "heal") if potion.heal_dice else []
        heal(table, hero, potion.heals + sum(dice), potion.rule, tuple(dice))
    if potion.gives:
        figures.gain(table, hero, potion.gives, potion.rule)


def _cures(hero: Hero) -> list[Item]:
    return [item for item in hero.items if is_healing(item) and not item.goal]


def _healing(hero: Hero) -> list[Spell]:
    return [HERO_SPELLS[spell] for spell in hero.spells if HERO_SPELLS[spell].heals]


def _may_cast(known: Known, hero: Hero) -> bool:
    return known.playing == hero.id and not known.turn.acted


def _hindrance(known: Known, hero: Hero) -> ev.Hindrance:
    if hero.is_helpless and (_cures(hero) or _healing(hero)):
        return "helpless"
    return "too-late" if _healing(hero) and not _may_cast(known, hero) else ""


def _saves_himself(known: Known, table: Table, hero: Hero) -> bool:
    """With his own potion or, in his own turn and before acting, his own spell."""
    if hero.is_helpless:
        return False
    potions = {f"drink:{item.id}": item for item in _cures(hero)}
    spells = {f"cast:{spell.id}": spell for spell in _healing(hero) if _may_cast(known, hero)}
    answer = table.ask(hero.seat, Question(RESCUE, "HQ-END-1", (*potions, *spells, NO), (hero.id,)))
    if answer in potions:
        swallow(table, hero, potions[answer])
    elif spell := spells.get(answer):
        phases.start_action(known, table, hero)
        hero.spells.remove(spell.id)
        table.tell("HQ-END-2", ev.SpellCast(hero.who, spell.name, hero.who))
        heal(table, hero, spell.heals, spell.rule)
    return answer != NO


def slay(state: State, table: Table, monster: Monster, rule: str) -> None:
    known = state.known
    secrets = placing.withdraw(state, monster)
    table.tell(rule, ev.Died(monster.who))
    due_triggers.note_death(state, monster, secrets)
    if secrets.gold or secrets.items:
        pile = Pile(id=known.number(), at=monster.at, gold=secrets.gold, items=secrets.items)
        known.piles.append(pile)
        names = tuple(item.name for item in pile.items)
        table.tell("HQ-LOOT-8", ev.Found(pile.gold, names, dropped_by=monster.who))
    for goal in known.goals:
        if goal.kind == "slay" and monster.named and monster.name == goal.target:
            goals.mark(table, goal, "met")


def die(
    known: Known,
    table: Table,
    hero: Hero,
    cause: Literal["wounds", "rock", "abandoned"],
    rule: str,
    hindrance: ev.Hindrance = "",
) -> None:
    gold, items = hero.gold, hero.items
    hero.status, hero.body, hero.conditions, hero.gold, hero.items = "dead", 0, [], 0, []
    known.waiting.pop(hero.id, None)
    table.tell(rule, ev.Died(hero.who, cause, hindrance))
    if cause != "wounds":
        _lose_goods(known, table, hero, gold, items)
        return
    area = surroundings(known, hero.at)
    is_alone = not any(area >> other.at & 1 and not other.is_captive for other in known.party)
    if is_alone:
        # The quest's own things stay, or one death in a far room would lose the game.
        kept = [item for item in items if item.is_of_the_quest]
        _lose_goods(known, table, hero, gold, [item for item in items if item not in kept])
        gold, items = 0, kept
    if gold or items:
        pile = Pile(id=known.number(), at=hero.at, gold=gold, items=items, goods_of=hero.name)
        known.piles.append(pile)
        spared = tuple(item.name for item in items) if is_alone else ()
        table.tell("HQ-END-3", ev.GoodsLeft(hero.who, lost=False, spared=spared))


def _lose_goods(known: Known, table: Table, hero: Hero, gold: int, items: list[Item]) -> None:
    known.lost += [item.id for item in items if item.artifact]
    if gold or items:
        table.tell("HQ-END-3", ev.GoodsLeft(hero.who, lost=True))
    for goal in known.goals:
        if goal.kind == "fetch" and goals.is_fetched(goal, items):
            goals.mark(table, goal, "failed")
