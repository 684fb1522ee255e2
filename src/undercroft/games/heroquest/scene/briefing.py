"""What a Dark Master with only paper must know beside the map."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from undercroft.core.screen.chart import Briefing, Clause, Foe, Remark
from undercroft.core.screen.message import Text, capital, listed, say, sentences
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.kinds import names_in, piece
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.scenario import dungeon, layout, script, spawning
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Door,
    Monster,
    Patch,
    Piece,
    Quest,
    Stats,
    Thing,
    Trap,
)
from undercroft.games.heroquest.scene import campaign_lines, names, trigger_lines
from undercroft.games.heroquest.vocabulary import nature

Points = tuple[Point, ...]

_NUMBERS = ("Move", "Attack", "Defend", "Body", "Mind")
_OFTEN = (
    "“When” happens once, and “Whenever” each time. A door that was kept shut may be tried again."
)
_NOTES = {"reveal": "When this is seen", "enter": "On coming here", "search": "On a search"}
_NOTES |= {"search-doors": "On a search for secret doors", "search-traps": "On a search for traps"}
_NOTES |= {"step": "On stepping here", "open": "On trying this door", "trap": "When this springs"}
_NOTES |= {"death": "When this monster dies", "wandering": "For the wandering monster"}


def briefing(quest: Quest, kinds: Mapping[str, str] | None = None) -> Briefing:
    """`kinds` says what to call each kind of monster, if not as in play."""
    quest = spawning.spelt_out(quest)
    catalogue, named = (
        quest.catalogue,
        spawning.called(quest, names_in(quest) if kinds is None else kinds),
    )
    general = [f"Wandering monster: {layout.wanderer(named).in_words(catalogue, 'bare')}."]
    general += [
        f"Reward: {quest.reward:,} gold, {'each' if quest.reward_each else 'shared'}."
    ] * bool(quest.reward)
    general += [f"Rule: {each.label}." for each in OPTIONS if each.name in quest.options]
    general += [_thing(catalogue, it) for it in quest.things if it != Thing(id=it.id, name=it.name)]
    kinds_met = dict.fromkeys(catalogue.monsters[each.kind] for each in _monsters(quest))
    general += [f"{it.name}: {text}" for it in kinds_met if (text := _powers(catalogue, it))]
    general += [f"{it.name}: {text}" for it in _fixtures(quest) if (text := catalogue.text(it))]
    general += [f"After a victory, read “{quest.ending}”"] * bool(quest.ending)
    general += campaign_lines.lines(quest)
    remarks = [
        Remark(number, points, tuple(clauses))
        for number, boards in enumerate(
            zip(layout.boards(quest), layout.boards(named), strict=True), 1
        )
        for points, clauses in _remarks(*boards)
    ]
    goals = tuple(str(goal.text) for goal in dungeon.goals(quest))
    remarks[:0] = (Remark(1, (), (Clause(text),)) for text in general)
    roster = _roster(spawning.called(quest, names_in(quest)))
    return Briefing(goals, tuple(remarks), roster, _OFTEN * bool(layout.triggers(quest)))


def _monsters(quest: Quest) -> list[Stats]:
    """Every one that can turn up."""
    placed = (monster for board in layout.boards(quest) for monster in board.monsters)
    added = script.only(Stats, script.effects(layout.triggers(quest)))
    return [*placed, *added, layout.wanderer(quest)]


def _fixtures(quest: Quest) -> Iterable[Fixture]:
    """Each kind that lies on a board, or that a trigger adds."""
    catalogue = quest.catalogue
    sections = {Patch: "terrain", Trap: "traps", Door: "doors", Piece: "furniture"}
    return dict.fromkeys(
        getattr(catalogue, section)[kind]
        for _, part in script.parts("", quest)
        for table, section in sections.items()
        if isinstance(part, table) and (kind := getattr(part, "kind", ""))
    )


def _leads(to: tuple[XY, ...]) -> str:
    if len(to) == 1:
        return f"leads to {list(to[0])}"
    step, least = (1, 2) if len(to) > 6 else (6 // len(to), 1)
    rolls = (range(least + k * step, least + (k + 1) * step) for k in range(len(to)))
    rows = (f"{' or '.join(map(str, r))}: {list(at)}" for r, at in zip(rolls, to, strict=True))
    return f"leads by {'two red dice' if least > 1 else 'a red die'} to ({'; '.join(rows)})"


def _powers(catalogue: Catalogue, kind: MonsterKind) -> Text:
    facts = listed(nature.facts(kind, catalogue))
    return sentences(
        facts and say("It {facts}.", facts=facts), catalogue.text(kind) if kind.abilities else ""
    )


def _roster(quest: Quest) -> tuple[Foe, ...]:
    """The rank and file, and then those with names."""
    found, catalogue = {}, quest.catalogue
    for stats in _monsters(quest):
        it = spawning.lurker(catalogue, stats, None).monster
        numbers = it.move, it.attack, it.base_defend, it.body, it.base_mind
        found[it.named, it.name, numbers] = Foe(
            names.portrait(it),
            it.name,
            dict(zip(_NUMBERS, numbers, strict=True)),
            str(piece(catalogue.monsters[it.kind], it.name)),
        )
    return tuple(found[key] for key in sorted(found))


def _remarks(quest: Quest, named: Quest) -> Iterator[tuple[Points, Iterable[Clause]]]:
    """`named` is the same board, with its monsters as they are to be called."""
    catalogue = quest.catalogue

    def said(at: XY | None, text: str, aloud: str = "") -> tuple[Points, list[Clause]]:
        return _points([at] if at else []), [Clause(text + f" Read “{aloud}”" * bool(aloud))]

    for note in quest.notes:
        if note.text and note.when == "never":
            yield said(note.at, note.text)
        elif note.text:
            when = _NOTES[note.when] if note.at or note.when != "reveal" else "At the start"
            if note.secret:
                yield said(note.at, f"{when}, for you alone: {note.text}")
            else:
                yield said(note.at, f"{when}:", note.text)
    alike: dict[str, list[XY]] = {}
    for monster, called in zip(quest.monsters, named.monsters, strict=True):
        if replace(monster, kind="", letter="", facing=None) != Monster(kind="", at=monster.at):
            alike.setdefault(str(capital(called.in_words(catalogue))), []).append(monster.at)
    yield from ((_points(squares), [Clause(f"{text}.")]) for text, squares in alike.items())
    for captive in quest.captives:
        text = f"A prisoner: {captive.in_words()}."
        yield said(captive.at, text + " When freed:" * bool(captive.text), captive.text)
    for trap in quest.traps:
        if catalogue.traps[trap.kind].is_in_furniture:
            yield said(trap.at, f"A trap: {_harm(trap)}.", trap.text)
    for patch in quest.terrain:
        if catalogue.terrain[patch.kind].leads:
            where = _leads(patch.to) if patch.to else "leads to the other square with this letter"
            yield _points(patch.at or patch.areas), [Clause(f"This {where}.")]
    for each in quest.treasure:
        held = Counter(catalogue.items[item] for item in each.items).items()
        things = (
            it.noun("the") if it.origin == "quest" and n == 1 else nouns.some(it, n)
            for it, n in held
        )
        found = listed([nouns.goods(catalogue, each.gold, ()), *things]) or "nothing"
        yield said(each.at or each.area, f"A search for treasure finds {found}.", each.text)
    for door in quest.doors:
        if oddities := _oddities(door, str(catalogue.noun(door.key, "the")) if door.key else ""):
            yield (_beside(door),), [Clause(f"This door {listed(oddities)}.")]
    for trigger in named.triggers:
        doors = layout.doors_at(quest, trigger.at) if trigger.when == "open" else []
        clauses = (
            Clause(str(text), depth) for text, depth in trigger_lines.whole(trigger, catalogue)
        )
        yield tuple(map(_beside, doors)) or _points(trigger.at), clauses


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
        f"never opens, but {door.to and _leads(door.to)}": door.to,
        "cannot be found by searching": door.hidden,
    }
    return [words for words, holds in said.items() if holds]


def _thing(catalogue: Catalogue, thing: Thing) -> str:
    keys = (
        key for key in Thing.__struct_fields__ if key not in ("id", "name", "text", "abilities")
    )
    given = ((key, value) for key in keys if (value := getattr(thing, key)))
    facts = [key if it is True else f"{key} {str(it).replace('-', ' ')}" for key, it in given]
    powers = "".join(f" {each.describe(catalogue)}" for each in thing.abilities)
    return f"{thing.name}{f' ({listed(facts)})' if facts else ''}. {thing.text}".strip() + powers
