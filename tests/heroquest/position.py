"""HeroQuest positions for tests, played with scripted dice and answers.

    game = position("Bo.")
    game.attack("orc", "KKW WB")
    assert game.is_dead("orc")

A drawing of one line lies along the top corridor from (0, 0), and one of several lines in the
middle room from (10, 7), unless `at` says otherwise. The heroes' squares are the start and exit.

    B D E W          Barbarian, Dwarf, Elf, Wizard          P      a prisoner, "Pip"
    g o f s z m c y  the monsters, as in MONSTER_KINDS      # %    a block, solid rock
    p b ^            a pit, a falling block, a spear        O      an open pit
    C T              a chest that faces west, a throne

Dice are a word for each roll: K, W and B for skulls and white and black shields, digits for red
dice, or a treasure card's id. A roll or a question that is not scripted fails the test, and so
does a script that is not used up. In actions and answers a square may be given as (x, y), and a
monster by its name or kind: "orc", then "orc 2", in the order that they appeared.
"""

import msgspec
from msgspec.structs import asdict, replace

from tests.scripted import ScriptedTable
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.game import PERSON, Setup
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import invariants
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import BLACK_SHIELD, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.game import HeroQuest
from undercroft.games.heroquest.rules import figures, looking
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.state import MASTER
from undercroft.games.heroquest.version1 import quest as version1
from undercroft.space.grid import squares_in

GAME = HeroQuest()
BASE = Catalogue.of()
GRID, PLAN = BASE.board.grid, BASE.board.rows
HERO_KINDS = {"B": "barbarian", "D": "dwarf", "E": "elf", "W": "wizard"}
MONSTER_KINDS = {
    "g": "goblin",
    "o": "orc",
    "f": "fimir",
    "s": "skeleton",
    "z": "zombie",
    "m": "mummy",
    "c": "chaos-warrior",
    "y": "gargoyle",
}
TRAP_KINDS = {"p": "pit", "O": "pit", "b": "falling-block", "^": "spear"}
_THINGS = {
    **{symbol: ("monsters", {"kind": kind}) for symbol, kind in MONSTER_KINDS.items()},
    **{symbol: ("traps", {"kind": kind}) for symbol, kind in TRAP_KINDS.items()},
    "P": ("captives", {"name": "Pip"}),
    "C": ("pieces", {"kind": "chest", "facing": "west"}),
    "T": ("pieces", {"kind": "throne"}),
}
_FACES = {"K": SKULL, "W": WHITE_SHIELD, "B": BLACK_SHIELD}


def square(xy):
    return GRID.square(*xy) if isinstance(xy, tuple) else xy


def squares(mask):
    return {GRID.xy(each) for each in squares_in(mask)}


def door(a, b, **more):
    return {"a": a, "b": b, **more}


def caster(*spells, **stats):
    """For a drawing's own symbol: position("X.B", X=caster("fear"))."""
    return {"kind": "chaos-warrior", "name": "Vex", "spells": spells, **stats}


class Script(ScriptedTable):
    def __init__(self, dice="", answers=(), deck=BASE.deck):
        self._deck = deck
        super().__init__(dice.split(), [str(square(answer)) for answer in answers])

    def roll(self, roller, die, count, purpose):
        asked = f"{roller.id} rolls {count} {die.name} to {purpose}"
        assert self._dice, f"unscripted: {asked}"
        word = self._dice.pop(0)
        if die.name == "treasure":
            faces = [face for face in die.faces if self._deck[face].id == word][:1]
        elif die.name == "combat":
            faces = [_FACES.get(letter) for letter in word]
        else:
            faces = [int(letter) if letter.isdigit() else None for letter in word]
        assert len(faces) == count and set(faces) <= set(die.faces), f"{asked}, not {word}"
        self.rolls.append((roller.id, purpose))
        return faces


class Position:
    """A game in progress. `last` is the table of the latest action."""

    def __init__(self, quest, setup, dice=""):
        self.quest, self.last = quest, Script(dice)
        self.state = GAME.start(quest, setup, self.last)
        self.known, self.hidden = self.state.known, self.state.hidden
        self._seen = {}
        self.check()

    def check(self):
        self.last.finish()
        assert not (broken := invariants.broken(self.state)), broken
        for figure in (*self.known.heroes, *self.known.monsters, *self.known.prisoners):
            self._seen[figure.id] = figure

    def __getitem__(self, name):
        """A figure, even one that has gone."""
        word, _, number = name.partition(" ")
        alike = [f for f in self._seen.values() if word in (f.id, f.kind, f.name)]
        return alike[int(number or 1) - 1]

    def where(self, name):
        return GRID.xy(self[name].at)

    def is_dead(self, name):
        figure = self[name]
        return getattr(figure, "status", "dead") == "dead" and not self.known.figure(figure.id)

    def items(self, name):
        return [item.id for item in self[name].items]

    def equip(self, name, *items):
        figures.receive(self[name], 0, map(ItemRef, items))
        return self

    def statuses(self, name):
        return list(self[name].loadout.statuses)

    def put_under(self, name, *statuses):
        self[name].lastings += tuple(Lasting(status=each) for each in statuses)
        return self

    def hurt(self, name, left):
        self[name].body = left
        return self

    def told(self, kind):
        """The latest action's events of this kind."""
        return [event for event in self.last.events if isinstance(event, kind)]

    def offered(self):
        """The squares that the latest question offered."""
        return {GRID.xy(int(answer)) for answer in self.last.questions[-1][1].answers}

    def view(self, seat=None):
        return GAME.view(self.state, self._seat(seat))

    def actions(self, seat=None):
        return list(GAME.actions(self.view(seat), self._seat(seat)))

    def refusal(self, action, seat=None):
        """The id of the rule that forbids it, or None."""
        action = self._resolved(action)
        refusal = GAME.refusal(self.view(seat), self._seat(seat), action)
        assert not (refusal and action in self.actions(seat)), f"{action} is offered: {refusal}"
        return refusal.rule if refusal else None

    def do(self, action, dice="", answers=(), seat=None):
        """For the seat that play waits for, unless another is named."""
        action, seat = self._resolved(action), self._seat(seat)
        refusal = GAME.refusal(self.view(seat), seat, action)
        assert not refusal, f"{action} is refused: {refusal}"
        is_listed = not isinstance(action, do.Concede) and not any(
            getattr(action, field, None) for field in ("path", "gold")
        )
        is_listed &= not (isinstance(action, do.Buy) and action.to)  # short for a Buy and a Give
        assert not is_listed or action in self.actions(seat), f"{action} is not offered"
        self.last = Script(dice, answers, self.known.catalogue.deck)
        GAME.apply(self.state, seat, action, self.last)
        self.check()
        return self

    def roll(self, dice):
        return self.do(do.RollMove(), dice)

    def move(self, to, dice="", answers=(), by=""):
        return self.do(do.Move(to, by), dice, answers)

    def attack(self, target, dice, answers=(), by="", weapon=None, thrown=False):
        """A hero uses his strongest weapon, unless another is named."""
        if weapon is None:
            weapon = "" if by else figures.weapons(self.known.hero_playing)[0].id
        return self.do(do.Attack(target, by, weapon, thrown), dice, answers)

    def cast(self, spell, target="", dice="", answers=(), by="", **aim):
        return self.do(do.Cast(spell, target, by, **aim), dice, answers)

    def end(self, dice=""):
        """The dice are those rolled as the next turn starts."""
        return self.do(do.EndTurn(), dice)

    def turn(self, name):
        """End turns until that hero's next, or the Dark Master's."""
        wanted = name if name == MASTER else self[name].id
        for _ in range(2 * len(self.known.heroes) + 2):
            if self.end().known.playing == wanted:
                return self
        raise AssertionError(f"{name} never gets a turn")

    def _seat(self, seat):
        return seat or (GAME.to_act(self.state) or [MASTER])[0]

    def _resolved(self, action):
        changes = {}
        for field, value in asdict(action).items():
            if field in ("target", "figure", "prisoner") and value:
                changes[field] = self[value].id
            elif field in ("path", "door") and value:
                changes[field] = tuple(map(square, value))
            elif field in ("to", "a", "b", "at"):
                changes[field] = square(value)
        return replace(action, **changes)


def quest(**fields):
    """From the tables of a quest file, with only those that matter."""
    usual = {"version": 1, "game": "heroquest", "name": "Test", "goals": [{"kind": "escape"}]}
    table = msgspec.json.decode(msgspec.json.encode(usual | fields))
    return msgspec.convert(version1.scenario(table) if table["version"] == 1 else table, Quest)


def begin(quest, heroes="BDEW", dice="", options=(), party="", bots="", **answers):
    """The game just as it starts. `bots` are the heroes left to the bot."""
    seats = {HERO_KINDS.get(each, each): "random" if each in bots else PERSON for each in heroes}
    return Position(quest, Setup(seats | {MASTER: "random"}, tuple(options), answers, party), dice)


def position(drawing, at=None, *, turn="", found=False, options=(), **fields):
    """At the first hero's turn, or at `turn`'s. `found` makes the drawing's traps known.

    A one-letter keyword is a monster's symbol. The others are added to the quest's tables.
    """
    rows = drawing.split()
    left, top = at or ((10, 7) if rows[1:] else (0, 0))
    cells = {(left + x, top + y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    things = _THINGS | {key: ("monsters", fields.pop(key)) for key in [*fields] if len(key) == 1}
    assert set(cells.values()) <= {*things, *HERO_KINDS, *".#%"}, "an unknown symbol"
    for xy, mark in cells.items():
        if mark in things:
            table, thing = things[mark]
            fields[table] = [*fields.get(table, ()), {**thing, "at": xy}]
    fields["blocks"] = [*fields.get("blocks", ()), *(xy for xy in cells if cells[xy] == "#")]
    heroes = {mark: xy for xy, mark in cells.items() if mark in HERO_KINDS}
    board = "\n".join(
        "".join("#" if cells.get((x, y)) == "%" else symbol for x, symbol in enumerate(row))
        for y, row in enumerate(PLAN)
    )
    usual = {"map": board, "starts": [{"squares": list(heroes.values())}]}
    game = begin(quest(**usual | fields), heroes, options=options)
    for mark, xy in heroes.items():
        game[HERO_KINDS[mark]].at = square(xy)
    for hero in game.known.heroes:
        looking.look(game.state, game.last, hero)
    for trap in [*game.hidden.traps]:
        trap.sprung = cells.get(GRID.xy(trap.at)) == "O"
        if found or trap.sprung:
            game.hidden.traps.remove(trap)
            game.known.traps.append(trap)
    game.check()
    turn = turn or game.known.heroes[0].id
    return game if game.known.playing == turn else game.turn(turn)
