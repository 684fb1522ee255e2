"""The notes that a quest leaves to the table, as the host or a friend meets them (HQ-HOST-2)."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.content.effects import walk
from undercroft.core.files.document import Document, Path, document_of
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.core.match.corrections import Choice, Steps
from undercroft.core.match.notes import Offer, OpenNote, Query
from undercroft.core.screen.message import Message, Text, listed, say, written
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest import steps as host
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.rules.quest import notes
from undercroft.games.heroquest.scenario import answers, layout, script, tally
from undercroft.games.heroquest.scenario.schema import XY, Note, Quest, Thing, Trigger
from undercroft.games.heroquest.scene import names, trigger_lines
from undercroft.games.heroquest.state import Hero, Known, Noted, State
from undercroft.games.heroquest.steps import PARTY, Script
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, Ask, Choose
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster, Give
from undercroft.games.heroquest.vocabulary.quest_profile import SetProfile
from undercroft.games.heroquest.vocabulary.quest_story import DrawCard
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO, of_the_hero
from undercroft.games.heroquest.vocabulary.verbs import Wander

_GONE = say("That note has since been changed in the quest, or taken out.")
_MOMENTS = {
    "reveal": say("When its square is first seen"),
    "enter": say("When a hero comes there"),
    "step": say("When a hero steps on its square"),
    "open": say("When a hero tries the door"),
    "search": say("When a hero searches there for treasure"),
    "search-traps": say("When a hero searches there for traps"),
    "search-doors": say("When a hero searches there for secret doors"),
    "trap": say("When the trap has sprung"),
    "death": say("When the monster dies"),
    "wandering": say("When the wandering monster is drawn"),
}


class HeroQuestNotes:
    effects: Path = ("triggers", 0, "effects")
    things: Path = ("things",)

    def are_open(self, state: State) -> bool:
        return bool(state.hidden.noted and notes.in_turn(state))

    def open(self, scenario: Quest, state: State) -> Sequence[OpenNote]:
        return [_opened(scenario, state, number) for number in notes.in_turn(state)]

    def kept(self, scenario: Quest, state: State) -> dict[str, Steps]:
        kept = (each for each in state.hidden.noted if each.status == "kept")
        return {it.key: _done(each).steps for each in kept if (it := _placed(scenario, each))}

    def done_for(self, state: State, number: int) -> Steps:
        return _done(state.hidden.noted[number]).steps

    def board(self, state: State) -> int:
        return state.known.board_number

    def queries(self, scenario: Quest) -> Sequence[Query]:
        return [_query(scenario, each) for each in answers.answerable(scenario)]

    def answered(self, scenario: Quest, key: str, steps: Steps | None) -> Quest:
        if not (placed := next((it for it in answers.answerable(scenario) if it.key == key), None)):
            raise BadInput("", _GONE)
        if steps is None:
            return answers.answered(scenario, placed, None, ())
        host.check(scenario.catalogue, given := host.read(steps))
        return answers.answered(scenario, placed, given.effects, given.things)

    def worksheet(self, scenario: Quest, board: int, steps: Steps, *, spoils: bool) -> Document:
        one, made = layout.boards(scenario)[board - 1], {each.get("id") for each in steps.things}
        if not spoils:
            secrets = (*naming.OWN_KINDS, "monsters", "captives", "triggers", "notes")
            one = replace(one, **dict.fromkeys(secrets, ()), wandering="")
        document = document_of(one)
        trigger = {**document_of(Trigger(when="start")), "effects": list(steps.effects)}
        things = (each for each in document.get("things", ()) if each["id"] not in made)
        return document | {
            "triggers": [trigger, *document.get("triggers", ())],
            "things": [*steps.things, *things],
        }

    def with_new_item(self, steps: Steps) -> Steps:
        given = host.drafted(steps)
        name = naming.unused("New Item", [thing.id for thing in given.things])
        things = (*given.things, Thing(id=slug(name), name=name))
        return Script(effects=(*given.effects, Give(item=slug(name))), things=things).steps

    def tidy(self, steps: Steps) -> Steps:
        return host.drafted(steps).steps

    def check(self, scenario: Quest, steps: Steps) -> None:
        host.check(scenario.catalogue, host.read(steps))


def _placed(quest: Quest, noted: Noted) -> answers.Placed | None:
    """A game that an earlier release began does not say which note it is."""
    place = noted.board, noted.note.number
    return next((it for it in answers.answerable(quest) if (it.board, it.number) == place), None)


def _title(letter: str) -> Text:
    return say("Note {letter}", letter=letter) if letter else say("Note")


def _opened(quest: Quest, state: State, number: int) -> OpenNote:
    known, noted = state.known, state.hidden.noted[number]
    placed, note, hero = _placed(quest, noted), noted.note, known.hero(noted.hero)
    is_here = placed and noted.board == known.board_number
    hero = hero if hero and hero.status == "in" else None
    meant = None if note.when == "enter" else hero  # a room's note is as often about another
    offers = _offers(known.catalogue, placed.note, known, meant) if placed and is_here else ()
    done = _done(noted)
    catalogue = replace(quest, things=(*quest.things, *done.things)).catalogue
    text = written(note.text) or say("Somebody stands here, and the quest does not say who.")
    # Only the Dark Master may read on, and a lettered note may go on to another moment.
    if placed and note.secret and not note.letter and (played := _played(quest, placed.note)):
        text = say("{note} (Already played: {played})", note=text, played=written(played))
    return OpenNote(
        number,
        placed.key if placed else "",
        _title(note.letter),
        text,
        note.secret,
        hero.id if hero else "",
        tuple(replace(each, is_taken=n in noted.taken) for n, each in enumerate(offers)),
        tuple(line.text for line in trigger_lines.lines(done.effects, catalogue)),
    )


def _done(noted: Noted) -> Script:
    """What was done alike to several heroes is done to those with him, or to all.

    What was done to a hero whom the note names is done to him.
    """
    effects: list[AnyEffect] = []
    for deed in noted.deeds:
        alike = [each.hero for each in noted.deeds if each.effect == deed.effect]
        if deed.heroes > 1 and len(set(alike)) == 1 and _names(noted.note.text, deed.hero):
            effects += host.aimed((deed.effect,), deed.hero.title())
        elif not deed.hero or len(set(alike)) == 1:
            effects.append(deed.effect)
        elif deed.hero == alike[0]:
            effects += host.aimed((deed.effect,), PARTY if len({*alike}) >= deed.heroes else "room")
    return Script(effects=tuple(effects), things=tuple(dict.fromkeys(noted.things)))


def _names(text: str, hero: str) -> bool:
    return hero in re.findall(r"\w+", text.casefold())


def _query(quest: Quest, placed: answers.Placed) -> Query:
    note, (effects, things) = placed.note, answers.answer_to(quest, placed)
    who = say("Who stands on {letter}?", letter=note.letter)
    who = who if note.letter else say("Who stands here?")
    is_opening = note.when == "reveal" and not note.at
    return Query(
        placed.key,
        _title(note.letter),
        who if note.vacant else say("What does this note do?"),
        say("When the quest starts") if is_opening else _MOMENTS[note.when],
        written(note.text),
        placed.board,
        _middle(note.at) if note.at else None,
        tuple(_offers(quest.catalogue, note)),
        None if note.manual else Script(effects=effects, things=things).steps,
        listed([written(_played(quest, note)), *_steps_beside(quest, placed)], " "),
    )


def _steps_beside(quest: Quest, placed: answers.Placed) -> Iterator[Text]:
    """Those that the import has made for its letter or, for an opening note, for the start."""
    note = placed.note
    for trigger in layout.boards(quest)[placed.board - 1].triggers:
        is_opening = trigger.when == "start" and note.when == "reveal" and not note.at
        if not trigger.answers and (is_opening or (note.letter and trigger.letter == note.letter)):
            yield from (it.text for it in trigger_lines.lines(trigger.effects, quest.catalogue))


def _played(quest: Quest, note: Note) -> str:
    """The sentences of its author's note that the import has made into play."""
    parts = (it for whole in tally.as_written(quest) if note in whole for it in whole)
    return " ".join(dict.fromkeys(it.text for it in parts if it.when == "never" and not it.manual))


def _offers(
    catalogue: Catalogue, note: Note, known: Known | None = None, hero: Hero | None = None
) -> Iterator[Offer]:
    """`known` is the game in which they are offered, and `hero` has set the note off."""
    sound = [it for it in note.offers if not any(host.faults(catalogue, Script(effects=(it,))))]
    for effect in sound:
        whom = _heroes(known, effect) if known and not hero else ()
        called = the(hero.who) if hero else say("a hero") if whom else say("the hero")
        said, squares = effect.describe(catalogue), script.squares_of(effect)
        if isinstance(said, Message) and note.at in squares and len(squares) <= 2:
            args = ((k, say("the note's place") if k == "place" else v) for k, v in said.args)
            said = replace(said, args=tuple(args))
        steps = Script(effects=(effect,)).steps
        yield Offer(of_the_hero(said, called), steps, tuple(map(_middle, squares)), whom)
    if note.vacant and note.at and not script.only(AddMonster, sound):
        nobody = AddMonster(kind="", at=note.at)
        label, steps = say("Choose who stands here…"), Script(effects=(nobody,)).steps
        yield Offer(label, steps, (_middle(note.at),), is_draft=True)


def _heroes(known: Known, effect: AnyEffect) -> tuple[Choice, ...]:
    """To choose from, if it matters whom it befalls."""
    heroes = [hero for hero in known.party if not hero.is_captive]
    every = [each for each in walk([effect]) if not isinstance(each, SetProfile)]
    touches = any(getattr(each, "on", "") in THE_HERO for each in every)
    if not heroes[1:] or not (touches or isinstance(effect, Ask | Choose | DrawCard | Wander)):
        return ()
    choices = (Choice(hero.id, written(hero.name), names.portrait(hero)) for hero in heroes)
    return (*choices, *[Choice(PARTY, say("Every hero"))] * touches)


def _middle(at: XY) -> Point:
    return at[0] + 0.5, at[1] + 0.5
