"""A player who points and presses at random, and checks all that the screen offers.

Each game's own says where it points, and takes a `step`.
"""

import re
from functools import cache
from random import Random

import msgspec

from tests.art import art_ids
from tests.english import in_english
from undercroft.core.engine.game import PERSON
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.screen.scene import Gesture, Viewer


def leaves(buttons):
    for button in buttons:
        yield button
        yield from leaves(button.menu)


@cache
def _references(art, reference):
    rules = re.findall(r"[A-Z]+-[A-Z]+-\d+", reference.read_text(encoding="utf-8"))
    return art_ids(art), set(rules)


def check_references(ruleset, data):
    """Every piece of art exists, and so does every rule that is cited."""
    art, rules = _references(ruleset.art, ruleset.reference)
    text = msgspec.json.encode(data).decode()
    assert not set(re.findall(r'"art":"([^"]+)"', text)) - art
    assert not set(re.findall(r'"rule":"([^"]+)"', text)) - rules


class Wandering:
    most_steps = 1500  # in one order, with the bot's replies
    arranged = list  # how a question's buttons must agree with its answers

    def __init__(self, ruleset, scenario, setup, seed):
        self.rng = Random(seed)
        self.match = Match.start(ruleset, scenario, setup, seed, MemoryJournal())
        self.ruleset = in_english(self.match.ruleset)
        self.game, self.screen = self.ruleset.game, self.ruleset.screen
        self.held = tuple(seat for seat, player in setup.seats.items() if player == PERSON)
        self.given = set()  # the kinds of action and order
        self.settle()

    @property
    def viewer(self):
        seat = next(s for s in (*self.match.to_act, *self.held) if s in self.held)
        return Viewer(seat, self.held)

    @property
    def view(self):
        return self.game.view(self.match.state, self.viewer.seat)

    @property
    def known(self):
        return self.match.state.known

    @property
    def scene(self):
        return self.screen.scene(self.view, self.viewer)

    def is_waited_for(self):
        """When the bot plays on and on: whether this player should have had a say."""
        return self.match.under_orders

    def settle(self):
        for _ in range(self.most_steps):
            if self.match.advance() is None:
                return
        assert not self.is_waited_for(), "an order never ended"

    def give(self, command):
        """As it comes back over the wire."""
        self.given.add(type(command.order).__name__)
        kind = self.ruleset.types.action | self.ruleset.types.order
        order = msgspec.json.decode(msgspec.json.encode(command.order), type=kind)
        self.match.command(command.seats, order)
        self.settle()

    def press(self, label, at=None):
        """A button of the prompt, or of that square's preview."""
        buttons = self.scene.prompt.buttons
        if at:
            gesture = Gesture((at[0] + 0.5, at[1] + 0.5))
            buttons = self.screen.preview(self.view, self.viewer, gesture).buttons
        self.give(next(b for b in leaves(buttons) if b.label.startswith(label)).command)

    def check(self, buttons):
        """The commands that these give, each tried as `Match` would, short of playing it."""
        commands, state = [], self.match.state
        for button in leaves(buttons):
            uses = [button.command, button.answer, button.menu, button.tool, button.refusal]
            assert button.label and sum(map(bool, uses)) == 1, button
            if command := button.command:
                action, seat = command.order, command.seats[0]
                if not isinstance(action, self.ruleset.types.action):
                    for seat in (each for each in self.match.to_act if each in command.seats):
                        step = self.screen.follow(self.game.view(state, seat), seat, command.order)
                        assert step, button
                        if (action := step[0]) is not None:  # or else it waits for the next
                            break
                assert set(command.seats) <= set(self.held)
                assert not self.game.refusal(self.game.view(state, seat), seat, action), button
                commands.append(command)
        return commands

    def check_scene(self, scene):
        """The commands that it gives without any pointing."""
        keys = [button.key for button in scene.prompt.buttons if button.key]
        assert len(keys) == len(set(keys)) and not set(keys) & set("HPL")
        on_sheets = [button for sheet in scene.sheets for button in sheet.buttons]
        return self.check([*scene.prompt.buttons, *on_sheets, *scene.menu])

    def advice(self):
        """The bot's, which keeps the game moving. Any other action can be explained too."""
        view, seat = self.view, self.viewer.seat
        for action in self.rng.choice(self.game.actions(view, seat)), self.match.hint(seat).action:
            hint = self.screen.explain(view, seat, action)
            (command,) = self.check(hint.buttons)
            assert hint.title and command.order == action
        return command

    def answer(self):
        asked = self.match.wanted
        prompt = self.screen.question(self.view, asked.seat, asked.question)
        check_references(self.ruleset, prompt)
        offered = [button.answer for button in prompt.buttons]
        assert self.arranged(offered) == self.arranged(asked.question.answers)
        self.match.answer(asked.seat, self.rng.choice(asked.question.answers))
        self.settle()

    def play(self, steps):
        for _ in range(steps):
            if outcome := self.match.outcome:
                check_references(self.ruleset, self.screen.verdict(self.view, outcome))
                return
            if not set(self.match.to_act) & set(self.held):
                return
            scene = self.scene
            check_references(self.ruleset, scene)
            if self.match.wanted:
                self.answer()
            else:
                self.step(scene)
