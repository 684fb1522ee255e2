"""A player who points and presses at random, and checks all that the screen offers."""

import re
from random import Random

import msgspec

from tests.art import art_ids
from undercroft.core.game import PERSON, Setup
from undercroft.core.journal import MemoryJournal
from undercroft.core.match import Match
from undercroft.core.scene import Floor, Gesture, Prop, Token, Viewer
from undercroft.games.advanced.actions import Abandon, Concede
from undercroft.games.advanced.catalogue import CONTENT, READY_PARTY
from undercroft.games.advanced.ruleset import RULESET

SCREEN, GAME = RULESET.screen, RULESET.game
ART = art_ids(CONTENT / "art.svg")
RULES = set(re.findall(r"AHQ-[A-Z]+-\d+", (CONTENT / "rules.md").read_text(encoding="utf-8")))
MOST_STEPS = 1500  # in one order, with the machine's replies
HEROES = dict.fromkeys(READY_PARTY, PERSON)


def leaves(buttons):
    for button in buttons:
        yield button
        yield from leaves(button.menu)


def check_references(data):
    """Every piece of art exists, and so does every rule that is cited."""
    text = msgspec.json.encode(data).decode()
    assert not set(re.findall(r'"art":"([^"]+)"', text)) - ART
    assert not set(re.findall(r'"rule":"([^"]+)"', text)) - RULES


class Wanderer:
    def __init__(self, seed, seats=HEROES, **setup):
        self.rng = Random(seed)
        seats = {"master": "standard"} | seats
        scenario = next(iter(RULESET.scenarios.built_in().values()))
        self.match = Match.start(RULESET, scenario, Setup(seats, **setup), seed, MemoryJournal())
        self.held = tuple(seat for seat, player in seats.items() if player == PERSON)
        self.given = set()  # the kinds of action and order
        self.settle()

    @property
    def viewer(self):
        seat = next(s for s in (*self.match.to_act, *self.held) if s in self.held)
        return Viewer(seat, self.held)

    @property
    def view(self):
        return GAME.view(self.match.state, self.viewer.seat)

    @property
    def known(self):
        return self.match.state.known

    @property
    def scene(self):
        return SCREEN.scene(self.view, self.viewer)

    def settle(self):
        for _ in range(MOST_STEPS):
            if self.match.advance() is None:
                return
        assert not self.match.under_orders, "an order never ended"

    def give(self, command):
        """As it comes back over the wire."""
        self.given.add(type(command.order).__name__)
        kind = RULESET.types.action | RULESET.types.order
        order = msgspec.json.decode(msgspec.json.encode(command.order), type=kind)
        self.match.command(command.seats, order)
        self.settle()

    def press(self, label):
        buttons = leaves(self.scene.prompt.buttons)
        self.give(next(b for b in buttons if b.label.startswith(label)).command)

    def check(self, buttons):
        """The commands that these give, each tried as `Match` would, short of playing it."""
        commands = []
        for button in leaves(buttons):
            uses = [button.command, button.answer, button.menu, button.tool, button.refusal]
            assert button.label and sum(map(bool, uses)) == 1, button
            if command := button.command:
                action, seat = command.order, command.seats[0]
                if not isinstance(action, RULESET.types.action):
                    seat = next(seat for seat in self.match.to_act if seat in command.seats)
                    step = SCREEN.follow(GAME.view(self.match.state, seat), seat, action)
                    assert step, button
                    action = step[0]
                assert set(command.seats) <= set(self.held)
                assert not GAME.refusal(GAME.view(self.match.state, seat), seat, action), button
                commands.append(command)
        return commands

    def gestures(self, scene, tools):
        rng = self.rng
        things = [shape.centre for shape in scene.shapes if isinstance(shape, (Prop, Token))]
        foes = [s.centre for s in scene.shapes if isinstance(s, Token) and not s.friendly]
        floor = [
            (x + 0.5, y + 0.5) for s in scene.shapes if isinstance(s, Floor) for x, y in s.cells
        ]
        if not floor:
            return
        anywhere = (floor[0][0] + rng.uniform(-9, 9), floor[0][1] + rng.uniform(-9, 9))
        for at in [*rng.choices(things, k=3), rng.choice(floor), *foes[:2], anywhere]:
            yield Gesture(at, (rng.choice(floor),) * (rng.random() < 0.15))
        for tool in tools:
            x, y = rng.choice(tool.cells or floor)
            yield Gesture((int(x) + 0.5, int(y) + 0.5), tool=tool.tool)

    def answer(self):
        asked = self.match.wanted
        prompt = SCREEN.question(self.view, asked.seat, asked.question)
        check_references(prompt)
        assert sorted(button.answer for button in prompt.buttons) == sorted(asked.question.answers)
        self.match.answer(asked.seat, self.rng.choice(asked.question.answers))
        self.settle()

    def step(self):
        match, view, viewer, scene = self.match, self.view, self.viewer, self.scene
        check_references(scene)
        if match.wanted:
            return self.answer()
        buttons = scene.prompt.buttons
        keys = [button.key for button in buttons if button.key]
        assert len(keys) == len(set(keys)) and not set(keys) & set("HPL")
        on_sheets = [button for sheet in scene.sheets for button in sheet.buttons]
        pools = [self.check([*buttons, *on_sheets, *scene.menu])]
        pools += [self.check([button for button in buttons if button.primary])] * 5
        tools = [button for button in leaves(buttons) if button.tool]
        for gesture in self.gestures(scene, tools):
            preview = SCREEN.preview(view, viewer, gesture)
            check_references(preview)
            pools.append(self.check(preview.buttons))
            tools += [button for button in preview.buttons if button.tool and not gesture.tool]
        for action in (
            self.rng.choice(GAME.actions(view, viewer.seat)),
            match.hint(viewer.seat).action,
        ):
            hint = SCREEN.explain(view, viewer.seat, action)
            (command,) = self.check(hint.buttons)
            assert hint.title and command.order == action
        pools += [[command]] * 2
        pools = [[c for c in pool if not isinstance(c.order, (Abandon, Concede))] for pool in pools]
        return self.give(self.rng.choice(self.rng.choice([pool for pool in pools if pool])))

    def play(self, steps):
        for _ in range(steps):
            if outcome := self.match.outcome:
                check_references(SCREEN.verdict(self.view, outcome))
                return
            if not set(self.match.to_act) & set(self.held):
                return
            self.step()
