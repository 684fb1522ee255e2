"""A player who points and presses at random, and checks all that the screen offers."""

import re
from random import Random

import msgspec

from tests.art import art_ids
from undercroft.core.game import PERSON, Setup
from undercroft.core.journal import MemoryJournal
from undercroft.core.match import Match
from undercroft.core.scene import Gesture, Prop, Token, Viewer
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.actions import Concede, Leave
from undercroft.games.heroquest.catalogue import CONTENT, HEROES, ITEMS
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.space.grid import squares_in

SCREEN, GAME = RULESET.screen, RULESET.game
ART = art_ids(CONTENT / "art.svg")
RULES = set(re.findall(r"HQ-[A-Z]+-\d+", (CONTENT / "rules.md").read_text(encoding="utf-8")))
MOST_STEPS = 600  # in one order, with the machine's replies


def rich_party(rng):
    kits = {
        kind: campaign.Kit(rng.randrange(900), rng.sample(list(ITEMS.values()), 8))
        for kind in HEROES
    }
    return msgspec.json.encode(campaign.Party(campaign.VERSION, kits)).decode()


def leaves(buttons):
    for button in buttons:
        yield button
        yield from leaves(button.menu)


def check_references(data):
    """Every piece of art exists, and so does every rule that is cited."""
    text = msgspec.json.encode(data).decode()
    assert set(re.findall(r'"art":"([^"]+)"', text)) <= ART
    assert set(re.findall(r'"rule":"([^"]+)"', text)) <= RULES


class Wanderer:
    def __init__(self, quest, seed, seats=None, **setup):
        self.rng = Random(seed)
        seats = (seats or dict.fromkeys(HEROES, PERSON)) | {"master": "random"}
        self.match = Match.start(RULESET, quest, Setup(seats, **setup), seed, MemoryJournal())
        self.held = tuple(seat for seat, player in seats.items() if player == PERSON)
        self.given = set()  # the kinds of action and order
        self.settle()

    @property
    def viewer(self):
        return Viewer(
            next(s for s in (*self.match.to_act, *self.held) if s in self.held), self.held
        )

    @property
    def view(self):
        return GAME.view(self.match.state, self.viewer.seat)

    def settle(self):
        for _ in range(MOST_STEPS):
            if self.match.advance() is None:
                return
        known = self.match.state.known
        assert not any(hero.seat in self.held for hero in known.party), "an order never ended"

    def give(self, label, at=None):
        """Press a button of the prompt, or of that square's preview."""
        buttons = SCREEN.scene(self.view, self.viewer).prompt.buttons
        if at:
            gesture = Gesture((at[0] + 0.5, at[1] + 0.5))
            buttons = SCREEN.preview(self.view, self.viewer, gesture).buttons
        command = next(b for b in leaves(buttons) if b.label.startswith(label)).command
        self.match.command(command.seats, command.order)
        self.settle()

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
                    step = SCREEN.follow(self.view, seat, action)
                    assert step, button
                    action = step[0]
                assert set(command.seats) <= set(self.held)
                assert not GAME.refusal(self.view, seat, action), button
                commands.append(command)
        return commands

    def gestures(self, scene, tools):
        rng, known = self.rng, self.view.known
        things = [shape.centre for shape in scene.shapes if isinstance(shape, (Prop, Token))]
        floor = [centre(square) for square in squares_in(known.floor)]
        foes = [centre(monster.at) for monster in known.monsters]
        anywhere = (rng.uniform(-2, 28), rng.uniform(-2, 21))
        for at in [*rng.choices(things, k=3), rng.choice(floor), *foes[:2], anywhere]:
            yield Gesture(at, (rng.choice(floor),) * (rng.random() < 0.15))
        for tool in tools:
            x, y = rng.choice(tool.cells)
            yield Gesture((x + 0.5, y + 0.5), tool=tool.tool)

    def step(self):
        match, view, viewer = self.match, self.view, self.viewer
        scene = SCREEN.scene(view, viewer)
        check_references(scene)
        if asked := match.wanted:
            prompt = SCREEN.question(view, asked.seat, asked.question)
            check_references(prompt)
            assert tuple(button.answer for button in prompt.buttons) == asked.question.answers
            match.answer(asked.seat, self.rng.choice(asked.question.answers))
            return self.settle()
        keys = [button.key for button in scene.prompt.buttons if button.key]
        assert len(keys) == len(set(keys)) and not set(keys) & set("HPL")
        on_sheets = [button for sheet in scene.sheets for button in sheet.buttons]
        pools = [self.check([*scene.prompt.buttons, *on_sheets, *scene.menu])]
        tools = [button for button in leaves(scene.prompt.buttons) if button.tool]
        for gesture in self.gestures(scene, tools):
            preview = SCREEN.preview(view, viewer, gesture)
            check_references(preview)
            assert preview.buttons or not gesture.tool, (gesture, preview)
            pools.append(self.check(preview.buttons))
        # The machine's advice keeps the game moving.
        advice = match.hint(viewer.seat).action
        for action in (self.rng.choice(GAME.actions(view, viewer.seat)), advice):
            hint = SCREEN.explain(view, viewer.seat, action)
            (command,) = self.check(hint.buttons)
            assert hint.title and command.order == action
        pools += [[command]] * 3
        pools = [[command for command in pool if not _gives_up(command)] for pool in pools]
        command = self.rng.choice(self.rng.choice([pool for pool in pools if pool]))
        self.given.add(type(command.order).__name__)
        # As it comes back over the wire.
        kind = RULESET.types.action | RULESET.types.order
        order = msgspec.json.decode(msgspec.json.encode(command.order), type=kind)
        match.command(command.seats, order)
        return self.settle()

    def play(self, steps):
        for _ in range(steps):
            if outcome := self.match.outcome:
                check_references(SCREEN.verdict(self.view, outcome))
                return
            if not set(self.match.to_act) & set(self.held):
                return
            self.step()


def _gives_up(command):
    order = command.order
    is_leaving = isinstance(getattr(order, "then", order), Leave) or getattr(order, "leave", False)
    return is_leaving or isinstance(order, Concede)
