"""When the words that are not play are shown, and to whom."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from undercroft.formats.notes import describing, finds, foes, offering, orders
from undercroft.formats.notes.casting import Post
from undercroft.formats.notes.naming import is_
from undercroft.formats.notes.spots import Spot, steps
from undercroft.formats.notes.wording import Sentence
from undercroft.games.heroquest.scenario.checks.limits import MAX_TEXT
from undercroft.games.heroquest.scenario.schema import XY, Note
from undercroft.games.heroquest.vocabulary.ability import AnyEffect

# The heroes are not to know what wakes a monster, what it can do, or what is not as it seems.
_SECRETS = ("WAKE", "APPEAR", "PHANTOM", "CHANGE", "HUSH", "IMMUNE", "INVULNERABLE", "FLEE")
# Nor, as the quest starts, what they will meet in it.
_SPOILERS = (*_SECRETS, "LETTER", "KEY", "FURNITURE", "DEAD", "STATS", "ASLEEP", "NAME", "ITEM")
_OF_A_RULE = ("MAY", "CANNOT", "NOT", "NO", "QUEST", "ROLL", "START", "TURN")
_LONGEST_TITLE = 7  # words


class Moment(NamedTuple):
    when: Any
    at: XY | None


class Showing(NamedTuple):
    """Sentences go by their identities, since two may read alike."""

    played: set[int]
    colour: set[int]  # played, but with words that are worth reading aloud
    posts: Mapping[int, Post]  # of the figure that a sentence is about
    offers: Mapping[int, AnyEffect]  # a figure that it tells of, and that is not in play

    def at(self, spot: Spot, note: Sequence[Sentence]) -> list[Note]:
        """Of a note with a letter, at one of its places."""
        notes = list(self._notes(spot, note, list(self._moments(spot, note))))
        return notes or [Note(text="", at=spot.at, when="enter", letter=spot.letter)]

    def loose(self, spot: Spot, note: Sequence[Sentence]) -> Iterator[Note]:
        """Of one with no place. What is about a figure waits for it."""
        post = self.post(note)
        first = Moment("wandering" if note and note[0].has("WANDERING") else "reveal", None)
        if post and first.when == "reveal":
            first = Moment("reveal", post.at)
        moments = [
            Moment("death", post.at) if post and _is_of_a_death(each) else first for each in note
        ]
        for n, each in enumerate(moments[1:], 1):
            moments[n] = each if note[n - 1].ends_paragraph or each != first else moments[n - 1]
        if all(map(_is_a_title, note)) or _is_a_preface(note):
            moments = [Moment("never", None)] * len(note)
        return self._notes(spot, note, moments)

    def post(self, note: Sequence[Sentence]) -> Post | None:
        """Of the one figure that a note is about."""
        posts = {self.posts[id(each)] for each in note if id(each) in self.posts}
        return posts.pop() if len(posts) == 1 and id(note[0]) in self.posts else None

    def _moments(self, spot: Spot, note: Sequence[Sentence]) -> Iterator[Moment]:
        quest = spot.site.quest
        monsters = [each.at for each in quest.monsters if spot.holds(each.at)]
        is_seen = spot.letter == "X" or any(id(each) in self.posts for each in note)
        is_seen |= bool(monsters) and any(each.has("KIND", "MONSTER") for each in note)
        is_seen |= bool(note) and note[0].has("IF", "AS") and note[0].has("CUE_OPEN", "SENSES")
        spoken = describing.spoken(note)
        moment = arrival = Moment("reveal" if is_seen else "enter", spot.at)
        for n, sentence in enumerate(note):
            post, is_new = self.posts.get(id(sentence)), n and note[n - 1].ends_paragraph
            if n in spoken:
                yield moment
                continue
            if finds.begins(sentence):
                moment = Moment("search", spot.at)
            elif finds.sounds(sentence):
                moment = Moment("search-doors", spot.at)
            elif _is_of_a_death(sentence) and (dying := _dying(spot, post, monsters)):
                moment = Moment("death", dying)
            elif moment.when in ("enter", "reveal") and (door := _door(spot, sentence)):
                moment = Moment("open", door)
            elif (post and moment.when != "death") or (is_new and moment.when == "open"):
                moment = arrival
            yield moment

    def _notes(self, spot: Spot, note: Sequence[Sentence], moments: list[Moment]) -> Iterator[Note]:
        letter, here = spot.letter, spot.marks[0] if spot.marks else None
        shown = [
            (m, s)
            for m, s in zip(moments, note, strict=True)
            if id(s) not in self.played - self.colour
        ]
        shown.sort(key=lambda each: moments.index(each[0]))
        for (when, at), group in groupby(shown, key=lambda each: each[0]):
            told = [sentence for _, sentence in group]
            rules = [
                each
                for each in told
                if id(each) not in self.played and not describing.describes(each)
            ]
            is_manual = bool(rules) and when != "never"
            figures = dict.fromkeys(self.offers[id(it)] for it in rules if id(it) in self.offers)
            yield Note(
                text=text_of(told),
                at=at,
                when=when,
                letter=letter,
                manual=is_manual,
                secret=is_manual and _is_secret(rules, Moment(when, at), self.posts),
                offers=(*figures, *offering.offers(rules, spot))[: offering.MOST]
                if is_manual
                else (),
            )
        if source := text_of([each for each in note if id(each) in self.played - self.colour]):
            yield Note(text=source, at=here, when="never", letter=letter)


def text_of(told: Sequence[Sentence]) -> str:
    parts = (each.text if each.text[-1].isspace() else f"{each.text}\n\n" for each in told)
    return "".join(parts).strip()[:MAX_TEXT]


def is_an_epilogue(note: Sequence[Sentence]) -> bool:
    words = foes.words_of(note[0]) if note else ()
    return any(is_(each, "EPILOGUE") for each in words[:2])


def _is_secret(told: Sequence[Sentence], moment: Moment, posts: Mapping[int, Post]) -> bool:
    if moment == ("reveal", None):
        is_a_rule = any(
            it.has(*_OF_A_RULE, "TASK") or any("must" in w.after for w in it.words) for it in told
        )
        return not is_a_rule or any(_spoils(it) or it.has("SEQUEL") for it in told)
    if moment.when == "search-doors" and any(it.has("CANNOT", "NOT", "ONLY") for it in told):
        return True  # it tells of what the search does not find
    if moment.when in ("search", "search-doors", "death", "wandering"):
        return False  # it has come about
    if moment.when != "open" and any(map(_is_later, told)):
        return True
    if any(each.has("TELL", "READ") and not each.has("HUSH") for each in told):
        return any(each.has("WAKE") for each in told)
    is_waiting = any(it.has("KIND", "MONSTER", "STATUE") for it in told) and any(
        it.has("ASLEEP", "UNTIL", "UNLESS") for it in told
    )
    return is_waiting or any(id(each) in posts or each.has(*_SECRETS) for each in told)


def _is_later(sentence: Sentence) -> bool:
    """It tells what would follow from something that has not been done yet."""
    is_arrival = sentence.has("ENTER", "CUE_ENTER", "SENSES")
    return sentence.has("WHENEVER", "UNLESS") or (sentence.has("IF", "AFTER") and not is_arrival)


def _is_a_preface(note: Sequence[Sentence]) -> bool:
    """It only says to read the story aloud, and to keep the notes hidden."""
    return any(it.has("PREFACE") for it in note) and all(
        it.has("PREFACE", "EYES_ONLY") and not it.has("NUMBER", "IF", "CANNOT") for it in note
    )


def _spoils(sentence: Sentence) -> bool:
    words = [each for each in sentence.words[1:] if not each.text.isupper() or len(each.text) == 1]
    if orders.read([sentence]):
        return False
    return sentence.has("SECRECY", "PHANTOM") or any(is_(each, *_SPOILERS) for each in words)


def _is_a_title(sentence: Sentence) -> bool:
    """Such as heads a page, or a table that is left for the pencil."""
    is_shouted = sentence.said.isupper() and not sentence.has(
        "NUMBER", "MAY", "CANNOT", "NO", "NOT", "BE"
    )
    return len(sentence.words) <= _LONGEST_TITLE and (is_shouted or sentence.has("MORE"))


def _is_of_a_death(sentence: Sentence) -> bool:
    words = foes.words_of(sentence)
    lead = words[: next((n for n, each in enumerate(words) if is_(each, "COMMA")), 6)]
    is_a_heros = any(is_(each, "HERO", "HEROES", "CLASS", "NOT") for each in lead[1:2])
    is_a_heros &= bool(lead) and is_(lead[-1], "DEAD")
    return (
        bool(lead)
        and is_(lead[0], "IF", "AFTER")
        and any(is_(it, "DEAD") and not it.ending.endswith("g") for it in lead)
        and not is_a_heros
    )


def _dying(spot: Spot, post: Post | None, monsters: Sequence[XY]) -> XY | None:
    """Where the monster began, if there is no doubt which."""
    drawn = {each.at for each in spot.site.quest.monsters}
    if post and post.site is spot.site and post.at in drawn:
        return post.at
    return monsters[0] if len(monsters) == 1 else None


def _door(spot: Spot, sentence: Sentence) -> XY | None:
    """A square of the shut door beside the letter, if the sentence is about that."""
    doors = (each for each in sentence.words[:6] if is_(each, "DOOR", "SECRET_DOOR"))
    if not any("this" in each.after or each is sentence.words[0] for each in doors):
        return None
    sides = [at for it in spot.site.quest.doors if not it.open for at in (it.a, it.b)]
    near = [
        at
        for at in sides
        if min(steps(at, mark) for mark in spot.marks) <= 1 and sides.count(at) == 1
    ]
    floor = [at for at in near if spot.site.quest.board.mask(at) & ~spot.site.survey.rock]
    return min(floor, key=lambda at: steps(at, spot.at), default=None)
