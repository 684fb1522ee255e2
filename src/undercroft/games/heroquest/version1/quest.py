"""A quest of version 1 as one of today's. Only its triggers differ: they had steps, not effects.

Any step is taken, however ill-formed, so that a draft opens whole. Each trigger keeps its `Origin`,
by which the checker speaks of it as its author wrote it.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field
from msgspec.structs import asdict

from undercroft.core.content.conditions import Number, Sides
from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.content.entry import Data
from undercroft.core.content.generating import DIFFICULTIES, LENGTHS, Recipe
from undercroft.core.content.story import Lose, Say, Win
from undercroft.core.files import reading
from undercroft.core.files.reading import entry, inside
from undercroft.games.heroquest.board import XY
from undercroft.games.heroquest.scenario.schema import VERSION, FurtherBoard, Quest
from undercroft.games.heroquest.vocabulary import lasting, quest_figures, quest_map, verbs
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, Ask, Choose, If, Option
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_story import DrawCard
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO, Origin, Trigger, When
from undercroft.games.heroquest.vocabulary.terms import Dice

_Tests = tuple[Condition, ...]
_Steps = tuple["_Step", ...]


class _Newcomer(quest_figures.Stats, frozen=True, kw_only=True):
    at: XY | None = None


class _Step(Data, frozen=True, kw_only=True):
    if_: _Tests = field(default=(), name="if")
    say: str = ""
    ask: str = ""
    yes: _Steps = ()
    no: _Steps = ()
    menu: str = ""
    options: tuple["_Option", ...] = ()
    set: str = ""
    to: Number | Literal["round"] | None = None
    roll: Sides | None = None
    count: str = ""
    by: Number | None = None
    gold: Number = 0
    give: str = ""
    take: str = ""
    damage: Dice = 0
    dice: Dice = 0
    heal: Dice = 0
    charm: Literal["asleep", "afraid", "delayed", "swift", "strength", "rock-skin"] | None = None
    teleport: XY | None = None
    leave: bool = False
    who: str = ""
    reveal: tuple[XY, ...] = ()
    open: tuple[XY, ...] = ()
    lock: tuple[XY, ...] = ()
    unlock: tuple[XY, ...] = ()
    shut: bool = False
    monster: _Newcomer | None = None
    ally: quest_figures.Ally | None = None
    piece: quest_map.Piece | None = None
    trap: quest_map.Trap | None = None
    block: tuple[XY, ...] = ()
    remove: tuple[XY, ...] = ()
    card: bool = False
    wander: bool = False
    end_turn: bool = False
    end: Literal["win", "lose"] | None = None
    then: _Steps = ()
    else_: _Steps = field(default=(), name="else")


class _Option(Data, frozen=True, kw_only=True):
    label: str
    if_: _Tests = field(default=(), name="if")
    then: _Steps = ()


class _Trigger(Data, frozen=True, kw_only=True):
    when: When
    at: tuple[XY, ...] = ()
    name: str = ""
    last: bool = False
    instead: bool = False
    repeat: bool = False
    letter: str = ""
    if_: _Tests = field(default=(), name="if")
    then: _Steps


class _Board(FurtherBoard, frozen=True, kw_only=True):
    triggers: tuple[_Trigger, ...] = ()  # type: ignore[assignment]


class _Quest(Quest, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1, le=1)]
    triggers: tuple[_Trigger, ...] = ()  # type: ignore[assignment]
    boards: tuple[_Board, ...] = ()


# Each verb: its effect, that effect's key for the verb's value, and the keys that go with it.
_WHO = ("who",)
_VERBS: dict[str, tuple[Any, str, tuple[str, ...]]] = {
    "say": (Say, "text", ()),
    "ask": (Ask, "text", ("yes", "no")),
    "menu": (Choose, "text", ("options",)),
    "set": (SetFlag, "flag", ("to", "roll")),
    "count": (CountFlag, "flag", ("by",)),
    "gold": (quest_figures.Pay, "amount", _WHO),
    "give": (quest_figures.Give, "item", _WHO),
    "take": (quest_figures.Take, "item", _WHO),
    "damage": (verbs.Damage, "amount", _WHO),
    "dice": (verbs.Damage, "dice", _WHO),
    "heal": (verbs.Heal, "amount", _WHO),
    "charm": (lasting.GiveStatus, "id", _WHO),
    "teleport": (quest_figures.Teleport, "to", _WHO),
    "leave": (quest_figures.Leave, "", _WHO),
    "reveal": (quest_map.Reveal, "at", ()),
    "open": (quest_map.Open, "at", ()),
    "lock": (quest_map.Lock, "at", ()),
    "unlock": (quest_map.Unlock, "at", ()),
    "shut": (quest_map.KeepShut, "", ()),
    "monster": (quest_figures.AddMonster, "", ()),
    "ally": (quest_figures.AddAlly, "", ()),
    "piece": (quest_map.AddPiece, "", ()),
    "trap": (quest_map.AddTrap, "", ()),
    "block": (quest_map.Block, "at", ()),
    "remove": (quest_map.Remove, "at", ()),
    "card": (DrawCard, "", ()),
    "wander": (verbs.Wander, "", ()),
    "end_turn": (verbs.StopTurn, "", ()),
    "end": (Win, "", ()),
    "then": (None, "", ()),
}
# A generated quest said only in its difficulty what had been asked for.
_RECIPES = {f"{hard}, {long}": Recipe(long, hard) for long in LENGTHS for hard in DIFFICULTIES}
_COMPANIONS = tuple(dict.fromkeys(key for _, _, keys in _VERBS.values() for key in keys))


def read(table: dict[str, Any]) -> Quest:
    """From a file's table."""
    return _upgraded(reading.build(table, _Quest))


def scenario(stored: Any) -> Any:
    """A save's quest, as JSON."""
    return _plain(_upgraded(msgspec.convert(stored, _Quest)))


def trigger(stored: Any) -> Any:
    """One of a saved state's, as JSON."""
    return _plain(_Upgrade().trigger(msgspec.convert(stored, _Trigger)))


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _upgraded(quest: _Quest) -> Quest:
    def fields(board: _Quest | _Board) -> dict[str, Any]:
        return asdict(board) | {"triggers": tuple(_Upgrade().trigger(t) for t in board.triggers)}

    boards = tuple(FurtherBoard(**fields(each)) for each in quest.boards)
    changes: dict[str, Any] = {"version": VERSION, "boards": boards}
    changes["generated"] = _RECIPES.get(quest.difficulty.lower())
    return Quest(**fields(quest) | changes)


class _Upgrade:
    """Of one trigger. `old` and `new` are places within it."""

    def __init__(self) -> None:
        self._origin = Origin({"effects": "then", "figure": "name"}, [])

    def trigger(self, given: _Trigger) -> Trigger:
        kept = {key: value for key, value in asdict(given).items() if key not in ("name", "then")}
        effects = self._steps(given.then, "then", "effects")
        return Trigger(figure=given.name, effects=effects, **kept).with_origin(self._origin)

    def _steps(self, steps: _Steps, old: str, new: str) -> tuple[AnyEffect, ...]:
        made: list[AnyEffect] = []
        self._add(steps, old, new, made)
        return tuple(made)

    def _add(self, steps: _Steps, old: str, new: str, made: list[AnyEffect]) -> None:
        for index, step in enumerate(steps):
            was = entry(old, index)
            self._origin.faults.extend(_faults(step, was))
            if not step.if_ and not step.else_:
                self._add_verbs(step, was, new, made)
                continue
            here, then = entry(new, len(made)), list[AnyEffect]()
            self._origin.places[here] = was
            self._add_verbs(step, was, inside(here, "then"), then)
            otherwise = self._steps(step.else_, inside(was, "else"), inside(here, "else"))
            made.append(If(if_=step.if_, then=tuple(then), else_=otherwise))

    def _add_verbs(self, step: _Step, was: str, new: str, made: list[AnyEffect]) -> None:
        for verb, (_, _, keys) in _VERBS.items():
            # In a draft, the answers to a question may stand without it.
            if getattr(step, verb) or (keys != _WHO and any(_has(step, key) for key in keys)):
                if verb == "then":
                    self._add(step.then, inside(was, "then"), new, made)
                else:
                    made.append(self._effect(step, verb, was, entry(new, len(made))))

    def _effect(self, step: _Step, verb: str, was: str, here: str) -> AnyEffect:
        (kind, key, keys), value, places = _VERBS[verb], getattr(step, verb), self._origin.places
        fields = asdict(value) if isinstance(value, Data) else {key: value} if key else {}
        places[here] = inside(was, verb) if isinstance(value, Data) else was
        places[inside(here, key)], places[inside(here, "on")] = (
            inside(was, verb),
            inside(was, "who"),
        )
        for name in (name for name in keys if _has(step, name)):
            given, old, new = getattr(step, name), inside(was, name), inside(here, name)
            if name == "who":
                fields["on"] = _whom(given)
            elif name == "options":
                options = enumerate(step.options)
                fields[name] = tuple(
                    self._option(o, entry(old, n), entry(new, n)) for n, o in options
                )
            else:
                fields[name] = self._steps(given, old, new) if verb == "ask" else given
        if verb == "menu":
            fields.setdefault("options", ())
        effect: AnyEffect = (Lose if step.end == "lose" and kind is Win else kind)(**fields)
        return effect

    def _option(self, option: _Option, old: str, new: str) -> Option:
        then = self._steps(option.then, inside(old, "then"), inside(new, "then"))
        return Option(label=option.label, if_=option.if_, then=then)


def _has(step: _Step, key: str) -> bool:
    return getattr(step, key) not in (None, "", ())


def _whom(who: str) -> str:
    """A figure may bear the name that is now the hero's word."""
    return who.capitalize() if who in THE_HERO else who


def _faults(step: _Step, where: str) -> Iterator[tuple[str, str]]:
    """What today's effects cannot get wrong."""
    given = [verb for verb in _VERBS if getattr(step, verb)]
    if given[1:]:
        yield where, f"a step does one thing, and this has {' and '.join(given)}; split it"
        return
    for key in (key for key in _COMPANIONS if _has(step, key)):
        if not given or key not in _VERBS[given[0]][2]:
            owners = (verb for verb, (_, _, keys) in _VERBS.items() if key in keys)
            yield inside(where, key), f"{key} goes only with {', '.join(owners)}"
    if step.else_ and not step.if_:
        yield inside(where, "else"), "else needs an if; a question has yes and no"
    if step.roll and step.to is not None:
        yield where, "give either to or roll"
