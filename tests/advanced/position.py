"""Advanced HeroQuest positions for tests, played with scripted dice and answers.

    game = position("Hw... ..... ..D..")
    game.attack("H", "warrior", "9 12,7,3,6,9")
    assert game.is_dead("warrior")

A drawing's rows are set apart by spaces, and its top left square is (0, 0). It is one section: a
room, or a passage if it has fewer than three rows. A column of walls, which takes up no squares,
parts it into sections side by side; a door in the last column leads to the unexplored.

    H D E W    the ready Human, Dwarf, Elf and Wizard     M S    H's man-at-arms, sergeant
    w s c L    Wickmoth Raider, Lookout, Guard, Marshal  v a    Candle-Eater, Snuffer
    g z u      Goblin Archer, Zombie, Wickmoth Husk       C O    a chest, an open pit
    < >        the top left square of stairs out, down    | + /  a wall, a shut door, an open one
    :          in every row: no wall between two passage sections

With monsters it is the Hero phase of a combat turn, and otherwise of an exploration turn. Heroes
have no Fate unless `fate` gives them some. The party marches in the order H, D, E, W, M, S.

Dice are numbers in the order rolled, parted by spaces or commas; "1x5" is five 1s. A roll or a
question that is not scripted fails the test, and so does a script that is not used up. But the
referee's random choices (unless `choices` has their dice), layout and the new Leader take the
first answer. A square may be given as (x, y), and a model by its symbol, id, kind or role:
"warrior", then "warrior 2", in the order that they appeared. A door or a feature may be given by
its square, and a feature by its kind.
"""

from itertools import pairwise

import msgspec
from msgspec.structs import asdict, replace

from tests.scripted import ScriptedTable, numbers
from undercroft.core.engine.game import PERSON, Setup
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import invariants
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import STEP, Dungeon, Feature, Level, origin
from undercroft.games.advanced.game import AdvancedHeroQuest
from undercroft.games.advanced.questions import LAYOUT, LEADER
from undercroft.games.advanced.rules import (
    counters,
    encounters,
    followers,
    gear,
    models,
    statuses,
    zones,
)
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.state import MASTER, Fight, Lasting
from undercroft.space import window
from undercroft.space.window import Box

GAME = AdvancedHeroQuest()
SEATS = {"H": "hero-1", "D": "hero-2", "E": "hero-3", "W": "hero-4"}
FOLLOWERS = {"M": "man-at-arms", "S": "sergeant"}
MONSTERS = {
    "w": "warrior",
    "s": "sentry",
    "c": "champion",
    "L": "warlord",
    "v": "warpweaver",
    "a": "assassin",
    "g": "goblin-archer",
    "z": "zombie",
    "u": "undead-skaven",
}
FEATURES = {"C": "chest", "O": "pit", "<": "stairs-out", ">": "stairs-down"}
QUIET = "5"  # the game master's die that brings nothing, in either mode and either sort of turn
_WALLS = "|+/:"


def square(at):
    return origin(0) + window.spot(*at) if isinstance(at, tuple) else at


def xy(at):
    (x, y), (left, top) = window.xy(at), window.xy(origin(window.xy(at)[1] // window.STRIDE))
    return x - left, y - top


class Script(ScriptedTable):
    def __init__(self, dice="", answers=(), choices=""):
        super().__init__(numbers(dice), [str(square(answer)) for answer in answers])
        self._choices = numbers(choices)

    def roll(self, roller, die, count, purpose):
        if purpose == "choice":
            return [self._choices.pop(0) if self._choices else 1]
        return super().roll(roller, die, count, purpose)

    def _put(self, seat, question):
        is_scripted = self._answers and self._answers[0] in question.answers
        if question.kind in (LAYOUT, LEADER) and not is_scripted:
            self._answers.insert(0, question.answers[0])
        return super()._put(seat, question)

    def finish(self):
        super().finish()
        assert not self._choices, f"never chosen: {self._choices}"


class Position:
    """A game in progress. `last` is the table of the latest action."""

    def __init__(self, scenario, setup, dice=""):
        self.scenario, self.last = scenario, Script(dice)
        self.state = GAME.start(scenario, setup, self.last)
        self.known, self.hidden = self.state.known, self.state.hidden
        self._seen = {}
        self.check()

    def check(self):
        self.last.finish()
        assert not (broken := invariants.broken(self.state)), broken
        known = self.known
        waiting = [monster for band in (*known.met, *known.lairs) for monster in band.monsters]
        self._seen |= {model.id: model for model in (*known.party, *known.monsters, *waiting)}
        return self

    def __getitem__(self, name):
        """A model, even one that has gone."""
        word, _, number = name.partition(" ")
        word = (SEATS | FOLLOWERS | MONSTERS).get(word, word)
        named = [m for m in self._seen.values() if word in (m.id, m.kind, m.role)]
        model = named[int(number or 1) - 1]
        model.changed()  # for a test that sets its fields
        return model

    def where(self, name):
        return xy(self[name].at)

    def value(self, name, stat):
        return models.value(self[name], stat)

    def is_dead(self, name):
        return self[name].life != "alive" or not self.known.model(self[name].id)

    def features(self, kind):
        return [
            each for each in self.known.dungeon.features.values() if kind in (each.kind, each.entry)
        ]

    def feature(self, which):
        """The latest of that kind, or the one on that square."""
        if isinstance(which, str):
            return self.features(which)[-1]
        return next(f for f in self.known.dungeon.features.values() if square(which) in f.area)

    def door(self, at):
        """The one with that square on either side."""
        exits = self.known.dungeon.exits.values()
        return next(way for way in exits if way.is_door and square(at) in way.sides[0])

    def told(self, kind):
        """The latest action's events of this kind."""
        return [event for event in self.last.events if isinstance(event, kind)]

    def tested(self):
        """Who rolled against which characteristic. A ready Hero has several of the same value."""
        symbols = {seat: symbol for symbol, seat in SEATS.items()}
        rolls = [roll for roll in self.told(ev.Tested) if roll.under and roll.reasons]
        return [
            (
                symbols.get(roll.who.id, roll.who.id),
                str(names.cause(self.known.catalogue, roll.reasons[0])),
            )
            for roll in rolls
        ]

    def offered(self):
        """The squares that the latest question offered."""
        return {xy(int(answer)) for answer in self.last.questions[-1][1].answers}

    # Setting the scene

    def equip(self, name, *items):
        """Name an item twice for two of it."""
        for item in items:
            gear.receive(self.known, self[name], item)
        return self

    def hurt(self, name, left):
        self[name].wounds = left
        return self

    def afflict(self, name, *kinds):
        self[name].lastings += [statuses.made(self[name], Lasting(status=kind)) for kind in kinds]
        models.rearm(self[name])
        return self

    def put(self, name, at):
        self[name].at = square(at)
        return self

    def deal(self, *kinds):
        """Counters, to the game master."""
        for kind in kinds:
            self.hidden.pool.remove(kind)
            self.hidden.hand.append(kind)
            self.known.counters += 1
        return self

    def add(self, kind, at, **fields):
        """A feature, or a hazard by its id."""
        if hazard := self.known.catalogue.hazards.get(kind):
            kind, fields["entry"] = hazard.works, kind
        fields |= {"entry": kind} if kind == "fireball" else {}
        fields["passable"] = fields.get("trap") == "blocks"
        if kind.startswith("stairs"):
            fields["squares"] = fitting.flight(square(at))
        self.known.dungeon.add(Feature(kind=kind, at=square(at), **fields))
        return self

    def lay(self, kind, at, width, height, facing="east", sort=""):
        """A section. It needs an `exit` that leads to it."""
        self.known.dungeon.add_tile(kind, Box(*window.xy(square(at)), width, height), facing, sort)
        return self

    def exit(self, at, facing, mark="+"):
        """To what is laid behind, or else to the unexplored. An opening (":") is given by its
        left square as one goes out."""
        dungeon, at = self.known.dungeon, square(at)
        way = dungeon.add_exit(dungeon.section(at), at, facing, is_door=mark != ":")
        way.is_open = way.was_opened = mark != "+"
        if beyond := dungeon.tile_at(at + STEP[facing]):
            dungeon.connect(way, beyond)
        return self

    # Playing

    def view(self, seat=None):
        return GAME.view(self.state, self._seat(seat))

    def actions(self, seat=None):
        return GAME.actions(self.view(seat), self._seat(seat))

    def refusal(self, action, seat=None):
        """The id of the rule that forbids it, or None."""
        action = self.resolved(action)
        seat = self._seat(seat, action)
        refusal = GAME.refusal(self.view(seat), seat, action)
        assert not (refusal and action in self.actions(seat)), f"{action} is offered: {refusal}"
        return refusal.rule if refusal else None

    def do(self, action, dice="", answers=(), seat=None, choices=""):
        """For the seat that plays its model, or that play waits for, unless another is named."""
        action = self.resolved(action)
        seat = self._seat(seat, action)
        refusal = GAME.refusal(self.view(seat), seat, action)
        assert not refusal, f"{action} is refused: {refusal}"
        answers = [self[each].id if each in SEATS else each for each in answers]
        self.last = Script(dice, answers, choices)
        GAME.apply(self.state, seat, action, self.last)
        return self.check()

    def move(self, name, to, dice="", answers=()):
        return self.do(do.Move(name, to), dice, answers)

    def attack(self, name, target, dice, answers=(), weapon=""):
        return self.do(do.Attack(name, target, weapon), dice, answers)

    def cast(self, name, spell, target="", dice="", answers=(), **aim):
        return self.do(do.Cast(name, spell, target, **aim), dice, answers)

    def end(self, dice="", answers=(), choices=""):
        """End this phase for every seat. The dice are those rolled as the next one starts."""
        known = self.known
        if known.phase in ("heroes", "town"):
            waiting = [m.seat for m in known.able if not m.go.done and not m.is_thrall]
            for seat in [*dict.fromkeys(waiting or known.shopping)][:-1]:
                self.do(do.EndPhase(), seat=seat)
        return self.do(do.EndPhase(), dice, answers, choices=choices)

    def proceed(self, dice="", answers=(), choices=""):
        """Solo: the referee plays the next monster."""
        return self.do(do.Proceed(), dice, answers, choices=choices)

    def next_turn(self, dice="", answers=()):
        """From the Hero phase to the next, with no monster stirring; in solo play, only while
        exploring. The dice are those rolled as the turn ends."""
        if not self.known.has_master:
            return self.end(f"{QUIET} {dice}", answers)
        return self.end("" if self.known.fight else QUIET).end(dice, answers)

    def resolved(self, action):
        """With ids and squares' numbers."""
        changes = {}
        for field, value in asdict(action).items():
            is_model = field in ("model", "target", "monster", "to")
            if is_model and value and isinstance(value, str):
                changes[field] = self[value].id
            elif field == "helpers":
                changes[field] = tuple(self[name].id for name in value)
            elif field == "path":
                changes[field] = tuple(map(square, value))
            elif field in ("to", "over", "square"):
                changes[field] = square(value)
            elif field in ("door", "feature") and not isinstance(value, int):
                changes[field] = getattr(self, field)(value).id
            elif field == "armed":
                changes[field] = self.resolved(value)
        return replace(action, **changes)

    def _seat(self, seat, action=None):
        model = isinstance(action, do.Deed) and self.known.model(action.model)
        if seat or not model or self.known.phase not in ("heroes", "town"):
            return SEATS.get(seat, seat) or (GAME.to_act(self.state) or [MASTER])[0]
        return model.seat


def scenario(**fields):
    """From the keys of a scenario file, with only those that matter."""
    return msgspec.convert({"version": 2, "game": "advanced", "name": "Test"} | fields, Scenario)


def begin(heroes="HDEW", dice="", *, master=False, options=(), party="", answers=None, **fields):
    """The game just as it starts. Other keywords are the scenario's."""
    seats = {SEATS[each]: PERSON for each in heroes} | {MASTER: PERSON if master else "random"}
    return Position(scenario(**fields), Setup(seats, tuple(options), answers or {}, party), dice)


def position(drawing, *, fate=0, doors=(), quest_room=True, **more):
    """`doors` are further ones, each ((x, y), facing). Other keywords are those of `begin`.

    The level counts as having had its first quest room, unless `quest_room` is False.
    """
    rows = drawing.split()
    floor = [[mark for mark in row if mark not in _WALLS] for row in rows]
    cells = {(x, y): mark for y, row in enumerate(floor) for x, mark in enumerate(row)}
    assert set(cells.values()) <= {*SEATS, *FOLLOWERS, *MONSTERS, *FEATURES, "."}, "unknown symbol"
    game = begin([mark for mark in SEATS if mark in cells.values()], **more)
    known = game.known
    level = Level(1, Box.spanning(origin(0), origin(0)), has_quest_room=quest_room)
    known.dungeon, known.trodden = Dungeon(levels=[level]), {}
    _lay_sections(game, rows)
    for door in doors:
        game.exit(*door)
    for hero in known.heroes:
        hero.fate = fate
    for at, mark in cells.items():
        if mark in SEATS:
            game.put(mark, at)
        elif mark in FEATURES:
            game.add(FEATURES[mark], at)
        elif mark in FOLLOWERS:
            followers.enlist(known, game.last, FOLLOWERS[mark], known.party[0].seat, "AHQ-HEN-3")
            known.party[-1].at = square(at)
        elif mark in MONSTERS:
            monster = encounters.muster(game.state, MONSTERS[mark])
            monster.at = monster.met_at = square(at)
            monster.home = known.dungeon.section(monster.at).id
            monster.character, monster.confronted = mark in "va", True
            known.monsters.append(monster)
    counters.tread(known, tuple(model.at for model in known.party))
    if known.monsters:
        known.fight = Fight()
        zones.refocus(known)
    return game.check()


def _lay_sections(game, rows):
    columns = [n for n, mark in enumerate(rows[0]) if mark in _WALLS]
    walls = {column - count: column for count, column in enumerate(columns)}  # by the x after each
    edges = sorted({0, *walls, len(rows[0]) - len(columns)})
    kind, sort = ("room", "normal") if len(rows) > 2 else ("passage", "")
    for left, right in pairwise(edges):
        game.lay(kind, (left, 0), right - left, len(rows), sort=sort)
    for x, column in walls.items():
        for y, row in enumerate(rows):
            if row[column] in "+/" or (row[column] == ":" and y == 0):
                game.exit((x - 1, y), "east", row[column])
