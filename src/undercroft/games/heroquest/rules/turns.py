"""Whose turn it is (HQ-TURN-1, HQ-CAST-5, HQ-MON-1)."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Condition
from undercroft.games.heroquest.rules import figures, goals, looking, movement, sight, spells
from undercroft.games.heroquest.rules.quest import due_triggers, hero_memory, triggers
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, State, Turn

BREAKABLE: tuple[Condition, ...] = ("asleep", "clouded", "commanded", "afraid")
DISABLING: tuple[Condition, ...] = ("asleep", "clouded", "commanded")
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
    if not state.known.outcome:
        goals.review(state, table)
    return not state.known.outcome


def _has_nothing_left(known: Known) -> bool:
    turn = known.turn
    if known.playing != MASTER:
        return not known.figure(turn.figure)
    return not known.waiting and ((turn.moved and turn.acted) or not known.figure(turn.figure))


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
        if hero and "courage" in hero.conditions and not sight.sees_a_monster(known, hero):
            figures.lose(table, hero, "courage", "HQ-FAQ-4")
        place = (players.index(known.playing) + 1) % len(players) if known.playing else 0
        known.playing, known.turn, known.waiting = players[place], Turn(), {}
        if place == 0:
            known.round += 1
            if state.hidden.triggers and known.round > began + MOST_IDLE_ROUNDS:
                raise triggers.endless(state)
            if known.tricky:
                hero_memory.take_stock(known)
            table.tell("HQ-TURN-1", ev.RoundBegan(known.round))
            if due_triggers.note(state, "round") and not _goes_on(state, table):
                return
            known.turn = Turn()
        hero = known.hero_playing
        can_play = _hero_begins(state, table, hero) if hero else _master_begins(known, table)
        if can_play:
            return


def _hero_begins(state: State, table: Table, hero: Hero) -> bool:
    if hero.status != "in":
        return False
    state.known.turn.figure = hero.id
    hero.shield_barred = False
    table.tell("HQ-TURN-1", ev.TurnBegan(hero.who))
    if not _can_play(table, hero):
        return False
    looking.look(state, table, hero)  # the Dark Master may have moved him
    return True


def _master_begins(known: Known, table: Table) -> bool:
    """With no monster on the board his turn passes in silence."""
    thralls = [hero for hero in known.party if "commanded" in hero.conditions]
    if not known.monsters and not thralls:
        return False
    table.tell("HQ-TURN-1", ev.TurnBegan(None))
    for monster in known.monsters:
        is_idle = monster.temper == "passive" and monster.body == monster.base_body
        if not is_idle and _can_play(table, monster):
            known.waiting[monster.id] = monster.move * (2 if figures.spend(monster, "swift") else 1)
    for hero in thralls:
        spells.enthral(known, table, hero)
    return bool(known.waiting)


def _can_play(table: Table, figure: Figure) -> bool:
    """A turn that is missed does not start, and so brings no roll to break free."""
    if not figure.conditions:
        return True
    if figures.spend(figure, "delayed"):
        rule = "HQ-CHAOS-12" if isinstance(figure, Hero) else "HQ-AIR-3"
        table.tell(rule, ev.TurnMissed(figure.who, "delayed"))
        return False
    for condition in BREAKABLE:
        if condition in figure.conditions:
            spells.try_to_break(table, figure, condition, "HQ-CAST-5")
    cause = next((condition for condition in DISABLING if condition in figure.conditions), None)
    if cause:
        table.tell("HQ-CAST-5", ev.TurnMissed(figure.who, cause))
    return cause is None
