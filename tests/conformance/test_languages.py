"""All that a game says to a player can be translated, and nothing in it reads its own English.

A game joins with `TRANSLATABLE = True` in its module here.
"""

import dataclasses
import tomllib

import msgspec
import pytest
from msgspec import Struct

from scripts.messages import SOURCE
from tests.conformance.cases import all_cases, translatable
from tests.conformance.playing import Aside, Play, encode
from tests.conformance.test_corrections import any_correction
from tests.conformance.test_previews import gestures, viewer
from tests.pseudo import Pseudo, english_in
from undercroft.core.engine.events import Entry
from undercroft.core.engine.table import Stakes
from undercroft.core.match import corrections as fix
from undercroft.core.match.real_dice import DiceWanted, call_for
from undercroft.core.screen.language import worded_fields
from undercroft.core.screen.message import Text, Words
from undercroft.core.screen.scene import Floor, Prop, Token, Viewer

CASES = [case for case in all_cases() if case.game in translatable()]
SEEDS, STEPS = (7,), 300
EVERY = 8  # steps between looks at the whole screen


def texts(value, place):
    """Each `Text` in it, with the name of its field."""
    if isinstance(value, Words | str):
        yield place, value
    elif isinstance(value, Struct):
        for name in worded_fields(type(value)):
            yield from texts(getattr(value, name), f"{type(value).__name__}.{name}")
    elif isinstance(value, dict):
        yield from texts([*value.values()], place)
    elif isinstance(value, tuple | list):
        for each in value:
            yield from texts(each, place)


def strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return "\n".join(map(strings, value))
    return value if isinstance(value, str) else ""


def authors(case):
    """The texts of the game's data files, the scenario and the set-up."""
    files = (SOURCE / "games" / case.game).rglob("*.toml")
    data = [tomllib.loads(each.read_text("utf-8")) for each in files]
    return strings([data, msgspec.json.decode(encode([case.scenario, case.setup]))]).lower()


class Listening(Play):
    """Seeded play, which gathers all that any screen could show of it."""

    def __init__(self, case, seed):
        self.rules = case.ruleset
        self.heard, self.stakes, self.tried, self.is_open = set(), Stakes(), {}, False
        super().__init__(case, seed)
        self.is_open, self.open_seat = True, self.rules.open_seat(case.setup.seats)

    def hear(self, place, value):
        self.heard.update(texts(value, place))
        return value

    def announce(self, about="", needed=0, under=False):
        self.stakes = Stakes(about, needed, under)

    def roll(self, roller, die, count, purpose):
        dice, stakes, self.stakes = self.rules.real_dice, self.stakes, Stakes()
        if self.is_open and dice and (kind := dice.kind(die, purpose)):
            wanted = DiceWanted(roller.seat, "", die, count, roller.id, purpose, stakes)
            view = self.view(roller.seat if kind == "secret" else self.open_seat)
            self.hear("call", call_for(dice, view, wanted))
        return super().roll(roller, die, count, purpose)

    def _put(self, seat, question):
        self.hear("question", self.rules.screen.question(self.view(seat), seat, question))
        return super()._put(seat, question)

    def decide(self):
        seat, decision = super().decide()
        self.hear("Decision.why", decision.why)
        return seat, decision

    def set_up(self):
        rules = self.rules
        self.hear("set-up", [rules.chairs, rules.options, rules.standing, [*rules.presets]])
        self.hear("set-up", [rules.blurb, rules.noun, rules.scenarios.form(self.case.scenario)])
        if odds := rules.odds:
            self.hear("odds", [odds.dials, odds.unit, odds.proviso])
        if dice := rules.real_dice:
            self.hear("kinds of roll", [dict(dice.kinds(seat)) for seat in self.case.setup.seats])

    def look(self, seat):
        screen, person = self.rules.screen, viewer(self.rules, self.state)
        self.hear("scene", screen.scene(self.view(self.open_seat), Viewer(self.open_seat, ())))
        scene = self.hear("scene", screen.scene(self.view(seat), person))
        assert [shape for shape in scene.shapes if is_nameless(shape)] == []
        for gesture in gestures(scene, self.rng):
            self.hear("preview", screen.preview(self.view(seat), person, gesture))
        for by, action in self.tried.values():  # most are refused by now
            self.hear("refusal", self.game.refusal(self.view(by), by, action))
        self.correct(scene)

    def correct(self, scene):
        if corrector := self.rules.corrector:
            view = self.view(self.open_seat)
            choices = self.hear("corrections", corrector.choices(view))
            correction = any_correction(self.rng, choices, scene)
            refusal = self.hear("refusal", corrector.refusal(view, correction))
            if not refusal:
                corrector.apply(self.copy(), correction, aside := Aside(self))
                self.read(each for each in aside.happened if isinstance(each, Entry))

    def read(self, entries):
        for event in (entry.event for entry in entries):
            is_hosts = isinstance(event, fix.Corrected)
            self.hear("log", event.line() if is_hosts else self.rules.screen.words(event))

    def end(self):
        rules = self.rules
        if self.is_running() and rules.corrector:
            endings = rules.corrector.choices(self.view(self.open_seat)).endings
            rules.corrector.apply(self.state, fix.EndGame(endings[0].key or None), self)
        if outcome := self.game.outcome(self.state):
            self.hear("verdict", rules.screen.verdict(self.view(self.open_seat), outcome))
            if campaign := rules.campaign:
                for member in self.hear("party", campaign.members(campaign.carry(self.state))):
                    self.hear("Member.gear", [*member.gear])
        if own_tables := rules.scenarios.own_tables:
            self.hear("tables", own_tables(self.case.scenario, [e.event for e in self.log], ""))
        self.read(self.log)

    def play(self):
        self.set_up()
        for seat, action in self.steps():
            if self.decisions % EVERY == 0:
                self.look(seat)
            if seat in self.people and (type(action) not in self.tried or self.decisions % 3 == 0):
                self.hear("hint", self.rules.screen.explain(self.view(seat), seat, action))
            self.tried[type(action)] = seat, action
        self.end()


def is_nameless(shape):
    """Directions for miniatures could not speak of it."""
    match shape:
        case Floor():
            return shape.title and not (shape.noun and shape.detail)
        case Prop():
            return shape.title and not (shape.landmark or shape.notional or shape.unseen)
    return isinstance(shape, Token) and not (shape.name or shape.ghost)


def _read_as_english(words):
    raise AssertionError(f"the game reads its own English: {words!r}")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("case", CASES, ids=str)
def test_nothing_is_left_in_english_and_play_never_needs_any(case, seed, monkeypatch):
    play = Listening(dataclasses.replace(case, steps=STEPS), seed)
    with monkeypatch.context() as patch:
        patch.setattr(Words, "__str__", _read_as_english)
        play.play()
    language, left = Pseudo(authors(case)), {}
    for place, words in play.heard:
        text = language.text(msgspec.json.decode(encode(words), type=Text))
        if found := english_in(text):
            left[place, found[0]] = f"{place}: {text[:200]}"
    assert not left, "\n".join(sorted(left.values()))
    assert len(play.heard) > 50
