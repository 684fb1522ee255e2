"""What lasts on a figure: how it takes hold, and how it ends (HQ-CAST-4, HQ-PACK-4)."""

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import catalogue_at
from undercroft.games.heroquest.dice import BREAKS_ON
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known

_TOLD = ("wounded", "turn-end")  # the others end by being used, which shows for itself


def gain(table: Table, figure: Figure, lasting: Lasting, rule: str) -> None:
    figure.lastings = (*figure.lastings, lasting)
    table.tell(rule, ev.StatusGained(figure.who, lasting))


def take_hold(known: Known, table: Table, figure: Figure, lasting: Lasting) -> None:
    """What it does at once to a turn that is under way, or yet to come, unless it was resisted."""
    traits, turn = known.catalogue.effect_of(lasting).traits, known.turn
    if lasting not in figure.lastings:
        return
    known.needs_upkeep |= "dormant" in traits
    if figure.is_helpless:
        known.waiting.pop(figure.id, None)  # he may have been commanded
        if known.playing == figure.id:
            turn.over = True
        elif turn.figure == figure.id:
            turn.moved, turn.acted, turn.blows_left = True, True, 0
    elif "obeys-master" in traits and isinstance(figure, Hero):
        turn.over |= known.playing == figure.id
        if known.playing == MASTER:
            enthral(known, table, figure)
    elif "rooted" in traits and turn.figure == figure.id:
        turn.rolled, turn.points = True, 0
    elif "rooted" in traits and figure.id in known.waiting:
        known.waiting[figure.id] = 0


def lose(known: Known, table: Table, figure: Figure, lasting: Lasting, rule: str = "") -> None:
    _remove(figure, lasting)
    table.tell(rule or rule_of(known, lasting), ev.StatusEnded(figure.who, lasting))


def rule_of(known: Known, lasting: Lasting) -> str:
    return (lasting.status and known.catalogue.statuses[lasting.status].rule) or "HQ-PACK-4"


def _remove(figure: Figure, lasting: Lasting) -> None:
    place = figure.lastings.index(lasting)
    figure.lastings = (*figure.lastings[:place], *figure.lastings[place + 1 :])


def expire(known: Known, table: Table, figure: Figure, until: str) -> None:
    """All that lasts until this."""
    if figure.lastings and until in figure.loadout.ends:
        for lasting in figure.lastings:
            if known.catalogue.until(lasting) != until:
                continue
            if until in _TOLD:
                lose(known, table, figure, lasting)
            else:
                _remove(figure, lasting)


def dose(figure: Figure, trait: str) -> Lasting | None:
    """The one that using the trait would use up."""
    catalogue = catalogue_at(figure.catalogue_key)
    for lasting in figure.lastings:
        if catalogue.until(lasting) == "used" and trait in catalogue.effect_of(lasting).traits:
            return lasting
    return None


def spend(figure: Figure, trait: str) -> bool:
    """Whether it had the trait."""
    if not figure.has(trait):
        return False
    if lasting := dose(figure, trait):
        _remove(figure, lasting)
    return True


def giving(known: Known, figure: Figure, *traits: str) -> Lasting:
    """The cause of one of these traits; blank if that is its nature, or an item."""
    causes = (
        each
        for each in in_order(known, figure)
        if known.catalogue.effect_of(each).traits & {*traits}
    )
    return next(causes, Lasting())


def in_order(known: Known, figure: Figure) -> list[Lasting]:
    """As the packs list their statuses."""
    order = ["", *known.catalogue.statuses]
    return sorted(figure.lastings, key=lambda each: order.index(each.status))


def try_to_break(table: Table, victim: Figure, lasting: Lasting, rule: str) -> None:
    """A die for each Mind Point; any 6 ends the spell. One in shock still rolls one (HQ-X-8)."""
    if not (mind := figures.mind(victim) or min(1, victim.mind_lost)):
        return
    table.announce(lasting.status)
    dice = table.roll(victim, D6, mind, "break")
    if freed := BREAKS_ON in dice:
        _remove(victim, lasting)
    table.tell(rule, ev.BreakRolled(victim.who, lasting.status, tuple(dice), freed))


def roll_to_move(known: Known, table: Table, hero: Hero) -> list[int]:
    dice = table.roll(hero, D6, figures.move_dice(hero), "move")
    if hero.lastings:
        spend(hero, "swift")
        expire(known, table, hero, "moves")
    return dice


def enthral(known: Known, table: Table, hero: Hero) -> None:
    """A commanded hero joins the Dark Master's turn, with his usual dice to move (HQ-FAQ-7)."""
    if hero.is_helpless:
        return
    known.waiting[hero.id] = 0
    if not hero.has("rooted"):
        dice = roll_to_move(known, table, hero)
        known.waiting[hero.id] = sum(dice)
        table.tell("HQ-FAQ-7", ev.MovementRolled(hero.who, tuple(dice)))
