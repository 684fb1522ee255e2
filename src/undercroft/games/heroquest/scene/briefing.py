"""What a Dark Master with only paper must know beside the map."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from undercroft.core.screen.chart import Briefing, Clause, Foe, Remark
from undercroft.core.screen.english import listed, upper_first
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest.kinds import names_in, piece
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.scenario import dungeon, layout, script, spawning
from undercroft.games.heroquest.scenario.schema import XY, Door, Monster, Quest, Thing, Trap
from undercroft.games.heroquest.scene import names, scripts
from undercroft.games.heroquest.scene.scripts import Wording

Points = tuple[Point, ...]

_NUMBERS = ("Move", "Attack", "Defend", "Body", "Mind")
_OFTEN = (
    "“When” happens once, and “Whenever” each time. A door that was kept shut may be tried again."
)
_NOTES = {"reveal": "When this is seen", "enter": "On coming here", "search": "On a search"}
_NOTES |= {"search-doors": "On a search for secret doors"}


def briefing(quest: Quest, kinds: Mapping[str, str] | None = None) -> Briefing:
    """`kinds` says what to call each kind of monster, if not as in play."""
    quest = spawning.bred(quest)
    words = Wording(
        {thing.id: thing.name for thing in quest.things}, kinds=kinds or names_in(quest)
    )
    wandering = layout.wanderer(quest)
    general = [f"Wandering monster: {re.sub('^an? ', '', words.figure(wandering))}."]
    general += [f"Reward: {quest.reward:,} gold, shared."] * bool(quest.reward)
    general += [f"Rule: {each.label}." for each in OPTIONS if each.name in quest.options]
    general += [_thing(it) for it in quest.things if it != Thing(id=it.id, name=it.name)]
    general += [f"After a victory, read “{quest.ending}”"] * bool(quest.ending)
    remarks = [
        Remark(number, points, tuple(clauses))
        for number, board in enumerate(layout.boards(quest), 1)
        for points, clauses in _remarks(board, words)
    ]
    goals = tuple(goal.text for goal in dungeon.goals(quest))
    remarks[:0] = (Remark(1, (), (Clause(text),)) for text in general)
    has_triggers = any(board.triggers for board in layout.boards(quest))
    return Briefing(goals, tuple(remarks), _roster(spawning.called(quest)), _OFTEN * has_triggers)


def _roster(quest: Quest) -> tuple[Foe, ...]:
    """Every monster that can turn up: the rank and file, and then those with names."""
    boards, items = layout.boards(quest), layout.items(quest)
    steps = script.all_steps(trigger for board in boards for trigger in board.triggers)
    placed = (monster for board in boards for monster in board.monsters)
    found = {}
    for stats in (
        *placed,
        *(step.monster for step in steps if step.monster),
        layout.wanderer(quest),
    ):
        it = spawning.lurker(stats, None, items).monster
        numbers = it.move, it.attack, it.base_defend, it.body, it.base_mind
        found[it.named, it.name, numbers] = Foe(
            stats.kind,
            it.name,
            dict(zip(_NUMBERS, numbers, strict=True)),
            piece(stats.kind, it.name),
        )
    return tuple(found[key] for key in sorted(found))


def _remarks(quest: Quest, words: Wording) -> Iterator[tuple[Points, Iterable[Clause]]]:
    def said(at: XY | None, text: str, aloud: str = "") -> tuple[Points, list[Clause]]:
        return _points([at] if at else []), [Clause(text + f" Read “{aloud}”" * bool(aloud))]

    for note in quest.notes:
        if note.text and note.when == "never":
            yield said(note.at, note.text)
        elif note.text:
            yield said(note.at, f"{_NOTES[note.when] if note.at else 'At the start'}:", note.text)
    alike: dict[str, list[XY]] = {}
    for monster in quest.monsters:
        if replace(monster, kind="", letter="") != Monster(kind="", at=monster.at):
            alike.setdefault(upper_first(words.figure(monster)), []).append(monster.at)
    yield from ((_points(squares), [Clause(f"{text}.")]) for text, squares in alike.items())
    for captive in quest.captives:
        text = f"A prisoner: {words.figure(captive)}."
        yield said(captive.at, text + " When freed:" * bool(captive.text), captive.text)
    for trap in quest.traps:
        if trap.kind == "furniture":
            yield said(trap.at, f"A trap: {_harm(trap)}.", trap.text)
    for each in quest.treasure:
        things = (words.the(it) if it in words.own else words.name(it) for it in each.items)
        found = names.goods(each.gold, things) or "nothing"
        yield said(each.at or each.area, f"A search for treasure finds {found}.", each.text)
    for door in quest.doors:
        if oddities := _oddities(door, words.the(door.key) if door.key else ""):
            yield (_beside(door),), [Clause(f"This door {listed(oddities)}.")]
    for trigger in quest.triggers:
        doors = layout.doors_at(quest, trigger.at) if trigger.when == "open" else []
        yield tuple(map(_beside, doors)) or _points(trigger.at), words.trigger(trigger)


def _points(squares: Iterable[XY]) -> Points:
    return tuple((x + 0.5, y + 0.5) for x, y in squares)


def _beside(door: Door) -> Point:
    """Just east or north of it, so that a letter leaves its lock in view."""
    (ax, ay), (bx, by) = door.a, door.b
    return (ax + bx + 1) / 2 + 0.2, (ay + by + 1) / 2 - 0.15


def _harm(trap: Trap) -> str:
    return f"1 Body for each skull on {trap.dice} dice" if trap.dice else f"{trap.damage} Body"


def _oddities(door: Door, key: str) -> list[str]:
    said = {
        f"is locked, and needs {key}": key,
        "is locked": door.locked and not key,
        "is false": door.false,
        "cannot be found by searching": door.hidden,
    }
    return [words for words, holds in said.items() if holds]


def _thing(thing: Thing) -> str:
    keys = (key for key in Thing.__struct_fields__ if key not in ("id", "name", "text"))
    given = ((key, value) for key in keys if (value := getattr(thing, key)))
    facts = [key if it is True else f"{key} {scripts.spoken(str(it))}" for key, it in given]
    return f"{thing.name}{f' ({listed(facts)})' if facts else ''}. {thing.text}".strip()
