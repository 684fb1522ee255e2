"""A game just large enough to meet every part of a match: two runners race a wolf."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from undercroft.core.engine.dice import D6
from undercroft.core.engine.events import Event
from undercroft.core.engine.game import PERSON, Decision, Outcome, RandomBot, Refusal, Setup
from undercroft.core.engine.table import Question
from undercroft.core.match.corrections import Corrected
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Chair, Ruleset, Scenarios, Standing, Types

SIDES = {"ann": "runners", "bob": "runners", "wolf": "wolves"}
ANNS_DICE = {"ann": ["dice"]}


class Track(Struct, frozen=True):
    length: int = 100
    sign: int = -1  # all see what is on this square when somebody steps there
    snare: int = -1  # only the wolf learns that somebody stepped here
    mud: int = -1  # whoever stands here can only rest


class Race(Struct):
    track: Track
    at: dict[str, int]
    flasks: dict[str, int]
    turns: int = 0

    @property
    def turn(self):
        return list(self.at)[self.turns % len(self.at)]


class Deed(Struct, frozen=True, tag=True):
    pass


class Step(Deed):
    """One square on."""


class Rest(Deed):
    pass


class Dash(Deed):
    """Roll two dice, then choose whether to add a third."""


class Shove(Deed):
    """One square on, if the other gives way."""

    other: str


class Drink(Deed):
    """Once in a race, in anybody's turn."""


class Go(Deed):
    """The one order: step until there."""

    to: int


class Moved(Event):
    seat: str
    to: int


class Rolled(Event):
    faces: tuple[int, ...]


class Drank(Event):
    seat: str


class Seen(Event):
    news = True
    reveals = True


class Runner(NamedTuple):
    id: str
    seat: str


class Rules:
    push = Question("push", "TOY-DASH", ("yes", "no"))

    def start(self, track, setup, table):
        table.tell("TOY-START", Rolled(tuple(table.roll(Runner("ann", "ann"), D6, 1, "dash"))))
        return Race(track, dict.fromkeys(setup.seats, 0), dict.fromkeys(setup.seats, 1))

    def to_act(self, race):
        return [] if self.outcome(race) else [race.turn]

    def outcome(self, race):
        home = [seat for seat, square in race.at.items() if square >= race.track.length]
        return Outcome(SIDES[home[0]], "home") if home else None

    def round(self, race):
        return 1 + race.turns // len(race.at)

    def view(self, race, seat):
        return race

    def actions(self, race, seat):
        deeds = [Step(), Rest(), Dash(), Drink(), *(Shove(o) for o in race.at if o != seat)]
        return [deed for deed in deeds if not self.refusal(race, seat, deed)]

    def refusal(self, race, seat, action):
        if isinstance(action, Drink):
            return None if race.flasks[seat] else Refusal("TOY-DRINK", "The flask is empty.")
        if seat not in self.to_act(race):
            return Refusal("TOY-TURN", "It is not your turn.")
        if race.at[seat] == race.track.mud and action != Rest():
            return Refusal("TOY-MUD", "You are stuck.")
        return None

    def apply(self, race, seat, action, table):
        match action:
            case Drink():
                race.flasks[seat] -= 1
                table.tell("TOY-DRINK", Drank(seat))
                return
            case Step():
                self.move(race, seat, 1, table)
            case Dash():
                self.dash(race, seat, table)
            case Shove(other):
                question = Question("way", "TOY-SHOVE", ("yes", "no"), favour_to=seat)
                if table.ask(other, question) == "yes":
                    self.move(race, seat, 1, table)
        race.turns += 1

    def dash(self, race, seat, table):
        self.run(race, seat, 2, table)
        if table.ask(seat, self.push) == "yes":
            self.run(race, seat, 1, table)

    def run(self, race, seat, dice, table):
        faces = table.roll(Runner(seat, seat), D6, dice, "dash")
        table.tell("TOY-DASH", Rolled(tuple(faces)))
        self.move(race, seat, sum(faces), table)

    def move(self, race, seat, squares, table):
        race.at[seat] += squares
        table.tell("TOY-MOVE", Moved(seat, race.at[seat]))
        if race.at[seat] == race.track.sign:
            table.tell("TOY-SIGN", Seen())
        if race.at[seat] == race.track.snare:
            table.tell("TOY-SNARE", Seen(), only=("wolf",))


class Screen:
    def follow(self, race, seat, order):
        return (Step(), order) if race.at[seat] < order.to else None

    def chore(self, race, seat):
        return Rest() if race.at[seat] == race.track.mud else None


class Steward:
    """Corrects where a runner stands. A runner put on the sign's square dashes on."""

    def refusal(self, race, correction):
        return None if correction.figure in race.at else Refusal("", "There is no such runner.")

    def apply(self, race, correction, table):
        race.at[correction.figure] = int(correction.at[0])
        table.tell("", Corrected(correction, correction.figure))
        if correction.at[0] == race.track.sign:
            Rules().dash(race, correction.figure, table)


class Stubborn:
    """Always the same action and the same answer, legal or not."""

    def __init__(self, action, answer="no"):
        self.action, self.reply = action, answer

    def choose(self, race, seat, actions, luck):
        return Decision(self.action, "As ever.")

    def answer(self, race, seat, question, luck):
        return self.reply


def toy(rules=None, round_limit=200, **more_levels):
    levels = {"random": RandomBot(), "standard": Stubborn(Dash()), "idle": Stubborn(Rest())}
    return Ruleset(
        id="toy",
        name="Toy",
        game=rules or Rules(),
        screen=Screen(),
        types=Types(
            scenario=Track,
            state=Race,
            action=Step | Rest | Dash | Shove | Drink,
            order=Go,
            event=Moved | Rolled | Drank | Seen,
        ),
        scenarios=Scenarios(
            built_in=dict, read=None, write=None, check=None, cover=None, form=no_form
        ),
        chairs=[
            Chair(seat, seat, side, "", optional=seat == "bob") for seat, side in SIDES.items()
        ],
        bots=dict.fromkeys(SIDES.values(), levels | more_levels),
        options=(),
        presets={},
        standing=[Standing("push", "", "Always", "Never"), Standing("way", "", "Always", "")],
        round_limit=round_limit,
        invariants=lambda race: [],
        statistics=None,
        art=Path(),
        reference=Path(),
        corrector=Steward(),
    )


def no_form(track):
    return ()


def everybody(player):
    return Setup(dict.fromkeys(SIDES, player))


def start(journal=None, *, ruleset=None, seed=1, ann=PERSON, bob=PERSON, wolf="idle", **track):
    setup = Setup({"ann": ann, "bob": bob, "wolf": wolf})
    return Match.start(ruleset or toy(), Track(**track), setup, seed, journal or MemoryJournal())


def settle(match):
    """Play on until a person is needed."""
    for _ in range(1000):
        if match.advance() is None:
            return
    raise AssertionError("play never came to rest")


def events(entries):
    return [getattr(each, "entry", each).event for each in entries]


def picture(match):
    """All that can be read from a match."""
    names = "state wanted to_act outcome players habits under_orders queued logged"
    return {name: getattr(match, name) for name in names.split()} | {
        "log": match.log(),
        "undo": match.history.mark("undo"),
    }
