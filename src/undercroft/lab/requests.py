"""From a playtest as a person asks for it, by flags or by a form, to its stages."""

from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.branching import in_playing_order
from undercroft.core.content.pack import sources_of
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.lab.limits import MOST_QUESTS
from undercroft.lab.plan import Kind, Stage
from undercroft.lab.setups import Players, Version, WrongFlag, one_of, stage, with_packs

_LISTS = {
    "bot": "bots",
    "option": "options",
    "set": "answers",
    "warband": "forces",
    "pack": "packs",
}
_TURNED_OFF = {"no-option": "without", "no-pack": "without_packs"}


class Sources(Players, Protocol):
    """Where names lead. Each raises BadInput."""

    def quest(self, source: str) -> tuple[Ruleset, Any]: ...

    def following(self, source: str, ruleset: Ruleset, name: str) -> str:
        """The source of the quest that this one names as its next, or in a branch."""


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
    first = stage(ruleset, scenario, wish.first, sources)
    if wish.versus and (wish.then or wish.campaign):
        raise WrongFlag("--versus", "campaigns cannot be compared; play each by itself")
    if wish.versus:
        return ruleset, (first, _second(ruleset, first, wish, sources))
    if wish.then or wish.campaign:
        return ruleset, tuple(_campaign(ruleset, first, wish, sources))
    return ruleset, (first,)


def _second(ruleset: Ruleset, first: Stage, wish: Wish, sources: Sources) -> Stage:
    version, scenario = wish.first, first.scenario
    for change in wish.versus:
        what, equals, value = change.partition("=")
        kinds = ("scenario", *_LISTS, *_TURNED_OFF, "heroes", "party")
        what, value = (one_of("--versus", "change", what, kinds), value) if equals else ("", change)
        if name := (_LISTS | _TURNED_OFF).get(what):
            version = replace(version, **{name: (*getattr(version, name), value)})
        else:
            version = replace(version, **{what or "scenario": value})
    if version.scenario != wish.first.scenario:
        scenario = _alike(ruleset, version.scenario, sources)
    second = stage(ruleset, scenario, version, sources)
    if second == first:
        raise WrongFlag("--versus", "the two versions are the same; change something in the second")
    return second


def _campaign(ruleset: Ruleset, first: Stage, wish: Wish, sources: Sources) -> list[Stage]:
    flag = "--campaign" if wish.campaign else "--then"
    if not ruleset.campaign:
        raise WrongFlag(flag, f"{ruleset.name} has no party to carry on")
    named = [wish.first.scenario, *wish.then]
    quests = [first.scenario, *(_alike(ruleset, source, sources) for source in wish.then)]
    leads: list[dict[str, int]] = [{"": n} for n in range(1, len(quests))]
    while len(leads) < len(quests) <= MOST_QUESTS:
        leads.append(here := {})
        sequels = ruleset.scenarios.cover(quests[len(leads) - 1]).sequels
        for name in sequels if wish.campaign else ():
            source = sources.following(named[len(leads) - 1], ruleset, name)
            quest, plain = _alike(ruleset, source, sources), [*map(_plain, quests)]
            if _plain(quest) not in plain:
                named.append(source)
                quests.append(quest)
            here[name] = [*plain, _plain(quest)].index(_plain(quest))
    if len(quests) > MOST_QUESTS:
        raise WrongFlag(flag, f"a campaign may have at most {MOST_QUESTS} quests")
    if len(quests) == 1:
        raise WrongFlag(flag, "this quest names no next one")
    order = in_playing_order({n: [*filter(None, to.values())] for n, to in enumerate(leads)})
    found, last = [], first.scenario
    for place in order:
        last = with_packs(ruleset, quests[place], sources_of(last), sources) if place else last
        form = {field.name: field.choices for field in ruleset.scenarios.form(last)}
        answers = {
            name: answer
            for name, answer in first.setup.answers.items()
            if name in form and answer in (form[name] or [answer])
        }
        to = {name: order.index(each) for name, each in leads[place].items()}
        found.append(Stage(last, replace(first.setup, answers=answers), first.party, to))
    return found


def _plain(scenario: Any) -> Any:
    return replace(scenario, sources=()) if sources_of(scenario) else scenario


def _alike(ruleset: Ruleset, source: str, sources: Sources) -> Any:
    found, scenario = sources.quest(source)
    if found is not ruleset:
        raise BadInput(source, f"it is for {found.name}, but the first is for {ruleset.name}")
    return scenario
