"""Whose turn it is (HQ-TURN-1, HQ-CAST-5, HQ-MON-1)."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import (
    auras,
    figures,
    goals,
    looking,
    moments,
    movement,
    standing,
    statuses,
    upkeep,
)
from undercroft.games.heroquest.rules.floor import hazards, treading
from undercroft.games.heroquest.rules.quest import due_triggers, hero_memory, triggers
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, State, Turn
from undercroft.games.heroquest.vocabulary.terms import HARMFUL_TRAITS

MOST_IDLE_ROUNDS = 200  # in which nobody can play; a sleeper's luck never runs to so many


def order(known: Known) -> list[str]:
    heroes = [hero.id for hero in known.heroes]
    return [*heroes, MASTER] if "heroes_first" in known.options else [MASTER, *heroes]


def to_act(known: Known) -> list[Seat]:
    if known.outcome:
        return []
    if known.phase == "threshold":
        return [known.heroes[0].seat]
    if known.phase != "play":
        return known.unclaimed or known.shopping or known.drafting[:1]
    hero = known.hero_playing
    return [hero.seat if hero else MASTER]


def minions(known: Known) -> list[Figure]:
    """The figures that the Dark Master may play now: the one under way, then those waiting."""
    if known.playing != MASTER:
        return []
    return [
        figure for name in (known.turn.figure, *known.waiting) if (figure := known.figure(name))
    ]


def settle(state: State, table: Table) -> None:
    """After an action: look to the goals, and pass play on if the turn cannot go on."""
    known = state.known
    while _goes_on(state, table) and (known.turn.over or _has_nothing_left(known)):
        pass_play(state, table)
        if not state.hidden.triggers:  # only a trigger could end the new turn at once
            return


def _goes_on(state: State, table: Table) -> bool:
    if state.hidden.triggers:
        triggers.run(state, table)
    if state.known.needs_upkeep:
        upkeep.run(state, table)
    if state.known.is_watchful:
        standing.review(state)
    if state.known.has_auras:
        auras.renew(state.known, table)
    if not state.known.outcome:
        goals.review(state, table)
    return not state.known.outcome


def _has_nothing_left(known: Known) -> bool:
    turn = known.turn
    if known.playing != MASTER:
        return not known.figure(turn.figure)
    return not known.waiting and (
        (turn.moved and turn.acted and not turn.blows_left) or not known.figure(turn.figure)
    )


def end_turn(known: Known, table: Table) -> None:
    known.turn.over = True
    if hero := known.hero_playing:
        movement.stay_in_rock(known, table, hero)


def pass_play(state: State, table: Table) -> None:
    """To the next in order who can do anything."""
    known = state.known
    players, hero = order(known), known.hero_playing
    began = known.round
    while True:
        if _turn_ends(state, table, hero) and not _goes_on(state, table):
            return
        place = (players.index(known.playing) + 1) % len(players) if known.playing else 0
        known.playing, known.turn, known.waiting = players[place], Turn(), {}
        if place == 0:
            known.round += 1
            if known.round > began + MOST_IDLE_ROUNDS:
                if any(armed.trigger.when == "round" for armed in state.hidden.triggers):
                    raise triggers.endless(state)
                goals.strand(state, table)
                return
            if known.tricky:
                hero_memory.take_stock(known)
            table.tell("HQ-TURN-1", ev.RoundBegan(known.round))
            if due_triggers.note(state, "round") and not _goes_on(state, table):
                return
            known.turn = Turn()
            if (
                state.hidden.patches
                and hazards.move_all(state, table)
                and not _goes_on(state, table)
            ):
                return
        if known.has_auras:  # a status that had one may have ended
            auras.renew(known, table)
        hero = known.hero_playing
        can_play = _hero_begins(state, table, hero) if hero else _master_begins(state, table)
        if can_play or known.outcome:
            return


def _turn_ends(state: State, table: Table, hero: Hero | None) -> bool:
    """Whether any ability was waiting for it. The monsters' turns all end together."""
    known, was_awaited = state.known, False
    is_watched = known.is_watchful or state.hidden.is_watchful
    players: list[Figure] = [*known.monsters] if known.playing == MASTER else []
    for figure in [hero] if hero and hero.status == "in" else players:
        if known.patches:
            was_awaited |= treading.stay(state, table, figure, "turn-end")
        if figure.lastings or figure.loadout.listeners or is_watched:
            if not figure.has("dormant"):
                was_awaited |= moments.announce(state, table, figure, "turn-end")
            statuses.expire(known, table, figure, "turn-end")
    return was_awaited


def _hero_begins(state: State, table: Table, hero: Hero) -> bool:
    known = state.known
    if hero.status != "in":
        return False
    known.turn.figure = hero.id
    hero.shield_barred = False
    table.tell("HQ-TURN-1", ev.TurnBegan(hero.who))
    was_awaited = bool(known.patches) and treading.stay(state, table, hero, "turn-start")
    was_awaited |= moments.announce(state, table, hero, "turn-start")
    if was_awaited and not _goes_on(state, table):
        return False
    if hero.status != "in" or not _can_play(known, table, hero) or known.turn.over:
        return False
    known.turn.rolled |= hero.has("rooted")
    looking.look(state, table, hero)  # the Dark Master may have moved him
    return True


def _master_begins(state: State, table: Table) -> bool:
    """With no monster on the board his turn passes in silence."""
    known, was_awaited = state.known, False
    thralls = [hero for hero in known.party if hero.has("obeys-master")]
    if not known.monsters and not thralls:
        return False
    table.tell("HQ-TURN-1", ev.TurnBegan(None))
    if known.needs_upkeep:  # what a monster waits for may be the round
        upkeep.run(state, table)
    for monster in [*known.monsters]:
        if monster.is_unusual:
            known.tricky |= monster.has("unharmable") and not any(monster.loadout.ends)
            if monster.has("dormant"):
                continue
        if known.patches:
            was_awaited |= treading.stay(state, table, monster, "turn-start")
        was_awaited |= moments.announce(state, table, monster, "turn-start")
        is_idle = monster.temper == "passive" and monster.body == monster.base_body
        is_gone = was_awaited and not known.monster(monster.id)
        if not is_idle and not is_gone and _can_play(known, table, monster):
            known.waiting[monster.id] = figures.move_squares(monster)
            if monster.lastings:
                statuses.spend(monster, "swift")
                statuses.expire(known, table, monster, "moves")
    for hero in thralls:
        if hero.status == "in":
            statuses.enthral(known, table, hero)
    return (not was_awaited or _goes_on(state, table)) and bool(known.waiting)


def _can_play(known: Known, table: Table, figure: Figure) -> bool:
    """A turn that is missed does not start, and so brings no roll to break free."""
    if not figure.lastings and not figure.loadout.traits & HARMFUL_TRAITS:
        return True
    if lasting := statuses.dose(figure, "misses-turn"):
        statuses.spend(figure, "misses-turn")
        rule = "HQ-CHAOS-12" if isinstance(figure, Hero) else "HQ-AIR-3"
        table.tell(rule, ev.TurnMissed(figure.who, lasting.status))
        return False
    for lasting in statuses.in_order(known, figure):
        if known.catalogue.until(lasting) == "broken":
            statuses.try_to_break(table, figure, lasting, "HQ-CAST-5")
    stopping = ("helpless", "misses-turn", *["obeys-master"] * isinstance(figure, Hero))
    if not any(map(figure.has, stopping)):
        return True
    cause = statuses.giving(known, figure, *stopping)
    table.tell("HQ-CAST-5", ev.TurnMissed(figure.who, cause.status))
    return False
