"""From a playtest as a person asks for it, by flags or by a form, to its stages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.game import Setup
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.table import Seat
from undercroft.core.text import quoted, slug, unknown
from undercroft.lab.plan import Kind, Stage

USUAL_LEVEL = "standard"
MOST_QUESTS = 50
_LISTS = {"bot": "bots", "option": "options", "set": "answers", "warband": "forces"}


class WrongFlag(BadInput):
    """Its place is the flag."""


class Carried(NamedTuple):
    name: str
    setup: Setup  # its heroes, and the seats that they last had


class Sources(Protocol):
    """Where names lead. Each raises BadInput."""

    def quest(self, source: str) -> tuple[Ruleset, Any]: ...

    def following(self, source: str, ruleset: Ruleset, name: str) -> str:
        """The source of the quest that this one names as its next."""

    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str: ...

    def party(self, source: str, ruleset: Ruleset) -> Carried: ...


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


class Wish(Struct, frozen=True):
    first: Version
    versus: tuple[str, ...] = ()  # each WHAT=VALUE, or a scenario
    then: tuple[str, ...] = ()
    campaign: bool = False

    @property
    def kind(self) -> Kind:
        if self.versus:
            return "comparison"
        return "campaign" if self.then or self.campaign else "single"

    def flags(self) -> list[str]:
        """The arguments of `undercroft playtest` that ask for it."""
        first = self.first
        pairs = [(flag, each) for flag, name in _LISTS.items() for each in getattr(first, name)]
        pairs += [("heroes", first.heroes), ("party", first.party)]
        pairs += [("versus", each) for each in self.versus] + [("then", each) for each in self.then]
        words = [word for flag, value in pairs if value for word in (f"--{flag}", value)]
        return [first.scenario, *words, *["--campaign"] * self.campaign]


def stages(wish: Wish, sources: Sources) -> tuple[Ruleset, tuple[Stage, ...]]:
    ruleset, scenario = sources.quest(wish.first.scenario)
    first = _stage(ruleset, scenario, wish.first, sources)
    if wish.versus and (wish.then or wish.campaign):
        raise WrongFlag("--versus", "campaigns cannot be compared; play each by itself")
    if wish.versus:
        return ruleset, (first, _second(ruleset, first, wish, sources))
    if wish.then or wish.campaign:
        return ruleset, (first, *_sequels(ruleset, first, wish, sources))
    return ruleset, (first,)


def _second(ruleset: Ruleset, first: Stage, wish: Wish, sources: Sources) -> Stage:
    version, scenario = wish.first, first.scenario
    for change in wish.versus:
        what, equals, value = change.partition("=")
        kinds = ("scenario", *_LISTS, "no-option", "heroes", "party")
        what, value = (
            (_one_of("--versus", "change", what, kinds), value) if equals else ("", change)
        )
        if name := (_LISTS | {"no-option": "without"}).get(what):
            version = replace(version, **{name: (*getattr(version, name), value)})
        else:
            version = replace(version, **{what or "scenario": value})
    if version.scenario != wish.first.scenario:
        scenario = _alike(ruleset, version.scenario, sources)
    second = _stage(ruleset, scenario, version, sources)
    if second == first:
        raise WrongFlag("--versus", "the two versions are the same; change something in the second")
    return second


def _sequels(ruleset: Ruleset, first: Stage, wish: Wish, sources: Sources) -> Iterator[Stage]:
    flag = "--campaign" if wish.campaign else "--then"
    if not ruleset.carry:
        raise WrongFlag(flag, f"{ruleset.name} has no party to carry on")
    named = [wish.first.scenario, *wish.then]
    quests = [first.scenario, *(_alike(ruleset, source, sources) for source in wish.then)]
    while wish.campaign and (name := ruleset.scenarios.cover(quests[-1]).next):
        named.append(sources.following(named[-1], ruleset, name))
        quest = _alike(ruleset, named[-1], sources)
        if quest in quests or len(quests) > MOST_QUESTS:
            break
        quests.append(quest)
    if len(quests) > MOST_QUESTS:
        raise WrongFlag(flag, f"a campaign may have at most {MOST_QUESTS} quests")
    if len(quests) == 1:
        raise WrongFlag(flag, "this quest names no next one")
    for quest in quests[1:]:
        form = {field.name: field.choices for field in ruleset.scenarios.form(quest)}
        answers = {
            name: answer
            for name, answer in first.setup.answers.items()
            if name in form and answer in (form[name] or [answer])
        }
        yield Stage(quest, replace(first.setup, answers=answers), first.party)


def _alike(ruleset: Ruleset, source: str, sources: Sources) -> Any:
    found, scenario = sources.quest(source)
    if found is not ruleset:
        raise BadInput(source, f"it is for {found.name}, but the first is for {ruleset.name}")
    return scenario


def _stage(ruleset: Ruleset, scenario: Any, version: Version, sources: Sources) -> Stage:
    if version.party and not ruleset.campaign:
        raise WrongFlag("--party", f"{ruleset.name} has no parties")
    carried = sources.party(version.party, ruleset) if version.party else Carried("", Setup({}))
    levels = dict.fromkeys(ruleset.bots, USUAL_LEVEL)
    for side, level in _pairs("--bot", "SIDE=LEVEL", version.bots):
        side = _one_of("--bot", "side", side, ruleset.bots)
        levels[side] = _one_of("--bot", "level", level, ruleset.bots[side])
    heroes = _heroes(ruleset, version.heroes) if version.heroes else list(carried.setup.seats)
    seats = {
        chair.seat: levels[chair.side]
        for chair in ruleset.chairs
        if not (chair.optional and heroes) or chair.seat in heroes
    }
    off = _options(ruleset, version.without)
    options = tuple(name for name in _options(ruleset, version.options) if name not in off)
    answers = _answers(ruleset, scenario, version.answers)
    forces = {}
    for side, source in _pairs("--warband", "SIDE=ID-OR-FILE", version.forces):
        if not ruleset.forces:
            raise WrongFlag("--warband", f"{ruleset.name} has no warbands")
        seat = _one_of("--warband", "side", side, seats)
        forces[seat] = sources.force(source, ruleset, scenario, seat)
    setup = Setup(seats, options, answers, carried.setup.party, forces)
    ruleset.check_setup(scenario, setup)
    return Stage(scenario, setup, carried.name)


def _heroes(ruleset: Ruleset, given: str) -> list[Seat]:
    chairs = [chair for chair in ruleset.chairs if chair.optional]
    if not chairs:
        raise WrongFlag("--heroes", f"{ruleset.name} has no heroes to choose from")
    if given.isdecimal():
        if given not in map(str, range(1, len(chairs) + 1)):
            raise WrongFlag("--heroes", f"a party has from 1 to {len(chairs)} heroes")
        return [chair.seat for chair in chairs[: int(given)]]
    seats = {name: chair.seat for chair in chairs for name in (slug(chair.name), chair.seat)}
    return [seats[_one_of("--heroes", "hero", name, seats)] for name in given.split(",")]


def _options(ruleset: Ruleset, given: Sequence[str]) -> list[str]:
    switches: dict[str, tuple[str, ...]] = {each.name: (each.name,) for each in ruleset.options}
    switches |= {slug(label): names for label, names in ruleset.presets.items()}
    chosen = (switches[_one_of("--option", "option", one, switches)] for one in given)
    return list(dict.fromkeys(name for names in chosen for name in names))


def _answers(ruleset: Ruleset, scenario: Any, given: Sequence[str]) -> dict[str, str]:
    fields = {field.name: field for field in ruleset.scenarios.form(scenario)}
    answers = {}
    for name, value in _pairs("--set", "NAME=VALUE", given):
        field = fields[_one_of("--set", "setting", name, fields)]
        choices = field.choices
        answers[field.name] = _one_of("--set", field.name, value, choices) if choices else value
    return answers


def _pairs(flag: str, form: str, given: Sequence[str]) -> Iterator[tuple[str, str]]:
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise WrongFlag(flag, f"expected {form}, but found {quoted(pair)}")
        yield name, value


def _one_of(flag: str, what: str, word: str, known: Iterable[str]) -> str:
    spellings = {slug(name): name for name in known}
    if slug(word) not in spellings:
        raise WrongFlag(flag, unknown(what, word, spellings.values()))
    return spellings[slug(word)]
