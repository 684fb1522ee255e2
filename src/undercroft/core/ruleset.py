"""Everything that one game exports. The floors above know a game only through this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from itertools import chain
from typing import Any, Literal

from msgspec import Struct, structs

from undercroft.core.content import branching, pack
from undercroft.core.content.campaign import Campaign, Homecoming, Member
from undercroft.core.content.catalogue import Catalogue
from undercroft.core.content.forces import Forces
from undercroft.core.content.generating import Generate, Recipe
from undercroft.core.content.pack import Source
from undercroft.core.content.readiness import Readiness
from undercroft.core.content.trials import Trials
from undercroft.core.engine.events import Event
from undercroft.core.engine.facts import Statistics
from undercroft.core.engine.game import PERSON, Bot, Game, Setup
from undercroft.core.engine.odds import Odds
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput, Problem, expect_no_error
from undercroft.core.match.corrections import Corrector
from undercroft.core.match.notes import Notes
from undercroft.core.match.real_dice import RealDice
from undercroft.core.screen.chart import Briefing, Chart
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.palette import Palette
from undercroft.core.screen.scene import Point, Screen

_MAX_NAME = 30
_USUAL_PARTY = 6  # at the most
_UNSEATED = say("The {seat} needs a player.")
_QUEST = say("quest")


class Chair(Struct, frozen=True):
    """A seat that the game has."""

    seat: Seat
    name: Text
    side: str
    art: str
    optional: bool = False  # may be left empty, while its side has another
    keeps_secrets: bool = False  # it runs the dungeon, and the other seats may not see its view
    plots: bool = False  # and it may make a move, at any time, that they are not told of
    opposes: bool = False  # the bot takes it, unless the players say otherwise
    stays_home: bool = False  # unless it is chosen
    about: Text = ""  # a line on how it plays


class Option(Struct, frozen=True):
    name: str
    rule: str
    label: Text


class Field(Struct, frozen=True):
    """A question on the set-up form: free text, or one of `choices` (the first by default)."""

    name: str
    label: Text
    help: Text = ""
    choices: Mapping[str, Text] = {}  # value: label
    force_of: Seat = ""  # a seat, if the field is named for it and chooses its force
    new_in: tuple[Seat, ...] = ()  # set if it is only about newcomers to these seats
    sitters: Mapping[str, Chair] = {}  # by choice, if it says who is in the seat of its name

    def is_asked(self, members: Iterable[Member]) -> bool:
        """Of a party that has these already."""
        return not self.new_in or bool(set(self.new_in) - {each.seat for each in members})


def listed_names(answers: Mapping[str, str], field: str, most: int) -> list[str]:
    """From a field that takes them with commas between."""
    names = [name.strip() for name in answers.get(field, "").split(",") if name.strip()]
    if len(names) > most:
        raise BadInput(field, say("Give at most {most} names, one for each hero.", most=most))
    if any(len(name) > _MAX_NAME for name in names):
        raise BadInput(field, say("A name may have at most {most} characters.", most=_MAX_NAME))
    if len({name.casefold() for name in names}) < len(names):
        raise BadInput(field, say("The same name is given twice."))
    return names


class Standing(Struct, frozen=True):
    """A kind of question that a person may answer once and for all."""

    kind: str
    label: Text
    always: Text  # the label for always giving the first answer; "" if that makes no sense
    never: Text  # likewise for the last
    usual: Literal["always", "never"] | None = None  # how a match starts; None asks


class Cover(Struct, frozen=True):
    """What anyone may read of a scenario before playing it."""

    name: str
    story: str = ""
    difficulty: str = ""
    next: str = ""  # the id of the built-in scenario that follows
    generated: Recipe | None = None
    branches: tuple[branching.Branch, ...] = ()
    party: tuple[Seat, ...] = ()  # the heroes that it suggests, if it does

    @property
    def sequels(self) -> list[str]:
        """The names of all that may follow."""
        return [*filter(None, dict.fromkeys([*(each.quest for each in self.branches), self.next]))]

    @classmethod
    def of(cls, scenario: Any) -> "Cover":
        name = scenario.name if scenario.name.strip() else "Untitled"  # a draft may have none
        generated = getattr(scenario, "generated", None)  # only where there is a generator
        branches = branching.branches_of(scenario)
        party, sequel = getattr(scenario, "party", ()), scenario.next
        return cls(name, scenario.story, scenario.difficulty, sequel, generated, branches, party)


class OwnTable(Struct, frozen=True):
    """A scenario's dice table, which takes the place of one in the rules reference."""

    rule: str
    name: Text
    dice: str  # "2D12"
    rows: Mapping[str, Text]  # "9-10": its result in words


@dataclass(frozen=True, kw_only=True)
class Types:
    """For msgspec, to read back what was saved or sent."""

    scenario: Any
    state: Any
    action: Any
    order: Any  # the orders alone, without the actions
    event: Any
    concession: Any = ()  # the action that gives up, which a guest may not take for others


@dataclass(frozen=True, kw_only=True)
class Scenarios:
    built_in: Callable[[], Mapping[str, Any]]  # by id without the game's, in playing order
    read: Callable[[str], Any]  # from the game's own TOML; raises BadInput
    write: Callable[[Any], str]
    check: Callable[[Any], list[Problem]]  # one with an error cannot be played
    cover: Callable[[Any], Cover] = Cover.of
    outline: Callable[[Any], dict[str, Any]] | None = None  # its own keys in `check --json`
    readiness: Callable[[Any], Readiness] = lambda _: Readiness()
    form: Callable[[Any], Sequence[Field]]
    chart: Callable[[Any], Chart] | None = None  # if its map is drawn before play
    briefing: Callable[[Any], Briefing] | None = None
    generate: Generate | None = None
    # Those that anybody may read after these events, with real dice called for this purpose.
    own_tables: Callable[[Any, Sequence[Event], str], Sequence[OwnTable]] | None = None


@dataclass(frozen=True, kw_only=True)
class Content:
    """What a game exports if it takes packs. Its scenario is then a `Packed`."""

    kind: type[Catalogue]
    of: Callable[[Any], Any]  # a scenario's catalogue; raises BadInput
    bind: Callable[["Ruleset", Any], "Ruleset"]  # with those parts that depend on a catalogue
    # From that, the scenario and the `Setup`: with the forces that the players bring, too.
    with_forces: Callable[[Any, Any, Setup], Any] | None = None


def _unchanged(value: Any, _catalogue: Any = None) -> Any:
    return value


@dataclass(frozen=True, kw_only=True)
class Version1:
    """Each turns a part of a save of the first release into today's, both as plain JSON.

    It may change what it is given. The second argument is the upgraded scenario's catalogue.
    """

    scenario: Callable[[Any], Any] = _unchanged
    state: Callable[[Any, Any], Any] = _unchanged
    event: Callable[[Any, Any], Any] = _unchanged
    action: Callable[[Any, Any], Any] = _unchanged  # or an order
    answered: Callable[[Any, Any], Any] = _unchanged  # a paused action's question, and its answer


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    id: str
    name: str
    blurb: Text = ""  # a line for the front page
    noun: Text = _QUEST  # what its players call a scenario
    game: Game[Any, Any, Any, Any]
    screen: Screen[Any, Any, Any]
    types: Types
    scenarios: Scenarios
    chairs: Sequence[Chair]
    bots: Mapping[str, Mapping[str, Bot[Any, Any]]]  # by side, then by level
    options: Sequence[Option]
    presets: Mapping[Any, tuple[str, ...]]  # a `Text`: the options that it turns on
    standing: Sequence[Standing]
    round_limit: int  # a playtest's game that gets this far is unfinished
    invariants: Callable[[Any], list[str]]  # what is wrong with a state
    statistics: Statistics  # for a playtest's report
    art: Traversable  # an SVG file of symbols
    reference: Traversable  # the rules by id, in Markdown
    campaign: Campaign | None = None  # if its heroes go on to other quests
    forces: Forces | None = None  # if the players bring their own
    odds: Odds | None = None
    palette: Palette | None = None  # for the editor, with `scenarios.chart`
    centre: Callable[[int], Point] | None = None  # of a square, if actions name them by number
    slow_choices: bool = False  # so a table shows a move first, and the next choices after it
    real_dice: RealDice[Any] | None = None
    corrector: Corrector[Any, Any] | None = None
    notes: Notes | None = None  # if it leaves any to the table; with `corrector` and `palette`
    content: Content | None = None  # if it takes packs
    trials: Trials | None = None  # for the workshop, with `content`
    version1: Version1 | None = None  # if its saves have changed since
    catalogue: Any = None  # the one that its seats, screen and the rest are for

    def for_scenario(self, scenario: Any, setup: Setup | None = None) -> "Ruleset":
        """As it is with that scenario's packs. It keeps their catalogue alive.

        Whoever reads a game's states or events must give its `setup`.
        """
        if not self.content:
            return self
        catalogue = self.content.of(scenario)
        if setup and self.content.with_forces:
            catalogue = self.content.with_forces(catalogue, scenario, setup)
        return self.for_catalogue(catalogue)

    def for_packs(self, sources: Sequence[Source]) -> "Ruleset":
        return self.for_catalogue(self.content.kind.of(sources)) if self.content else self

    def for_most_packs(self, sources: Sequence[Source]) -> "Ruleset":
        """Bound to as many of them as can be on together. Of two that clash, the first is on."""
        on, bound = list[str](), self
        for source in sources:
            with suppress(BadInput):
                bound = self.for_packs(self.packs_among(sources, [*on, source.head.id]))
                on.append(source.head.id)
        return bound

    def for_catalogue(self, catalogue: Any) -> "Ruleset":
        if not self.content or catalogue is self.catalogue:
            return self
        return replace(self.content.bind(self, catalogue), catalogue=catalogue)

    def built_in_packs(self) -> Sequence[Source]:
        return tuple(self.content.kind.built_in()) if self.content else ()

    def packs_among(self, available: Iterable[Source], wanted: Iterable[str]) -> tuple[Source, ...]:
        """Those and all that they need, but for the base pack. Of namesakes the first is taken."""
        if not self.content:
            raise BadInput("packs", f"{self.name} takes no packs")
        ordered = pack.in_order(sorted(wanted), chain(available, self.content.kind.built_in()))
        base = next(iter(self.content.kind.built_in()))
        found = tuple(each for each in ordered if each != base)
        if sum(each.size for each in found) > pack.MAX_BYTES:
            cause = say("These packs are too large together; the limit is {most} MB.")
            raise BadInput("packs", cause.given(most=pack.MAX_BYTES >> 20))
        return found

    def with_packs(
        self, scenario: Any, available: Iterable[Source], wanted: Iterable[str] = ()
    ) -> Any:
        """With copies of the packs that it needs and of those wanted, and of no others."""
        if not self.content and not wanted:
            return scenario
        ids = [*getattr(scenario, "packs", ()), *wanted]
        sources = self.packs_among([*available, *pack.sources_of(scenario)], ids)
        return structs.replace(scenario, sources=sources)

    def homecoming(self, scenario: Any, setup: Setup, state: Any) -> Homecoming:
        """Of a game that is over. A defeat changes no flag, unless a branch leads on from it."""
        outcome, ways = self.game.outcome(state), tuple[branching.Branch, ...]()
        assert outcome and self.campaign
        is_won = outcome.winner == self.side(self.open_seat(setup.seats))
        setup = structs.replace(setup, party=self.campaign.carry(state))
        if isinstance(scenario, branching.Linked):
            flags = self.campaign.flags(state)
            if (ways := branching.open_after(scenario, flags, is_won)) or is_won:
                setup = structs.replace(setup, flags=branching.remembered(scenario, setup, flags))
        return Homecoming(setup, is_won, ways)

    def expect_playable(self, scenario: Any) -> None:
        expect_no_error(self.scenarios.check(scenario))

    @property
    def keepers(self) -> list[Seat]:
        """The seats that keep secrets."""
        return [chair.seat for chair in self.chairs if chair.keeps_secrets]

    def seated(self, scenario: Any, answers: Mapping[str, str]) -> list[Chair]:
        """Its chairs, with the names and faces of those who are chosen for them."""
        fields = self.scenarios.form(scenario)
        chosen = {each.name: each.sitters.get(answers.get(each.name, "")) for each in fields}
        return [chosen.get(chair.seat) or chair for chair in self.chairs]

    def reserves(self, scenario: Any) -> list[Seat]:
        """Those that stay home unless they are chosen, where packs have brought many heroes."""
        heroes = [chair for chair in self.chairs if chair.optional]
        party = self.scenarios.cover(scenario).party
        suggested = [chair for chair in heroes if chair.seat in party]
        going = suggested or [chair for chair in heroes if not chair.stays_home][:_USUAL_PARTY]
        return [chair.seat for chair in heroes if chair not in going]

    def side(self, seat: Seat) -> str:
        return next(chair.side for chair in self.chairs if chair.seat == seat)

    def open_seat(self, seats: Iterable[Seat]) -> Seat:
        """One of these whose view anybody may see."""
        return next(seat for seat in seats if seat not in self.keepers)

    def bot(self, seat: Seat, level: str) -> Bot[Any, Any]:
        return self.bots[self.side(seat)][level]

    def with_bots(self, level: str, bots: Mapping[str, Bot[Any, Any]]) -> "Ruleset":
        """With one more level for these sides."""
        more = {side: {**self.bots[side], level: bot} for side, bot in bots.items()}
        return replace(self, bots={**self.bots, **more})

    def check_setup(self, scenario: Any, setup: Setup) -> None:
        """Raise BadInput unless the game can start from this."""
        self.check_seats(setup.seats)
        for name in setup.options:
            _expect("option", name, [option.name for option in self.options])
        fields = {field.name: field for field in self.scenarios.form(scenario)}
        for name, answer in setup.answers.items():
            _expect("setting", name, list(fields))
            if fields[name].choices:
                _expect(name, answer, list(fields[name].choices))

    def check_seats(self, seats: Mapping[Seat, str]) -> None:
        chairs = {chair.seat: chair for chair in self.chairs}
        for seat, player in seats.items():
            _expect("seat", seat, list(chairs))
            chair = chairs[seat]
            _expect("player", player, [*self.bots[chair.side], PERSON])
        sides = {chairs[seat].side for seat in seats}
        for chair in self.chairs:
            if chair.side not in sides:
                raise BadInput(
                    "seats",
                    say("The heroes need at least one player.")
                    if chair.optional
                    else _UNSEATED.given(seat=chair.name),
                )
            if not chair.optional and chair.seat not in seats:
                raise BadInput("seats", _UNSEATED.given(seat=chair.name))


def _expect(what: str, value: str, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise BadInput(
            what,
            say("{value} is not one of: {choices}.", value=repr(value), choices=", ".join(allowed)),
        )
