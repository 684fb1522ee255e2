"""Notes into play, an episode at a time. One that fails leaves its sentences to the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Say
from undercroft.formats.notes import goods, locks, outcomes, treasure, tunnels
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.episodes import BLOCK, LINK, LOCK, RULE, Episode, Episodes, Says
from undercroft.formats.notes.meanings import Meaning, Unplayable
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.staging import occasion
from undercroft.formats.notes.wording import Sentence
from undercroft.games.heroquest.scenario.checks.limits import MAX_TEXT
from undercroft.games.heroquest.scenario.schema import Note, Quest, Trigger
from undercroft.games.heroquest.vocabulary.ability import Ask
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.lasting import Grant

MOST_SENTENCES = 60  # of a note that is played
MOST_STEPS = 500  # of a board's triggers
MOST_ENTRIES = 100  # of its other lists, which leaves room for the notes that stay text
_OFTEN = 3  # times that a solo quest names its hero


def play(notes: Sequence[tuple[Spot, Sequence[Sentence]]], may_lock: bool) -> list[list[Sentence]]:
    """For each note, the sentences that need nothing more of the table."""
    spots, solo = [spot for spot, _ in notes], _solo([told for _, told in notes])
    done: list[list[Sentence]] = [[] for _ in notes]
    for spot, told in notes:
        spot.all, spot.solo = spots, solo
        spot.language = told[0].language if told else spot.language
    for index in sorted(range(len(notes)), key=lambda index: _waits(notes[index][1])):
        spot, told = notes[index]
        if len(told) <= MOST_SENTENCES:
            done[index] = _play(spot, told, may_lock)
    return done


def kinds(boards: Sequence[Quest]) -> dict[str, Any]:
    """Those that notes have added on any board, as keys of the quest."""
    return {
        section: tuple({it.id: it for board in boards for it in getattr(board, section)}.values())
        for section in ("door_kinds", "terrain_kinds")
    }


def _solo(notes: Sequence[Sequence[Sentence]]) -> str:
    words = [word for told in notes for sentence in told for word in sentence.words]
    named = Counter(word.senses["CLASS"] for word in words if "CLASS" in word.senses)
    is_solo = len(named) == 1 and not any("HEROES" in word.senses for word in words)
    return next(iter(named)) if is_solo and named.total() >= _OFTEN else ""


def _waits(told: Sequence[Sentence]) -> bool:
    """For the keys and switches of the other notes."""
    return any(isinstance(each, h.Barred | h.Carries) for it in told for each in it.meanings)


def _play(spot: Spot, told: Sequence[Sentence], may_lock: bool) -> list[Sentence]:
    """Begins again whenever an episode fails, since the others may lean on its sentences."""
    unread: set[int] = set()
    before = spot.site.saved()
    while True:
        episodes = Episodes(told, unread)
        failed = {index for each in episodes.all if each.is_in_doubt for index in each.told}
        referring: set[int] = set()
        for episode in () if failed else sorted(episodes.all, key=_is_last):
            try:
                referring |= _unexplained(episode, episodes, told)
                _stage(episode, spot, told, may_lock)
                _check_size(spot)
            except Unplayable:
                failed = episode.told
                break
        if not failed:
            break
        spot.site.restore(before)
        if failed <= unread:
            return []
        unread |= failed
    done = {index for each in episodes.all for index in each.told} - referring
    loose = sorted(episodes.described - done)
    if loose and spot.marks and not episodes.unread:
        text = "".join(told[index].text for index in loose).strip()[:MAX_TEXT]
        when: Any = "reveal" if any(told[index].has("KIND") for index in loose) else "enter"
        spot.add(notes=[Note(text=text, at=spot.at, when=when, letter=spot.letter)])
        done.update(loose)
    return [told[index] for index in sorted(done)]


def _check_size(spot: Spot) -> None:
    quest = spot.site.quest
    lists = (quest.triggers, quest.treasure, quest.notes, spot.site.saved()[1])
    steps = sum(len(each.all_effects) for each in quest.triggers)
    if steps > MOST_STEPS or max(map(len, lists)) > MOST_ENTRIES:
        raise Unplayable


def _is_last(episode: Episode) -> bool:
    """It may need to know what the others open."""
    return episode.event == LOCK or getattr(episode.event, "sought", "") == "doors"


def _unexplained(episode: Episode, episodes: Episodes, told: Sequence[Sentence]) -> set[int]:
    """The sentences that send the table to a card that we lack."""
    steps = outcomes.resolved(episode.steps)
    found = [ware for it in steps if isinstance(it, h.Finds | h.Gets) for ware in it.wares]
    named = {item for each in episode.steps if isinstance(each, h.Refers) for item in each.items}
    if not named <= {each.item for each in found}:
        raise Unplayable
    if all(map(goods.is_whole, found)):
        return set()
    alone = (n for n in episode.told if all(isinstance(it, h.Refers) for it in told[n].meanings))
    referring = {index for index in alone if told[index].has("CARD", "RULEBOOK")}
    if not referring:
        raise Unplayable
    return referring


def _stage(episode: Episode, spot: Spot, told: Sequence[Sentence], may_lock: bool) -> None:
    event, steps = episode.event, outcomes.resolved(episode.steps)
    reads = [index for index, each in enumerate(steps) if isinstance(each, h.Reads)]
    if any(not any(isinstance(it, Says) for it in steps[n + 1 : n + 2]) for n in reads):
        raise Unplayable
    if any(isinstance(each, h.Notices) for each in steps) and not _is_used(told):
        raise Unplayable
    if event == LOCK:
        locks.bar(steps, spot, may_lock)
    elif event == LINK:
        tunnels.link([each.letter for each in steps if isinstance(each, h.Linked)], spot)
        steps = [each for each in steps if not isinstance(each, h.Linked)]
    elif event == RULE:
        for each in (each for each in steps if isinstance(each, h.Forbids)):
            _forbid(each, spot)
        steps = [each for each in steps if not isinstance(each, h.Forbids | h.Notices)]
    elif event == h.Springs():
        sentences = (told[index] for index in sorted(episode.told))
        hows = (it for it in sentences if all(_tells_how(each) for each in it.meanings or [None]))
        treasure.trap(steps, "".join(each.text for each in hows).strip(), spot)
    elif event == BLOCK:
        if h.Collapses() not in steps or not all(isinstance(it, h.Collapses) for it in steps):
            raise Unplayable
        treasure.collapse(spot)
    elif event == h.Travels():
        tunnels.endanger(steps, spot)
    elif tunnels.is_a_crossing(event, steps):
        tunnels.link([], spot)
        if steps[1:]:
            tunnels.endanger(steps[1:], spot)
    else:
        _trigger(event, steps, spot, may_lock)
    if event in (LINK, RULE) and not all(isinstance(each, Says) for each in steps):
        raise Unplayable
    if event in (LOCK, LINK, RULE) and (says := [it for it in steps if isinstance(it, Says)]):
        text = "".join(each.text for each in says).strip()
        spot.add(notes=[Note(text=text, at=spot.at, when="enter", letter=spot.letter)])


def _is_used(told: Sequence[Sentence]) -> bool:
    return any(
        isinstance(each, h.Uses | h.Swings | h.Sent | h.Linked | h.Hurts)
        for it in told
        for each in it.meanings
    )


def _tells_how(meaning: Meaning | None) -> bool:
    return isinstance(meaning, h.Trapped) and meaning.tells_how


def _trigger(event: Meaning, steps: list[Meaning], spot: Spot, may_lock: bool) -> None:
    if not steps:
        raise Unplayable
    if isinstance(event, h.Searches) and event.who.kind == "it":  # "the Elf finds it, if he looks"
        event = changed(
            event,
            who=next(
                (it.who for it in steps if isinstance(it, h.Finds) and it.who.hero), event.who
            ),
        )
    if isinstance(event, h.Uses):
        return _offer(event, steps, spot)
    if not (trigger := occasion(event, spot)):
        raise Unplayable
    if isinstance(event, h.Searches) and not trigger.if_ and not trigger.repeat:
        if event.sought == "treasure":
            if not (steps := treasure.hide(steps, spot.named(event.where.letter))):
                return None
        elif all(isinstance(each, h.Finds) and not each.wares for each in steps):
            return _in_vain(trigger, spot, may_lock)
    who = getattr(event, "who", h.ANYONE)
    if who.hero:  # "if the Dwarf enters, the Dwarf loses" is of one hero
        steps = [_as_he(each, who.hero) for each in steps]
    if (
        isinstance(event, h.Comes)
        and who.is_plural
        and any(isinstance(it, h.Hurts | h.Rolls) for it in steps)
    ):
        raise Unplayable  # once, or each as he comes?
    effects = outcomes.carried_out(steps, spot)
    if not effects:
        raise Unplayable
    if isinstance(event, h.Slain) and any(
        isinstance(it, h.Hurts | h.Heals | h.Sent) for it in steps
    ):
        raise Unplayable  # "he" may be the monster
    gives = any(isinstance(each, h.Finds | h.Gets) for each in steps)
    repeat = trigger.repeat and (trigger.when == "search" or not gives)
    repeat |= any(isinstance(each, Ask) for each in effects) and not gives  # he may think again
    repeat &= not all(isinstance(each, Say) for each in effects)
    spot.add(triggers=[replace(trigger, effects=effects, repeat=repeat, letter=spot.letter)])
    return None


def _as_he(step: Meaning, hero: str) -> Meaning:
    is_he = getattr(step, "who", h.ANYONE).hero == hero
    return changed(step, who=h.ANYONE) if is_he else step  # type: ignore[type-var]


def _in_vain(trigger: Trigger, spot: Spot, may_lock: bool) -> None:
    """A search that finds nothing, where the map has something to find."""
    if trigger.when == "search-traps" and any(spot.holds(it.at) for it in spot.site.quest.traps):
        spot.add(triggers=[replace(trigger, instead=True, repeat=True, letter=spot.letter)])
    elif trigger.when == "search-doors" and any(
        it.secret and spot.holds(it.a, it.b) for it in spot.site.quest.doors
    ):
        locks.bar([h.Barred(h.Doorway(is_secret=True, is_all=True), "hidden")], spot, may_lock)


def _offer(event: h.Uses, steps: list[Meaning], spot: Spot) -> None:
    """Each hero who comes is asked, until one does it."""
    effects = outcomes.carried_out([event, *steps], spot)
    if not isinstance(asked := effects[0], Ask) or event.who.hero not in ("", spot.solo):
        raise Unplayable
    flag = f"used-{spot.letter.lower()}-{len(spot.site.quest.triggers)}"
    is_for_each = event.act != "switch" and not event.who.is_first
    is_for_each &= not any(isinstance(it, h.Finds | h.Gets) for it in steps)
    asked = asked if is_for_each else replace(asked, yes=(SetFlag(flag=flag), *asked.yes))
    unused = () if is_for_each else (Condition(flag=flag, not_=True),)
    trigger = Trigger(
        when="enter", at=(spot.named(event.letter).at,), repeat=True, if_=unused, effects=(asked,)
    )
    spot.add(triggers=[replace(trigger, letter=spot.letter)])


def _forbid(rule: h.Forbids, spot: Spot) -> None:
    if rule.what == "search":
        nothing = Say(text="There is no treasure to be found here.")
        spot.add(triggers=[Trigger(when="search", at=(spot.at,), repeat=True, effects=(nothing,))])
    elif not rule.where.is_room:
        if spot.marks and not rule.is_everywhere:
            raise Unplayable
        silenced = Grant(trait="no-spells", on="party")
        spot.add(triggers=[Trigger(when="start", effects=(silenced,), letter=spot.letter)])
    else:
        raise Unplayable
