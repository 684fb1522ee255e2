"""A script's blocks, as changes to the set-up and as triggers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from undercroft.core.content.story import Say
from undercroft.core.files.problems import BadInput
from undercroft.formats.heroscribe.pieces import stairs
from undercroft.formats.hquestbuilder import questdown
from undercroft.formats.hquestbuilder.actions import NOTHING_THERE, Setting, Translator, squares_in
from undercroft.formats.hquestbuilder.bestiary import Bestiary
from undercroft.formats.hquestbuilder.layers import Layers
from undercroft.formats.hquestbuilder.questdown import MUDDLED, Action, Block, Event
from undercroft.formats.hquestbuilder.scenery import Scenery
from undercroft.formats.printed import BASE, BOARD, IN_FURNITURE
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import XY, Trigger, When
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_map import (
    KeepShut,
)
from undercroft.games.heroquest.vocabulary.verbs import Damage
from undercroft.space.grid import Mask, union

MAX_EVENTS = 400
MAX_PLACES = 3_000  # that the events name, together
MAX_ARGUMENT = 5_000  # characters, of one event

_OLD_NAMES = {
    "ON_START": "START",
    "ON_EXIT": "EXIT",
    "FINISH": "EXIT",
    "ON_SEARCH_TREASURE": "ON_SEARCH_TREASURES",
    "ON_SEARCH_TRAP": "ON_SEARCH_TRAPS",
    "ON_SEARCH_HIDDENDOOR": "ON_SEARCH_SECRETDOORS",
    "ON_SEARCH_SECRETDOOR": "ON_SEARCH_SECRETDOORS",
}
_AT_THE_MARKER: dict[str, When] = {
    "ON_SHOW": "reveal",
    "ON_ENTER_ROOM": "enter",
    "ON_STEP": "step",
    "ON_SEARCH_TREASURES": "search",
    "ON_SEARCH_TRAPS": "search-traps",
    "ON_SEARCH_SECRETDOORS": "search-doors",
}
_TAKE_NO_SQUARE = _AT_THE_MARKER.keys() - {"ON_STEP"}
_AFTER_ROUND_1 = Condition(tally="round", above=1)  # a new turn comes as the master's ends
_ANYWHERE = {
    "ON_END": Trigger(when="exit", repeat=True, effects=()),
    "ON_END_FIRSTHERO": Trigger(when="exit", effects=()),
    "ON_END_ALLHEROES": Trigger(when="exit", last=True, effects=()),
    "ON_SINGLE_HERO_DEATH": Trigger(when="hero-death", repeat=True, effects=()),
    "ON_ALL_HERO_DEATH": Trigger(when="hero-death", last=True, effects=()),
    "ON_NEW_TURN": Trigger(when="round", repeat=True, if_=(_AFTER_ROUND_1,), effects=()),
}
_STOCK = "The door is locked."


@dataclass
class Script:
    """What the blocks came to."""

    triggers: list[Trigger] = field(default_factory=list)
    starts: dict[int, XY] = field(default_factory=dict)  # by the hero's number; 0 is the party
    exit: Mask = 0


class EventTranslator:
    """It changes the layers as the blocks ask."""

    def __init__(self, layers: Layers, bestiary: Bestiary, report: Report) -> None:
        self._layers, self._bestiary, self._report = layers, bestiary, report
        self._scenery = Scenery(layers, bestiary)
        self._translator = Translator(layers, self._scenery, bestiary, report)
        self._script = Script()

    def translate(self, blocks: list[Block], wandering: list[Action]) -> Script:
        self._within_limits([(block, event) for block in blocks for event in block.events])
        cues = [
            (block, _renamed(event))
            for block in filter(self._runs, blocks)
            for event in block.events
        ]
        actions = list(questdown.every([*wandering, *(a for b in blocks for a in b.body)]))
        for at in _named_by(actions, "HIDE"):
            self._scenery.expect_hiding(at)
        shown = {self._layers.door_at(at) for at in _named_by(actions, "SHOW", "OPEN")}
        for block, event in cues:
            self._set_up(block, event)
        for block, event in cues:
            self._secure(block, event, shown)
        # A death comes last, as it may be that of a monster which a later block adds.
        order = sorted(range(len(cues)), key=lambda n: cues[n][1].name == "ON_DEATH")
        made = {n: list(self._triggers(*cues[n])) for n in order}
        triggers = [trigger for n in sorted(made) for trigger in made[n]]
        if steps := self._translator.steps(wandering, Setting("wanderingMonster")):
            triggers.append(Trigger(when="wandering", repeat=True, effects=steps))
        self._script.triggers = [t for t in (*triggers, *self._translator.deaths) if t.effects]
        self._scenery.withhold()
        return self._script

    def _within_limits(self, cues: list[tuple[Block, Event]]) -> None:
        if len(cues) > MAX_EVENTS:
            raise BadInput("notes", f"it has {len(cues):,} events; the limit is {MAX_EVENTS}")
        for block, event in cues:
            if len(event.argument) > MAX_ARGUMENT:
                message = f"an event is too long; the limit is {MAX_ARGUMENT:,} characters"
                raise BadInput(block.where, message)
        if (count := sum(len(self._marked(*cue)) for cue in cues)) > MAX_PLACES:
            message = f"its events name {count:,} squares; the limit is {MAX_PLACES:,}"
            raise BadInput("notes", message)

    def _runs(self, block: Block) -> bool:
        if block.marker and block.marker not in self._layers.marks:
            self._report.warn(block.where, "A script's marker is not on the map, so it never runs.")
            return False
        return True

    def _marked(self, block: Block, event: Event) -> list[XY]:
        """The squares or the marker that the event names, or else the block's marker."""
        marks, place = self._layers.marks, questdown.attributes(event.argument)[0]
        if named := squares_in(place) or marks.get(place.lower()):
            return list(dict.fromkeys(named))
        return [] if place and event.name not in _TAKE_NO_SQUARE else marks.get(block.marker, [])

    def _set_up(self, block: Block, event: Event) -> None:
        layers, script = self._layers, self._script
        places, is_sound = self._marked(block, event), True
        if event.name == "START":
            number = re.fullmatch("[0-9]{1,3}", event.argument)
            places = layers.marks.get(block.marker, []) if number else places
            hero = int(number[0]) if number else 0
            if (is_sound := bool(places)) and hero <= len(BASE.heroes):
                script.starts.setdefault(hero, places[0])
        elif event.name == "EXIT":
            script.exit |= (squares := self._way_out(places))
            is_sound = bool(squares)
        elif event.name == "HIDE_ON":
            is_sound = all([self._scenery.hide_at_first(at) for at in places] or [False])
        elif event.name == "MONSTER_ON":
            attributes = questdown.attributes(event.argument)[1]
            is_sound = bool(places) and all(at in layers.monsters for at in places)
            floor = layers.floor
            for at in (at for at in places if at in layers.monsters):
                monster = layers.monsters[at]
                layers.monsters[at] = self._bestiary.altered(
                    monster, attributes, floor, block.where
                )
        if not is_sound:
            self._report.warn(block.where, NOTHING_THERE)

    def _way_out(self, places: list[XY]) -> Mask:
        layers = self._layers
        flights = stairs(layers.pieces.values())
        return (
            BOARD.mask(*places) | union(f for f in flights if f & BOARD.mask(*places))
        ) & layers.floor

    def _doors(self, block: Block, event: Event) -> list[XY]:
        return list(
            dict.fromkeys(filter(None, map(self._layers.door_at, self._marked(block, event))))
        )

    def _secure(self, block: Block, event: Event, shown: set[XY | None]) -> None:
        """Doors that a script keeps shut, or that only it may find."""
        layers = self._layers
        if event.name == "ON_OPEN":
            for key in self._doors(block, event):
                if _always_locks(block.body):
                    layers.doors[key] = replace(
                        layers.doors[key], locked=not layers.doors[key].false, open=False
                    )
        elif event.name == "ON_SEARCH_SECRETDOORS":
            searched = union(map(layers.board.area, self._marked(block, event)))
            for key, door in layers.doors.items():
                if key in shown and door.secret and BOARD.mask(door.a, door.b) & searched:
                    layers.doors[key] = replace(door, hidden=True)

    def _triggers(self, block: Block, event: Event) -> Iterator[Trigger]:
        layers, setting = self._layers, Setting(block.where)
        letter = block.marker.upper() if len(block.marker) <= 2 else ""
        places = self._marked(block, event)
        usual = Trigger(when="start", repeat=event.repeat, letter=letter, effects=())
        match event.name:
            case "ON_OPEN":
                yield from self._tries(block, event, replace(usual, when="open"))
                return
            case "START" | "HIDE_ON" | "MONSTER_ON":
                trigger = replace(usual, repeat=False)
                last_words = questdown.attributes(event.argument)[1].get("ON_DEATH", "")
                for at in (at for at in places if last_words and at in layers.monsters):
                    then = self._translator.last_words(last_words, setting)
                    yield replace(trigger, when="death", at=(layers.monsters[at].at,), effects=then)
            case "EXIT":
                trigger = replace(usual, when="exit", at=BOARD.points(self._way_out(places)))
            case "ON_TRAP_TRIGGER":
                keys = (at if at in layers.traps else layers.piece_at(at) for at in places)
                traps = tuple(dict.fromkeys(key for key in keys if key and key in layers.traps))
                trigger = replace(usual, when="trap", at=traps, repeat=True)
            case "ON_DEATH":
                lairs = [layers.monsters[at].at for at in places if at in layers.monsters]
                lairs += [at for at in places if at in self._translator.births - {*lairs}]
                trigger = replace(usual, when="death", at=tuple(lairs))
            case name if name in _AT_THE_MARKER:
                squares = BOARD.points(BOARD.mask(*places) & ~layers.rock)
                trigger = replace(usual, when=_AT_THE_MARKER[name], at=squares)
                trigger = replace(trigger, repeat=event.repeat and name != "ON_SHOW")
            case name if name in _ANYWHERE:
                trigger = replace(_ANYWHERE[name], letter=letter)
            case _:
                self._report.warn(block.where, MUDDLED)
                return
        if not trigger.at and trigger.when != "start" and event.name not in _ANYWHERE:
            self._report.warn(block.where, NOTHING_THERE)
            return
        if event.name in ("EXIT", "ON_STEP"):
            trigger = replace(trigger, last=event.last)
        steps = self._translator.steps(block.body, setting)
        if trigger.when.startswith("search"):
            steps = steps or (Say(text="You find nothing."),)
            trigger = replace(trigger, instead=trigger.when != "search")
        trigger = replace(trigger, effects=steps)
        yield from self._sprung(trigger) if trigger.when == "trap" else [trigger]

    def _sprung(self, trigger: Trigger) -> Iterator[Trigger]:
        """Harm that the text tells of comes on top of a trap's. Furniture has none but that."""
        traps, steps = self._layers.traps, trigger.effects
        harms = [(n, step) for n, step in enumerate(steps) if isinstance(step, Damage)]
        furniture = tuple(key for key in trigger.at if harms and traps[key].kind == IN_FURNITURE)
        if others := tuple(key for key in trigger.at if key not in furniture):
            yield replace(trigger, at=others)
        if furniture:
            first, harm = harms[0]
            for key in furniture:
                traps[key] = replace(traps[key], damage=harm.amount or 1, dice=harm.dice)
            yield replace(trigger, at=furniture, effects=steps[:first] + steps[first + 1 :])

    def _tries(self, block: Block, event: Event, usual: Trigger) -> Iterator[Trigger]:
        layers, translate = self._layers, self._translator.steps
        if not (keys := self._doors(block, event)):
            self._report.warn(block.where, NOTHING_THERE)
        if doors := [layers.doors[key] for key in keys]:
            sides = tuple(dict.fromkeys(side for door in doors for side in (door.a, door.b)))
            if _always_locks(block.body):
                steps = translate(block.body, Setting(block.where))
                yield replace(usual, at=sides, repeat=True, effects=steps)
            else:
                steps = translate(block.body, Setting(block.where, (KeepShut(),), _STOCK))
                yield replace(usual, at=sides, effects=steps)


def _renamed(event: Event) -> Event:
    return Event(_OLD_NAMES.get(event.name, event.name), event.argument, event.repeat, event.last)


def _named_by(actions: list[Action], *names: str) -> list[XY]:
    return list({at: None for a in actions if a.name in names for at in squares_in(a.argument)})


def _always_locks(body: list[Action]) -> bool:
    return any(action.name == "LOCKED" for action in body)
