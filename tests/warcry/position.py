"""Warcry positions for tests, played with scripted dice and answers.

    game = position(a=(3, 3), x=fighter((5, 3), "fly", wounds=4), walls=[(10, 0, 12, 8)])
    game.attack("a", "x", "6 4 1", answers=["no"])
    assert game.is_down("x")

A one-letter keyword is a fighter, and its id: a to m are red, n to z blue. It is a point, or a
`fighter` with Move 5, Toughness 4, Wounds 10, a 32 mm base and a SWORD unless told otherwise.
Play stands in the combat phase of round 1 with red to activate. Red attacks and has the
initiative, and the victory is Purge.

Dice are numbers in the order rolled, parted by spaces or commas; "1x5" is five 1s. A roll or a
question that is not scripted fails the test, and so does a script that is not used up. But lots
fall on the first choice, and a reaction is declined unless the next answer is one for it. An
answer that is a point is given as (x, y).
"""

import msgspec

from tests.english import english
from tests.scripted import ScriptedTable, numbers
from undercroft.core.engine.game import PERSON, Setup
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import invariants
from undercroft.games.warcry.battlefield import DEPLOYMENTS
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import Faction, Fielded, Weapon
from undercroft.games.warcry.game import Warcry
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.questions import MELEE, MISSILE, NO, PARTING
from undercroft.games.warcry.rules import measuring
from undercroft.games.warcry.scenario.schema import Bridge, Door, Feature, Scenario, Terrain
from undercroft.games.warcry.scene import words
from undercroft.games.warcry.state import BLUE, RED, SEATS, DiceSet, Fighter, Marker, Side, State
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.warband import fielding, looks, muster
from undercroft.games.warcry.warband.library import recast
from undercroft.games.warcry.warband.schema import Member
from undercroft.space import plane

GAME, BASE = Warcry(), Catalogue.of()
SWORD = Weapon(name="Sword", range=1, attacks=3, strength=4, damage=(1, 3))
BOW = Weapon(name="Bow", range=20, attacks=1, strength=4, damage=(1, 3))
NEW_ROUND = "1 2 3 4 5 6  1 1 2 2 3 3"  # red takes the initiative

# The terrain of the worked examples
WALL, PIT, BRIDGE = (10, 0, 12, 8), (16, 4, 19, 16), (15.5, 9, 19.5, 11)
JAMBS, DOORWAY = [(10, 0, 12, 3), (10, 5, 12, 8)], (10.75, 3, 11.25, 5)


class Script(ScriptedTable):
    def __init__(self, dice="", answers=()):
        words = [each if isinstance(each, str) else "{:g},{:g}".format(*each) for each in answers]
        super().__init__(numbers(dice), words)

    def roll(self, roller, die, count, purpose):
        return [0] if purpose == "lot" else super().roll(roller, die, count, purpose)

    def _put(self, seat, question):
        is_scripted = self._answers and self._answers[0] in question.answers
        if question.kind in (MELEE, MISSILE, PARTING) and not is_scripted:
            self._answers.insert(0, NO)
        return super()._put(seat, question)


class Position:
    """A battle in progress. `last` is the table of the latest action."""

    def __init__(self, state, last=None):
        self.state, self.last = state, last or Script()
        self.check()

    def check(self):
        self.last.finish()
        assert not (broken := invariants.broken(self.state)), broken
        return self

    def __getitem__(self, name):
        found = self.state.fighter(name)
        assert found, f"there is no {name}"
        return found

    def is_down(self, name):
        return self[name].status == "down"

    def gap(self, first, second):
        return measuring.gap(self.state, self[first], self[second])

    def sees(self, looker, target):
        return measuring.is_visible(self.state, self[looker], self[target])

    def has_cover(self, attacker, target):
        return measuring.has_cover(self.state, self[attacker], self[target])

    def told(self, kind):
        """The latest action's events of this kind."""
        return [event for event in self.last.events if isinstance(event, kind)]

    def line(self, event):
        """In English."""
        return english(words.line(self.state.content, event))

    def rolled(self):
        """What the latest action's dice were for."""
        return [purpose for _, purpose in self.last.rolls]

    def offered(self):
        """The answers to the latest question."""
        return self.last.questions[-1][1].answers

    # Playing

    def actions(self, seat=None):
        return GAME.actions(self.state, self._seat(seat))

    def refusal(self, action, seat=None):
        """The id of the rule that forbids it, or None."""
        refusal = GAME.refusal(self.state, self._seat(seat), action)
        assert not (refusal and action in self.actions(seat)), f"{action} is offered: {refusal}"
        return refusal.rule if refusal else None

    def do(self, action, dice="", answers=(), seat=None):
        """For the seat that play waits for, unless another is named."""
        seat = self._seat(seat)
        assert not (refusal := GAME.refusal(self.state, seat, action)), f"{action}: {refusal}"
        self.last = Script(dice, answers)
        GAME.apply(self.state, seat, action, self.last)
        return self.check()

    def activate(self, name):
        """Unless it is acting already. The next four methods begin with this."""
        return self if self.state.actor is self[name] else self.do(do.Activate(name))

    def move(self, name, to, dice="", answers=(), **how):
        return self.activate(name).do(do.Move(to, **how), dice, answers)

    def disengage(self, name, to, dice="", answers=(), via=()):
        return self.activate(name).do(do.Disengage(to, via), dice, answers)

    def attack(self, name, target, dice, answers=(), weapon=0):
        return self.activate(name).do(do.Attack(target, weapon), dice, answers)

    def use(self, name, ability, face, target="", dice="", answers=(), door=0):
        return self.activate(name).do(do.Use(ability, face, target, door), dice, answers)

    def end_round(self, dice=NEW_ROUND):
        """Everyone else is taken to have activated. The dice are the next round's initiative."""
        if not self.state.activation:
            ready = (f for f in self.state.warband(self.state.turn) if f.is_ready)
            self.activate(next(ready).id)
        for each in self.state.in_play:
            each.activated, each.waiting = True, False
        self.state.activation.may_wait = False
        return self.do(do.Wait() if self.state.activation.actions else do.Pass(), dice)

    def _seat(self, seat):
        return seat or (GAME.to_act(self.state) or [RED])[0]


def fighter(at, *marks, **fields):
    """With these runemarks, and any fields of its Member or of Fighter. At None, in reserve."""
    return {"at": at, "marks": marks, **fields}


def _enlist(name, given, known):
    """Its entry, and the fields of its Fighter."""
    fields = dict(given) if isinstance(given, dict) else fighter(given)
    at, marks = fields.pop("at"), fields.pop("marks")
    own = {key: fields.pop(key) for key in Member.__struct_fields__ if key in fields}
    usual = {"points": 100, "move": 5, "toughness": 4, "wounds": 10, "base": 32}
    usual |= {"name": name.upper(), "weapons": (SWORD,), "runemarks": marks}
    member, seat = Member(**usual | own), RED if name < "n" else BLUE
    knows = {key: each.id for key, each in known.items() if each.suits(marks)}
    art = f"{seat}-{looks.portraits([member])[0]}"
    entry = recast(
        member, Fielded, id=name, art=art, seat=seat, marks=marks, called=member.name, knows=knows
    )
    placed = {"status": "in", "at": (float(at[0]), float(at[1]))} if at else {}
    return entry, {
        "id": name,
        "seat": seat,
        "group": "dagger" if at else "hammer",
    } | placed | fields


def land(**more):
    """The ground of a `terrain`."""
    return ground(terrain(**more), BASE.feature_kinds)


def terrain(walls=(), pits=(), doors=(), sealed=(), bridges=(), weak=(), features=(), dungeon=True):
    """Of rectangles: `doors` are open and come first, `bridges` are sound and come first. A
    feature is (kind, rectangle), or (kind, middle) for its usual footprint, long from west to east.
    """
    areas = [
        (k, plane.centred(at, *BASE.features[k].size) if len(at) == 2 else at) for k, at in features
    ]
    return Terrain(
        dungeon=dungeon,
        walls=tuple(walls),
        pits=tuple(pits),
        doors=(*(Door(area=a) for a in doors), *(Door(area=a, sealed=True) for a in sealed)),
        bridges=(
            *(Bridge(area=area) for area in bridges),
            *(Bridge(area=area, weakened=True) for area in weak),
        ),
        features=tuple(Feature(kind=kind, area=area) for kind, area in areas),
    )


_TERRAIN = ("walls", "pits", "doors", "sealed", "bridges", "weak", "features", "dungeon")


def position(*, dice="", blue_dice="", abilities=None, objectives=(), treasure=(), **more):
    """`dice` are red's initiative dice. `abilities` are further ones for both sides, by id, with a
    warband file's keys. Treasure is numbered from 1, then objectives. Other keywords are fighters,
    those of `terrain`, `packs`, `options` and fields of State.
    """
    laid = terrain(**{key: more.pop(key) for key in _TERRAIN if key in more})
    own = {
        key: msgspec.convert({"id": key} | each, Ability) for key, each in (abilities or {}).items()
    }
    base = Catalogue.of(more.pop("packs", ()))
    known = own | fielding.common(base, laid.dungeon, more.pop("options", ()))
    enlisted = [_enlist(name, more.pop(name), known) for name in [*more] if len(name) == 1]
    content = base.with_own(
        {
            "factions": {s: Faction(id=s, name=s.capitalize(), roster={}) for s in SEATS},
            "fighters": {entry.id: entry for entry, _ in enlisted},
            "abilities": own,
        }
    )
    fighters = [
        Fighter(catalogue=content.key, radius=muster.radius(entry, laid.dungeon), **fields)
        for entry, fields in enlisted
    ]
    usual = {"name": "Test", "terrain": laid, "deployment": 1, "victory": "purge", "round": 1}
    usual |= {"phase": "combat", "attacker": RED, "initiative": RED, "turn": RED}
    state = State(catalogue=content.key, sides={}, fighters=fighters, **usual | more)
    cards = DEPLOYMENTS[state.deployment - 1]
    for seat, faces, card in zip(SEATS, map(numbers, (dice, blue_dice)), cards, strict=True):
        sets = [DiceSet(face, min(4, faces.count(face))) for face in sorted(set(faces))]
        state.sides[seat] = Side(seat=seat, tunnels=dict(card), dice=sets)
    state.treasure = [Marker(state.number(), at) for at in treasure]
    state.objectives = [Marker(state.number(), at) for at in objectives]
    return Position(state)


def begin(dice="2 1", *, placing="players", options=(), forces=None, **fields):
    """The battle just as it starts: by default, red has won the roll-off for roles. Keywords are
    those of `terrain`, and the scenario's fields; a card given as 0 or None is drawn."""
    laid = terrain(**{key: fields.pop(key) for key in _TERRAIN if key in fields})
    usual = {"version": 1, "game": "warcry", "name": "Test", "terrain": laid}
    usual |= {"deployment": 1, "victory": "purge", "twist": "none"}
    seats, table = dict.fromkeys(SEATS, PERSON), Script(dice)
    setup = Setup(seats, tuple(options), {"placing": placing}, forces=forces or {})
    return Position(GAME.start(Scenario(**usual | fields), setup, table), table)
