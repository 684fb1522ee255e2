"""The playtest form: its questions, and its answers as the flags that would ask the same."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import comb
from typing import NamedTuple

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import capital, listed
from undercroft.lab.requests import Wish
from undercroft.lab.setups import USUAL_LEVEL, Version, WrongFlag
from undercroft.server.data import scenario_library, starting, switching
from undercroft.server.data.parties import Parties
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

SECOND = "b."  # before the name of each question about the second version
_NONE = "-"
_MOST_BANDS = 70  # of one size; packs may bring many heroes
_IN_SECOND = "Version B: "


class Question(NamedTuple):
    name: str
    label: str
    choices: dict[str, str]
    usual: str
    flag: str  # the flag's name, and what comes before the answer in its value: "bot=master="

    def flag_for(self, answer: str) -> str:
        return self.flag + answer.removeprefix(_NONE)

    def answer(self, form: Mapping[str, str], prefix: str = "") -> str:
        """Empty if none is given."""
        if (answer := form.get(prefix + self.name, "")) and answer not in self.choices:
            label = _IN_SECOND * bool(prefix) + self.label
            raise BadInput(label, "what you chose is no longer on offer; choose again")
        return answer


def questions(quest: Quest, store: Store) -> Iterator[Question]:
    ruleset = quest.ruleset
    for side, chair in {chair.side: chair for chair in ruleset.chairs}.items():
        levels = {level: level.capitalize() for level in starting.levels(ruleset, chair)}
        label = f"Bot for {side if side == str(chair.name).lower() else f'the {side}'}"
        yield Question(f"bot.{side}", label, levels, USUAL_LEVEL, f"bot={side}=")
    if heroes := [chair for chair in ruleset.chairs if chair.optional]:
        sizes = [
            n
            for n in range(len(heroes) - 1, 0, -1)
            if n == 1 or comb(len(heroes), n) <= _MOST_BANDS
        ]
        bands = (band for size in sizes for band in combinations(heroes, size))
        choices = {
            ",".join(chair.seat for chair in band): str(listed(chair.name for chair in band))
            for band in bands
        }
        yield Question("heroes", "Heroes", {_NONE: "The whole party"} | choices, _NONE, "heroes=")
    with suppress(BadInput):  # the front page says why
        if parties := {party.id: party.name for party in Parties(store).of(ruleset)}:
            choices = {_NONE: "Nothing: they are new"} | parties
            yield Question("party", "With the gold and gear of", choices, _NONE, "party=")
    for field in ruleset.scenarios.form(quest.scenario):
        choices, flag = (
            {key: str(each) for key, each in field.choices.items()},
            f"set={field.name}=",
        )
        if field.force_of:
            own = starting.own_forces(quest, Warbands(store.folder))
            choices = choices | {value: str(label) for value, label, barred in own if not barred}
            flag = f"warband={field.force_of}="
        if choices:
            yield Question(
                f"field.{field.name}", str(field.label), choices, next(iter(choices)), flag
            )


def wish(quest: Quest, store: Store, form: Mapping[str, str]) -> Wish:
    given: dict[str, list[str]] = {}
    versus, is_compared = [], form.get("mode") == "compare"
    for question in questions(quest, store):
        first = question.answer(form) or question.usual
        if first != question.usual:
            flag, _, value = question.flag_for(first).partition("=")
            given.setdefault(flag, []).append(value)
        if is_compared and (second := question.answer(form, SECOND) or first) != first:
            versus.append(question.flag_for(second))
    options = [each.name for each in quest.ruleset.options if f"option.{each.name}" in form]
    for each in quest.ruleset.options:
        if f"{SECOND}option.{each.name}" in form:
            versus.append(f"{'no-' * (each.name in options)}option={each.name}")
    packs = switching.chosen(form)
    versus += [f"{'no-' * (id_ in packs)}pack={id_}" for id_ in switching.chosen(form, SECOND)]
    if is_compared and (other := form.get(f"{SECOND}quest") or quest.ref) != quest.ref:
        if other not in [each.ref for each in scenario_library.playable(store, quest.ruleset)]:
            label = _IN_SECOND + str(quest.ruleset.noun).capitalize()
            raise BadInput(label, "what you chose is gone, or cannot be played now; choose again")
        versus.append(f"scenario={other}")
    if is_compared and not versus:
        raise BadInput("Version B", "the two versions are the same; change something in the second")
    version = Version(
        quest.ref,
        bots=tuple(given.get("bot", ())),
        options=tuple(options),
        answers=tuple(given.get("set", ())),
        forces=tuple(given.get("warband", ())),
        heroes=given.get("heroes", [""])[0],
        party=given.get("party", [""])[0],
        packs=tuple(packs),
    )
    return Wish(
        version, tuple(versus) if is_compared else (), campaign=form.get("mode") == "campaign"
    )


def explained(error: BadInput, questions: Sequence[Question]) -> str:
    """With the field's label where the error has the name of a setting or of a flag."""
    labels = {each.name.removeprefix("field."): each.label for each in questions}
    labels |= {"next": "Campaign", "--campaign": "Campaign", "--versus": "Version B"}
    where = error.problem.where
    label = labels.get(where, "" if isinstance(error, WrongFlag) else where)
    words = f"{label}: {error.problem.message}" if label else error.problem.message
    return str(capital(words)).removesuffix(".") + "."


def number(form: Mapping[str, str], name: str, least: int, usual: int) -> int:
    text = form.get(name, "").strip() or str(usual)
    if not (text.isdecimal() and len(text) < 16 and int(text) >= least):
        raise BadInput(name, f"it must be a whole number from {least}, of at most 15 digits")
    return int(text)
