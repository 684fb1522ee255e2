"""What a trigger does to figures (HQ-QUEST-5)."""

from msgspec.structs import replace

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.rules import figures, goals, looking, placing, sight, wounds
from undercroft.games.heroquest.rules.quest import captives, conditions, due_triggers
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.scenario.schema import Newcomer, Step
from undercroft.games.heroquest.state import Figure, Hero, Known, Lurker, Monster, State
from undercroft.space.grid import Square, first_in

RULE = "HQ-QUEST-5"
MOST_UNSEEN = 500  # monsters; past this, a trigger that repeats adds no more


def befall(state: State, table: Table, hero: Hero, step: Step) -> None:
    known = state.known
    if step.monster:
        _add_monster(state, table, hero, step.monster)
    elif step.ally:
        captives.add_ally(state, table, hero, step.ally)
    for lurker in [*state.hidden.lurkers] if step.who else ():
        if due_triggers.is_named(lurker.monster.name, step.who):
            _unseen(state, table, lurker, step)
    for figure in _chosen(known, hero, step.who):
        if isinstance(figure, Hero) and figure.status != "dead":
            _goods(state, table, _bearer(known, figure), step)
        if known.figure(figure.id):
            _body(state, table, figure, step)


def _chosen(known: Known, hero: Hero, who: str) -> list[Figure]:
    heroes = [each for each in known.party if not each.is_captive]
    match who.casefold():
        case "":
            return [hero]
        case "party":
            return [*heroes]
        case "room":
            area = sight.surroundings(known, hero.at)
            return [each for each in heroes if area >> each.at & 1]
    everyone: list[Figure] = [*known.party, *known.monsters]
    return [figure for figure in everyone if due_triggers.is_named(figure.name, who)]


def _bearer(known: Known, hero: Hero) -> Hero:
    """A captive carries nothing, so his rescuer does."""
    rescuer = known.hero(hero.seat)
    return rescuer if rescuer and rescuer.status != "dead" else hero


def _goods(state: State, table: Table, hero: Hero, step: Step) -> None:
    if step.gold > 0 or step.give:
        items = [state.hidden.items[step.give]] if step.give else []
        figures.receive(hero, step.gold, items)
        table.tell(RULE, ev.Took(hero.who, step.gold, tuple(item.name for item in items)))
    elif paid := min(-step.gold, hero.gold):
        hero.gold -= paid
        table.tell(RULE, ev.PartedWith(hero.who, paid))
    elif step.take and (item := figures.carried(hero, step.take)):
        figures.part_with(hero, item)
        table.tell(RULE, ev.PartedWith(hero.who, items=(item.name,)))


def _body(state: State, table: Table, figure: Figure, step: Step) -> None:
    known = state.known
    if step.damage or step.dice:
        damage = step.damage or conditions.skulls(table, figure, step.dice)
        wounds.wound(state, table, figure, damage, RULE)
    elif step.heal:
        wounds.heal(table, figure, step.heal, RULE)
    elif step.charm and step.charm not in figure.conditions:
        figures.gain(table, figure, step.charm, RULE)
        if figure.is_helpless:
            known.waiting.pop(figure.id, None)
            _stop(known, figure)
    elif step.teleport:
        _teleport(state, table, figure, GRID.square(*step.teleport))
    elif step.leave and isinstance(figure, Hero):
        known.waiting.pop(figure.id, None)
        goals.leave(table, figure)
    elif step.leave and isinstance(figure, Monster):
        dismiss(state, table, figure)


def _stop(known: Known, figure: Figure) -> None:
    """End its turn, if that is under way."""
    if known.playing == figure.id:
        known.turn.over = True
    elif known.turn.figure == figure.id:
        known.turn.moved = known.turn.acted = True


def dismiss(state: State, table: Table, monster: Monster) -> Lurker:
    """It is gone, not slain."""
    lurker = Lurker(monster, placing.withdraw(state, monster))
    table.tell(RULE, ev.Vanished(monster.who))
    return lurker


def _unseen(state: State, table: Table, lurker: Lurker, step: Step) -> None:
    """Out of sight, a monster can be sent away, moved, charmed, or weakened to its last point."""
    monster = lurker.monster
    if step.leave or step.teleport:
        state.hidden.lurkers.remove(lurker)
    if step.teleport:
        _arrive(state, table, lurker, GRID.square(*step.teleport))
    elif step.charm and step.charm not in monster.conditions:
        monster.conditions.append(step.charm)
    monster.body = max(1, monster.body - step.damage)


def _teleport(state: State, table: Table, figure: Figure, to: Square) -> None:
    known = state.known
    if isinstance(figure, Monster) and not known.floor >> to & 1:
        _arrive(state, table, dismiss(state, table, figure), to)
        return
    looking.uncover(state, table, 1 << to)
    if figure.at != to and (squares := placing.nearest_free(known, 1 << to)):
        figure.at = first_in(squares)
    if known.turn.figure == figure.id:
        known.turn.rolled, known.turn.moved, known.turn.points = True, True, 0
    table.tell(RULE, ev.Teleported(figure.who, figure.at))
    if isinstance(figure, Hero):
        looking.look(state, table, figure)
        due_triggers.note_step(state, figure)


def _add_monster(state: State, table: Table, hero: Hero, stats: Newcomer) -> None:
    at = GRID.square(*stats.at) if stats.at else None
    lurker = spawning.lurker(stats, at, state.hidden.items)
    is_unseen = at is not None and not state.known.floor >> at & 1
    if not is_unseen or len(state.hidden.lurkers) < MOST_UNSEEN:
        _arrive(state, table, lurker, hero.at if at is None else at)


def _arrive(state: State, table: Table, lurker: Lurker, at: Square) -> None:
    known = state.known
    if not known.floor >> at & 1:
        state.hidden.lurkers.append(replace(lurker, monster=replace(lurker.monster, at=at)))
    elif squares := placing.nearest_free(known, 1 << at):
        lurker.monster.at = first_in(squares)
        placing.enlist(state, lurker.monster, lurker.secrets)
        table.tell(RULE, ev.Appeared(lurker.monster.who))
    else:
        table.tell("HQ-FAQ-8", ev.NoRoom())
