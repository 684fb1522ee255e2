"""Losing and regaining Body Points, and death (HQ-FIGHT-5, HQ-END-1 to HQ-END-3)."""

from typing import Literal

from undercroft.core.engine.table import Question, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import UNARMED, Item, Spell
from undercroft.games.heroquest.questions import NO, RESCUE
from undercroft.games.heroquest.rules import (
    abilities,
    figures,
    goals,
    moments,
    monsters,
    phases,
    placing,
    statuses,
    upkeep,
    uses,
)
from undercroft.games.heroquest.rules.quest import due_triggers, notes
from undercroft.games.heroquest.rules.sight import surroundings
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, Pile, Secrets, State
from undercroft.games.heroquest.vocabulary.ability import Ability

Means = Item | Ability


def is_proof(state: State, figure: Figure, means: Means | None) -> bool:
    """Whether the quest says that this cannot harm it (HQ-QUEST-7)."""
    if not means or not isinstance(figure, Monster):
        return False
    if figure.is_unusual and figure.has("unharmable"):
        return True
    secrets = state.hidden.secrets[figure.id]
    if secrets.immune_to and is_among(means, secrets.immune_to):
        return True
    return bool(secrets.harmed_by) and not is_among(means, secrets.harmed_by)


def is_among(means: Means, ids: tuple[str, ...]) -> bool:
    return means.id in ids or (isinstance(means, Spell) and "spells" in ids)


def shrugs_off(state: State, table: Table, figure: Figure, means: Means | None) -> bool:
    if not means or not isinstance(figure, Monster) or not is_proof(state, figure, means):
        return False
    if figure.has("unharmable"):
        table.tell("HQ-X-14", ev.Unharmed(figure.who))
        return True
    if means.id not in figure.shrugged:
        figure.shrugged.append(means.id)
        state.known.tricky = True
    table.tell("HQ-QUEST-7", ev.Unharmed(figure.who))
    return True


def wound(
    state: State,
    table: Table,
    figure: Figure,
    damage: int,
    rule: str,
    means: Means | None = None,
    is_final: bool = False,
) -> int:
    """The Body Points lost. Nothing can be done against a wound that `is_final`."""
    if not damage or not figure.body or shrugs_off(state, table, figure, means):
        return 0
    if state.known.is_watchful and not is_final:
        blow = abilities.Blow(UNARMED, wound=damage)
        moments.announce(state, table, figure, "would-be-wounded", blow=blow)
        damage = blow.wound if state.known.figure(figure.id) else 0
    if not (lost := min(damage, figure.body)):
        return 0
    figure.body -= lost
    table.tell(rule, ev.Wounded(figure.who, lost, figure.body))
    statuses.expire(state.known, table, figure, "wounded")
    if state.known.needs_upkeep:
        upkeep.disturb(table, figure, is_wounded=True)
    if not figure.body and state.hidden.is_watchful:
        due_triggers.note_moment(state, "wounded", figure)
    if figure.body:
        moments.announce(state, table, figure, "wounded")
    elif isinstance(figure, Monster):
        slay(state, table, figure, "HQ-FIGHT-5")
    elif isinstance(figure, Hero) and not _saves_himself(state, table, figure):
        moments.announce(state, table, figure, "dies")
        if not figure.body and figure.status == "in":
            die(state.known, table, figure, "wounds", "HQ-END-1", _hindrance(state.known, figure))
    return lost


def heal(
    state: State, table: Table, figure: Figure, amount: int, rule: str, dice: ev.Faces = ()
) -> None:
    gained = min(amount, figures.full_body(figure) - figure.body)
    figure.body += gained
    table.tell(rule, ev.Healed(figure.who, gained, dice))
    if gained:
        moments.announce(state, table, figure, "healed")


def may_drink(hero: Hero, potion: Item) -> bool:
    return not potion.goal and figures.can_use(hero, potion)


def swallow(state: State, table: Table, hero: Hero, potion: Item) -> None:
    assert potion.power
    uses.drain(hero, potion)
    table.tell("HQ-TURN-8", ev.ItemUsed(hero.who, potion.ref, drunk=True))
    use = abilities.Use(state, table, potion.power, hero, [hero])
    use.item = potion
    if use.holds(potion.power.if_):
        use.carry_out()


def _cures(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.heals and may_drink(hero, item)]


def _healing(known: Known, hero: Hero) -> list[Ability]:
    held = (known.catalogue.spells[spell] for spell in hero.spells)
    return [each for each in held if each.heals and each.target.side in ("self", "friend")]


def _may_cast(known: Known, hero: Hero) -> bool:
    return known.playing == hero.id and not known.turn.acted and not hero.has("no-spells")


def _hindrance(known: Known, hero: Hero) -> ev.Hindrance:
    if hero.is_helpless and (_cures(hero) or _healing(known, hero)):
        return "helpless"
    return "too-late" if _healing(known, hero) and not _may_cast(known, hero) else ""


def _saves_himself(state: State, table: Table, hero: Hero) -> bool:
    """With his own potion or, in his own turn and before acting, his own spell."""
    known = state.known
    if hero.is_helpless:
        return False
    potions = {f"drink:{item.id}": item for item in _cures(hero)}
    spells = {
        f"cast:{spell.id}": spell for spell in _healing(known, hero) if _may_cast(known, hero)
    }
    answer = table.ask(hero.seat, Question(RESCUE, "HQ-END-1", (*potions, *spells, NO), (hero.id,)))
    if answer in potions:
        swallow(state, table, hero, potions[answer])
    elif spell := spells.get(answer):
        phases.start_action(known, table, hero)
        hero.spells.remove(spell.id)
        table.tell("HQ-END-2", ev.SpellCast(hero.who, spell.id, hero.who))
        use = abilities.Use(state, table, spell, hero, [hero])
        if use.holds(spell.if_):
            use.carry_out()
    return hero.body > 0 or hero.status != "in"


def slay(state: State, table: Table, monster: Monster, rule: str) -> None:
    if state.hidden.secrets[monster.id].becomes:
        monsters.rise(state, table, monster)
        return
    secrets = placing.withdraw(state, monster)
    table.tell(rule, ev.Died(monster.who))
    leave_behind(state, table, monster, secrets)
    moments.announce(state, table, monster, "dies")


def leave_behind(state: State, table: Table, monster: Monster, secrets: Secrets) -> None:
    """It is beaten, and off the board: its goods fall, and goals and triggers take note."""
    known = state.known
    due_triggers.note_death(state, monster, secrets)
    if state.hidden.notes and secrets.origin is not None:
        notes.read(state, table, "death", 1 << secrets.origin)
    if secrets.gold or secrets.items or monster.stolen_gold or monster.stolen:
        gold, items = secrets.gold + monster.stolen_gold, [*secrets.items, *monster.stolen]
        pile = Pile(id=known.number(), at=monster.at, gold=gold, items=items)
        known.piles.append(pile)
        table.tell("HQ-LOOT-8", ev.Found(pile.gold, tuple(pile.items), dropped_by=monster.who))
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
    gold, items = hero.gold, [*hero.items]
    hero.status, hero.body, hero.lastings, hero.gold, hero.held = "dead", 0, (), 0, ()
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
        refs = [item.ref for item in items]
        pile = Pile(id=known.number(), at=hero.at, gold=gold, items=refs, goods_of=hero.name)
        known.piles.append(pile)
        spared = tuple(refs) if is_alone else ()
        table.tell("HQ-END-3", ev.GoodsLeft(hero.who, lost=False, spared=spared))


def _lose_goods(known: Known, table: Table, hero: Hero, gold: int, items: list[Item]) -> None:
    known.lost += [item.id for item in items if item.artifact]
    if gold or items:
        table.tell("HQ-END-3", ev.GoodsLeft(hero.who, lost=True))
    for goal in known.goals:
        if goal.kind == "fetch" and goals.is_fetched(goal, (item.ref for item in items)):
            goals.mark(table, goal, "failed")
