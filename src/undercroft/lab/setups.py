"""One way to play a scenario: from the words of flags, a form or a program, to its set-up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from undercroft.core.content.pack import Source, sources_of
from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.lab.plan import Stage

USUAL_LEVEL = "standard"


class WrongFlag(BadInput):
    """Its place is the flag."""


class Carried(NamedTuple):
    name: str
    setup: Setup  # its heroes, and the seats that they last had
    packs: tuple[Source, ...] = ()


class Players(Protocol):
    """Where the names of forces, parties and packs lead. Each raises BadInput."""

    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str: ...

    def party(self, source: str, ruleset: Ruleset) -> Carried: ...

    def pack(self, source: str, ruleset: Ruleset) -> Source: ...

    def packs(self, ruleset: Ruleset) -> Sequence[Source]:
        """All that are at hand, for whatever needs one."""


class Version(Struct, frozen=True):
    """One way to play, in the words of the flags."""

    scenario: str
    bots: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    forces: tuple[str, ...] = ()
    heroes: str = ""
    party: str = ""
    without: tuple[str, ...] = ()  # options
    packs: tuple[str, ...] = ()
    without_packs: tuple[str, ...] = ()


def stage(ruleset: Ruleset, scenario: Any, version: Version, sources: Players) -> Stage:
    if version.party and not ruleset.campaign:
        raise WrongFlag("--party", f"{ruleset.name} has no parties")
    carried = sources.party(version.party, ruleset) if version.party else Carried("", Setup({}))
    off = [sources.pack(each, ruleset).head.id for each in version.without_packs]
    named = [*carried.packs, *(sources.pack(each, ruleset) for each in version.packs)]
    scenario = with_packs(ruleset, scenario, [s for s in named if s.head.id not in off], sources)
    ruleset = ruleset.for_scenario(scenario)
    levels = dict.fromkeys(ruleset.bots, USUAL_LEVEL)
    for side, level in _pairs("--bot", "SIDE=LEVEL", version.bots):
        side = one_of("--bot", "side", side, ruleset.bots)
        levels[side] = one_of("--bot", "level", level, ruleset.bots[side])
    heroes = _heroes(ruleset, version.heroes) if version.heroes else list(carried.setup.seats)
    reserves = ruleset.reserves(scenario)
    seats = {
        chair.seat: levels[chair.side]
        for chair in ruleset.chairs
        if (chair.seat in heroes if chair.optional and heroes else chair.seat not in reserves)
    }
    off = _options(ruleset, version.without)
    options = tuple(name for name in _options(ruleset, version.options) if name not in off)
    answers = _answers(ruleset, scenario, version.answers)
    forces = {}
    for side, source in _pairs("--warband", "SIDE=ID-OR-FILE", version.forces):
        if not ruleset.forces:
            raise WrongFlag("--warband", f"{ruleset.name} has no warbands")
        seat = one_of("--warband", "side", side, seats)
        forces[seat] = sources.force(source, ruleset, scenario, seat)
    setup = Setup(seats, options, answers, carried.setup.party, forces, carried.setup.flags)
    ruleset.check_setup(scenario, setup)
    return Stage(scenario, setup, carried.name)


def with_packs(ruleset: Ruleset, scenario: Any, on: Sequence[Source], sources: Players) -> Any:
    """Of two versions of a pack, the later in the list is taken."""
    available = [*reversed(on), *sources_of(scenario), *sources.packs(ruleset)]
    packed = ruleset.with_packs(scenario, available, [each.head.id for each in on])
    if packed != scenario:
        ruleset.for_scenario(packed).expect_playable(packed)
    return packed


def _heroes(ruleset: Ruleset, given: str) -> list[Seat]:
    chairs = [chair for chair in ruleset.chairs if chair.optional]
    if not chairs:
        raise WrongFlag("--heroes", f"{ruleset.name} has no heroes to choose from")
    if given.isdecimal():
        if given not in map(str, range(1, len(chairs) + 1)):
            raise WrongFlag("--heroes", f"a party has from 1 to {len(chairs)} heroes")
        return [chair.seat for chair in chairs[: int(given)]]
    seats = {name: chair.seat for chair in chairs for name in (slug(str(chair.name)), chair.seat)}
    return [seats[one_of("--heroes", "hero", name, seats)] for name in given.split(",")]


def _options(ruleset: Ruleset, given: Sequence[str]) -> list[str]:
    switches: dict[str, tuple[str, ...]] = {each.name: (each.name,) for each in ruleset.options}
    switches |= {slug(str(label)): names for label, names in ruleset.presets.items()}
    chosen = (switches[one_of("--option", "option", one, switches)] for one in given)
    return list(dict.fromkeys(name for names in chosen for name in names))


def _answers(ruleset: Ruleset, scenario: Any, given: Sequence[str]) -> dict[str, str]:
    fields = {field.name: field for field in ruleset.scenarios.form(scenario)}
    answers = {}
    for name, value in _pairs("--set", "NAME=VALUE", given):
        field = fields[one_of("--set", "setting", name, fields)]
        choices = field.choices
        answers[field.name] = one_of("--set", field.name, value, choices) if choices else value
    return answers


def _pairs(flag: str, form: str, given: Sequence[str]) -> Iterator[tuple[str, str]]:
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise WrongFlag(flag, f"expected {form}, but found {quoted(pair)}")
        yield name, value


def one_of(flag: str, what: str, word: str, known: Iterable[str]) -> str:
    spellings = {slug(name): name for name in known}
    if slug(word) not in spellings:
        raise WrongFlag(flag, unknown(what, word, spellings.values()))
    return spellings[slug(word)]
