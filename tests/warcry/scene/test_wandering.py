"""Seeded battles, played by pressing whatever the screen offers."""

import re
from math import dist
from random import Random

import msgspec
import pytest

from tests.art import art_ids
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.screen.scene import Gesture, Token, Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.orders import Finish, Steps
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.scene.shapes import to_screen
from undercroft.games.warcry.state import SEATS
from undercroft.space import plane

SCREEN, GAME = RULESET.screen, RULESET.game
ART = art_ids(RULESET.art)
RULES = set(re.findall(r"\*\*(WC-[A-Z]+-\d+)\*\*", RULESET.reference.read_text()))


def check_ids(shown):
    text = msgspec.json.encode(shown).decode()
    art = set(re.findall(r'"art":"([^"]+)"', text)) | set(re.findall(r'"(die-\w+)"', text))
    assert art <= set(ART)
    assert set(re.findall(r'"rule":"([^"]+)"', text)) <= RULES


def leaves(buttons):
    for button in buttons:
        if not button.refusal:
            assert button.menu or button.command or button.tool or button.page, button
            yield from leaves(button.menu) if button.menu else [button]


def check_first_step(state, command):
    action = command.order
    if isinstance(action, Steps | Finish):
        action, _ = SCREEN.follow(state, command.seats[0], action)
    assert not GAME.refusal(state, command.seats[0], action), command


def gestures(state, scene, tools, rng):
    things = [each.at for each in (*state.in_play, *state.treasure, *state.objectives)]
    things += [plane.middle(each.area) for each in (*state.terrain.doors, *state.terrain.features)]
    movers = [each.centre for each in scene.shapes if isinstance(each, Token) and each.draggable]
    x, y = scene.focus or rng.choice(movers or [(15, 11)])

    def near(spread):
        return x + rng.uniform(-spread, spread), y + rng.uniform(-spread, spread)

    yield Gesture(near(8), origin=rng.choice([None, *movers]))
    yield Gesture(near(4), via=(near(2),))
    for at in rng.sample(things, min(2, len(things))) + [each.at for each in state.treasure[:1]]:
        yield Gesture(to_screen(at))
    if state.actor:
        foes = sorted(state.enemies(state.turn), key=lambda f: dist(f.at, state.actor.at))
        yield from (Gesture(to_screen(foe.at)) for foe in foes[:1])
    for tool in tools[:3]:
        at = rng.choice([*tool.points, near(2)])
        yield Gesture(at, tool=tool.tool, origin=near(9) if tool.spans else None)


def offered(match, rng):
    state, seat = match.state, match.to_act[0]
    viewer = Viewer(seat, SEATS, rng.choice(state.warband(seat)).id)
    scene = SCREEN.scene(state, viewer)
    if state.tasks and (pages := [b.page for b in leaves(scene.prompt.buttons) if b.page]):
        viewer = Viewer(seat, SEATS, rng.choice(pages))
        scene = SCREEN.scene(state, viewer)
    buttons = list(leaves(scene.prompt.buttons))
    tools = [each for each in buttons if each.tool]
    rng.shuffle(tools)
    previews = [SCREEN.preview(state, viewer, g) for g in gestures(state, scene, tools, rng)]
    previews.append(SCREEN.explain(state, viewer.seat, match.hint(viewer.seat).action))
    assert scene.prompt.title and scene.prompt.text and previews[-1].buttons
    check_ids([scene, previews])
    on_board = [each for seen in previews for each in leaves(seen.buttons)]
    for button in (*buttons, *on_board):
        if button.command:
            check_first_step(state, button.command)
    pressed = rng.choice([buttons, on_board, on_board, previews[-1].buttons])
    sensible = [b for b in pressed if b.command and not isinstance(b.command.order, do.Delegate)]
    return rng.choice(sensible or previews[-1].buttons).command


def wander(seed, presses, placing):
    rng, maps = Random(seed), list(RULESET.scenarios.built_in().values())
    setup = Setup(dict.fromkeys(SEATS, PERSON), answers={"placing": placing})
    match = Match.start(RULESET, maps[seed % len(maps)], setup, seed, MemoryJournal())
    for _ in range(presses):
        if match.outcome:
            check_ids(SCREEN.verdict(match.state, match.outcome))
            break
        if asked := match.wanted:
            SCREEN.scene(match.state, Viewer(asked.seat, SEATS))
            prompt = SCREEN.question(match.state, asked.seat, asked.question)
            assert [each.answer for each in prompt.buttons] == list(asked.question.answers)
            check_ids(prompt)
            moments = match.answer(asked.seat, rng.choice(prompt.buttons).answer)
        else:
            command = offered(match, rng)
            moments = match.command(command.seats, command.order)
        while moments is not None:
            for moment in moments[-2:]:
                SCREEN.scene(match.state_at(moment), Viewer(SEATS[0], ()))
            moments = match.advance()
    return match


@pytest.mark.parametrize(("seed", "presses", "placing"), [(1, 45, "players"), (2, 25, "referee")])
def test_all_that_is_offered_is_accepted_and_can_be_drawn(seed, presses, placing):
    assert wander(seed, presses, placing).state.round >= 1
