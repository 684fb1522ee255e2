"""Built-in maps with random triggers (in version 1's terser form), locks, banes and boards."""

from random import Random
from typing import get_args

import msgspec

from tests.heroquest.position import BASE
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.schema import Board, Quest, When
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.version1 import quest as version1
from undercroft.space.grid import squares_in

MAPS = ("drowned-bell", "salt-works", "twelfth-tide")
THINGS = [{"id": "key", "name": "Key"}, {"id": "fang", "name": "Fang", "attack": 3, "body": 1}]
ITEMS = ("key", "fang", "potion-of-healing", "ring-of-return", "elixir-of-life")
NAMES = ("Vex", "Brand", "Elf")
CHARMS = ("asleep", "afraid", "delayed", "swift", "strength", "rock-skin")


def mischievous(seed, triggers=14, two_boards=None):
    rng = Random(seed)
    first, second = (_Author(rng, name) for name in rng.sample(MAPS, 2))
    quest = first.board(triggers)
    quest["things"] = [*quest.get("things", ()), *second.data.get("things", ()), *THINGS]
    quest["breeds"] = [*quest.get("breeds", ()), *second.data.get("breeds", ())]
    if rng.random() < 0.3:
        quest["goals"] = [rng.choice([{"kind": "flag", "target": "a"}, {"kind": "clear"}])]
    if rng.random() < 0.4 if two_boards is None else two_boards:
        board = second.board(triggers)
        quest["boards"] = [{key: board[key] for key in Board.__struct_fields__ if key in board}]
        ends = {"board": 1, "at": first.square()}, {"board": 2, "at": second.square()}
        quest["passages"] = [dict(zip("ab", ends, strict=True))]
    return msgspec.convert(quest, Quest)


class _Author:
    def __init__(self, rng, name):
        quest = RULESET.scenarios.built_in()[name]
        self.rng, self.data = rng, msgspec.json.decode(msgspec.json.encode(quest))
        start = quest.board.mask(*layout.starts(quest)[0].squares)
        survey = Survey(quest)
        rings = survey.edges.rings(start, survey.reach(start))
        self._squares = [
            BASE.board.grid.xy(square) for ring in rings for square in squares_in(ring)
        ]

    def square(self):
        """Mostly near the start, so that things happen soon."""
        return self._squares[int(len(self._squares) * self.rng.random() ** 3)]

    def board(self, triggers):
        rng, data = self.rng, self.data
        for door in rng.sample(data["doors"], 2):
            door |= rng.choice(
                [{"key": "key"}, {"locked": True}, {"false": True}, {"hidden": True}]
            )
            door["open"] = False
        for monster in rng.sample(data["monsters"], 2):
            monster |= self._nature()
        return data | {"triggers": [version1.trigger(self._trigger()) for _ in range(triggers)]}

    def _nature(self):
        banes = [{"harmed_by": [bane]} for bane in ("fang", "spells", "dagger")]
        return self.rng.choice([*banes, {"temper": "passive"}, {"temper": "fugitive"}, {}])

    def _door(self):
        a, b = self.square()
        door = min(self.data["doors"], key=lambda d: abs(d["a"][0] - a) + abs(d["a"][1] - b))
        return [door["a"], door["b"]]

    def _trigger(self):
        rng = self.rng
        when = rng.choice([*get_args(When), "step", "enter", "enter", "open"])
        trigger = {"when": when, "then": self._steps(2), "repeat": rng.random() < 0.3}
        if when == "open":
            trigger["at"] = self._door()
            trigger["then"] += [{"shut": True, "if": [self._condition()]}] * rng.randrange(2)
        elif when in ("step", "enter", "reveal"):
            trigger["at"] = [self.square() for _ in range(rng.randint(1, 4))]
        elif when == "death":
            trigger |= rng.choice([{}, {"name": "Vex"}, {"name": "Brand"}])
        if when in ("step", "exit", "hero-death"):
            trigger["last"] = rng.random() < 0.3
        return trigger | {"if": [self._condition()] * (rng.random() < 0.3)}

    def _condition(self):
        rng = self.rng
        subjects = {
            "flag": rng.choice("ab"),
            "tally": rng.choice(["round", "gold", "body", "heroes", "monsters"]),
            "roll": 6,
            "skulls": 2,
            "carries": "key",
            "party_carries": "fang",
            "hero": "dwarf",
            "alive": rng.choice(NAMES),
            "near": rng.choice(NAMES),
        }
        test = rng.choice([{}, {}, {"above": 2}, {"not": True}])
        return dict([rng.choice(list(subjects.items()))]) | test

    def _steps(self, depth):
        return [self._step(depth) for _ in range(self.rng.randint(1, depth + 1))]

    def _step(self, depth):
        rng, at = self.rng, self.square()
        who = rng.choice([{}, {}, {"who": rng.choice(["party", "room", *NAMES])}])
        place = rng.choice([{}, {"at": at}])
        monster = {"kind": rng.choice(list(BASE.monsters)), "name": rng.choice(["", "Vex"])}
        personal = {"gold": rng.choice([-20, 30]), "give": rng.choice(ITEMS), "damage": 1}
        personal |= {"take": rng.choice(ITEMS), "dice": 2, "heal": 2, "charm": rng.choice(CHARMS)}
        steps = [{verb: value} | who for verb, value in personal.items()]
        steps += [{"teleport": at} | who] * 2
        steps += [{verb: self._door()} for verb in ("open", "lock", "unlock", "remove", "reveal")]
        steps += [{verb: [at]} for verb in ("reveal", "block", "remove")]
        steps += [{verb: True} for verb in ("card", "wander", "end_turn")]
        steps += [
            {"say": "Hark."},
            {"set": rng.choice("ab")},
            {"count": "b"},
            {"monster": monster | place | self._nature()},
            {"ally": {"name": "Brand", "attack": rng.choice([0, 2])} | place},
            {"piece": {"kind": rng.choice(["chest", "throne", "gateway"]), "at": at}},
            {"trap": {"kind": rng.choice(["pit", "spear", "falling-block"]), "at": at}},
            rng.choice([{"leave": True} | who] * 3 + [{"end": "win"}] + [{"say": "Hush."}] * 6),
        ]
        if depth:
            options = [{"label": label, "then": self._steps(0)} for label in ("Left", "Right")]
            steps += [{"menu": "Which?", "options": options}] * 2
            steps += [{"ask": "Well?", "yes": self._steps(depth - 1), "no": self._steps(0)}] * 2
        step = rng.choice(steps)
        if depth and rng.random() < 0.2:
            return step | {"if": [self._condition()], "else": self._steps(0)}
        return step
