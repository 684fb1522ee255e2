"""Rolling and walking (HQ-MOVE-1 to HQ-MOVE-5, HQ-MON-1 to HQ-MON-3)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Move
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.questions import NO, PASS, YES
from undercroft.games.heroquest.rules import gaits, looking, phases, statuses, traps, wounds
from undercroft.games.heroquest.rules.floor import footing, treading
from undercroft.games.heroquest.rules.gaits import monster_walker
from undercroft.games.heroquest.rules.quest import due_triggers, hero_memory, triggers
from undercroft.games.heroquest.rules.routes import FAR, Path, Walker, hero_walker
from undercroft.games.heroquest.rules.sight import is_in_rock
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Monster, State
from undercroft.space.grid import Square, mask_of


def roll_refusal(known: Known) -> Refusal | None:
    turn = known.turn
    if not turn.rolled:
        return None
    if (hero := known.hero_playing) and hero.has("rooted"):
        return _rooted(hero)
    if turn.acted and "strict_forfeit" in known.options:
        return Refusal("HQ-OPT-9", say("Acting has cancelled this turn's movement."))
    return Refusal("HQ-MOVE-1", say("Movement is rolled once a turn."))


def _rooted(figure: Figure) -> Refusal:
    return Refusal("HQ-PACK-4", say("{Who} cannot move.", who=the(figure.who)))


def roll(known: Known, table: Table, hero: Hero) -> None:
    turn = known.turn
    turn.rolled, turn.again = True, None
    turn.passes_monsters = statuses.spend(hero, "passes-monsters")
    turn.passes_walls = statuses.spend(hero, "passes-walls")
    dice = statuses.roll_to_move(known, table, hero)
    turn.points = sum(dice)
    table.tell("HQ-MOVE-1", ev.MovementRolled(hero.who, tuple(dice)))


def walker(known: Known, figure: Figure) -> Walker:
    """For a figure that is playing, or that the Dark Master may yet play."""
    if known.playing != MASTER and isinstance(figure, Hero):
        return hero_walker(known, figure, phases.turn_of(known, figure))
    return monster_walker(known, figure, points_left(known, figure))


def points_left(known: Known, minion: Figure) -> int:
    is_under_way = known.turn.figure == minion.id
    return known.turn.points if is_under_way else known.waiting.get(minion.id, 0)


def move_refusal(known: Known, figure: Figure, action: Move) -> Refusal | None:
    turn, way = phases.turn_of(known, figure), walker(known, figure)
    if not turn.rolled:
        return Refusal("HQ-MOVE-1", say("Roll for movement first."))
    if known.playing == MASTER and turn.moved:
        return Refusal("HQ-MON-1", say("A monster's move is never split."))
    if not way.points and figure.has("rooted"):
        return _rooted(figure)
    if not way.points and turn.acted:
        return Refusal("HQ-TURN-4", say("The action has ended this turn's movement."))
    if not known.board.is_square(action.to):
        return Refusal("HQ-MAP-2", say("That is off the board."))
    if (
        "bound" in figure.loadout.traits
        and isinstance(figure, Monster)
        and not gaits.lair(known, figure) >> action.to & 1
    ):
        return Refusal("HQ-X-17", say("It never leaves its room."))
    if action.path and action.path[-1] != action.to:
        return Refusal("HQ-MOVE-1", say("The path does not end on that square."))
    if action.path:
        return way.refusal(action.path)
    return None if way.reach() >> action.to & 1 else out_of_reach(way, action.to)


def out_of_reach(way: Walker, to: Square) -> Refusal:
    """Why a square is not in the walker's reach."""
    if to == way.at:
        return Refusal("HQ-MOVE-1", say("A move is at least one square."))
    if way.taken >> to & 1:
        return Refusal("HQ-MOVE-3", say("A move cannot end on another figure's square."))
    if not way.through >> to & 1:
        return Refusal("HQ-MAP-3", say("That square is blocked, or has not been seen."))
    path = replace(way, points=FAR).route(1 << to)
    return (path and way.refusal(path)) or Refusal("HQ-MOVE-2", say("No open way leads there."))


def monster_move(state: State, table: Table, figure: Figure, action: Move) -> None:
    known = state.known
    if known.patches:
        path = action.path or walker(known, figure).route(1 << action.to)
        known.turn.moved, known.turn.blows_left = True, 0
        treading.cross(state, table, figure, path)
        known.turn.points = 0
        return
    is_large = isinstance(figure, Monster) and figure.large
    needs_path = table.is_heard or is_large
    path = action.path or (walker(known, figure).route(1 << action.to) if needs_path else ())
    if is_large:
        figure.tail = (figure.at, *path)[-2]
    came_from, figure.at = figure.at, action.to
    known.turn.moved, known.turn.points, known.turn.blows_left = True, 0, 0
    if path:
        table.tell("HQ-MON-1", ev.Moved(figure.who, (came_from, *path)))


def move(state: State, table: Table, hero: Hero, action: Move) -> None:
    known = state.known
    way = walker(known, hero)
    path = action.path or way.route(1 << action.to)
    if _is_let_through(known, table, hero, path[:-1]):
        _Walk(state, table, hero, way).follow(path)
    if not known.turn.points:
        stay_in_rock(known, table, hero)


def stay_in_rock(known: Known, table: Table, hero: Hero) -> None:
    """HQ-EARTH-2, HQ-FAQ-6."""
    if hero.status == "in" and is_in_rock(known, hero):
        wounds.die(known, table, hero, "rock", "HQ-EARTH-2")


def _is_let_through(known: Known, table: Table, hero: Hero, passed: Path) -> bool:
    """Asked before he sets off, so that a refusal leaves him free to go another way."""
    if not passed or "free_passing" in known.options:
        return True
    for other in known.heroes:
        if other.at in passed and other.status == "in" and other is not hero:
            about = (other.id, hero.id)
            question = Question(PASS, "HQ-MOVE-4", (YES, NO), about, favour_to=hero.seat)
            if other.seat != hero.seat and table.ask(other.seat, question) == NO:
                known.turn.barred_by.append(other.id)
                table.tell("HQ-MOVE-4", ev.PassRefused(hero.who, other.who))
                return False
    return True


class _Walk:
    """Square by square: step, look, spring. Any news stops it, on the next free square."""

    def __init__(self, state: State, table: Table, hero: Hero, way: Walker) -> None:
        self._state, self._table, self._hero, self._way = state, table, hero, way
        self._untold = [hero.at]
        self._has_news = False

    def follow(self, path: Path) -> None:
        state, table, hero = self._state, self._table, self._hero
        is_blind = bool(self._way.blind and self._way.blind & mask_of(path))
        for place, square in enumerate(path, 1):
            if not self._finds_room(square):
                break
            came_from, is_last = hero.at, place == len(path)
            trap = traps.trap_at(state, square)
            is_jump = bool(trap and not is_last and self._way.hazards >> square & 1)
            passing = not is_last and self._way.taken >> square & 1
            if trap and is_jump:
                self._tell()
                passing = traps.clears(state, table, hero, trap)
            self._step(square, is_blind)
            if passing:
                continue
            if trap and (trap.sprung or not self._way.taken >> square & 1):
                self._tell()
                traps.spring(state, table, hero, trap, came_from, fumbled=is_jump)
                break
            state.known.trodden |= 1 << square
            if state.known.patches and self._is_waylaid(came_from):
                break
            may_surprise = state.hidden.triggers or state.known.tricky
            if (may_surprise and self._is_surprised()) or self._has_news:
                break
        self._tell()

    def _is_waylaid(self, came_from: Square) -> bool:
        """Let the terrain act. True if it gives cause to stop."""
        known, hero = self._state.known, self._hero
        if not footing.of(known, hero).acting >> hero.at & 1:
            return False
        self._tell()
        before = hero.body, known.occupied, known.patches
        is_gone = treading.tread(self._state, self._table, hero, came_from)
        is_changed = before != (hero.body, known.occupied, known.patches)
        return is_gone or is_changed or known.turn.over or not known.turn.points

    def _is_surprised(self) -> bool:
        """Run the triggers that his step has set off. True if they give cause to stop."""
        known, square = self._state.known, self._hero.at
        if known.surprises:
            hero_memory.revisit(known, square)
        if triggers.run(self._state, self._table, self._tell).was_seen or known.turn.over:
            return True
        if known.surprises:
            hero_memory.forget(known, square)
        return False

    def _finds_room(self, square: Square) -> bool:
        """Passing through rock, he learns what is on a square only as he comes to it."""
        known = self._state.known
        if (known.floor | known.rock) >> square & 1:
            return True
        self._tell()
        looking.uncover(self._state, self._table, 1 << square)
        self._has_news = True
        return not (known.occupied | known.furniture | known.barred) >> square & 1

    def _step(self, square: Square, is_blind: bool) -> None:
        turn = self._state.known.turn
        self._hero.at = square
        cost = self._way.cost((square,)) if self._way.rough else 1
        turn.moved, turn.points = True, turn.points - cost if cost < turn.points else 0
        self._untold.append(square)
        due_triggers.note_step(self._state, self._hero)
        if looking.notices_something(self._state, self._hero):
            self._tell()
            # To one whose path may end in rock, even rock is news.
            self._has_news |= looking.look(self._state, self._table, self._hero) or is_blind

    def _tell(self) -> None:
        if len(self._untold) > 1 and self._table.is_heard:
            self._table.tell("HQ-MOVE-1", ev.Moved(self._hero.who, tuple(self._untold)))
            self._untold = [self._hero.at]
