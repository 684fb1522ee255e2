"""A quest's notes onto its boards: as play where they are understood, and else as text."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from undercroft.formats import quest_text
from undercroft.formats.notes import describing, orders, places, playing, roles, showing, starts
from undercroft.formats.notes import fates as fates  # registers its occasion
from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes.belonging import Passage, Script
from undercroft.formats.notes.casting import Casting, Post, flees_to_a_cross
from undercroft.formats.notes.places import Mark
from undercroft.formats.notes.siting import Site
from undercroft.formats.notes.spots import Spot
from undercroft.formats.notes.wording import Sentence, sentences
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import Note, Quest, Thing

MOST_LOOSE = 60  # notes with no place; any more are shown as one

_NO_FIGURE = (
    "The map has an X, which often stands for a quest's villain. No note says plainly what it is, "
    "so a foe that the story names may be missing."
)


class Placing:
    def __init__(
        self,
        boards: Sequence[Quest],
        marks: Sequence[Sequence[Mark]],
        script: Script,
        report: Report,
    ) -> None:
        self._report = report
        self._things: dict[str, Thing] = {each.id: each for each in boards[0].things}
        self._sites = [Site(board, self._things) for board in boards]
        self._spots = [
            spot
            for site, its_marks in zip(self._sites, marks, strict=True)
            for spot in places.found(site, its_marks, report)
        ]
        self._wheres = {mark.letter: mark.where for its_marks in marks for mark in its_marks}
        self._lettered = {letter: self._read(note) for letter, note in script.lettered.items()}
        loose, more = script.general[:MOST_LOOSE], script.general[MOST_LOOSE:]
        loose += [Passage("\n\n".join(each.text for each in more), it.where) for it in more[:1]]
        self._notes = [*self._lettered.items(), *(("", self._read(note)) for note in loose)]

    def _read(self, note: Passage) -> list[Sentence]:
        return sentences(quest_text.fitted(note.text, note.where, self._report))

    def boards(self, keys: bool) -> list[Quest]:
        first = self._sites[0]
        casting = Casting(
            self._sites,
            self._spots,
            {each.id: each for each in first.quest.breeds},
            orders.read(sentences(first.quest.story)),
            starts.letters(self._notes) | self._other_uses_of_x(),
            self._report,
        )
        found = roles.read(self._notes)
        if "X" not in self._lettered and any(map(flees_to_a_cross, found)):
            casting.taken.add("X")
        for role in found:
            casting.cast(role)
        shown = _shown(found, casting)
        shown.played.update(map(id, starts.play(self._notes, self._spots)))
        for a, b in (pair for _, note in self._notes for pair in pairwise(note)):
            if (
                id(a) in shown.played
                and b.has("SEE")
                and b.has("SPELLS", "CARD", "RULEBOOK")
                and a.has("SPELLS", "SPELL", "STATS")
            ):
                shown.played.add(id(b))  # the referee has the cards
        ending = self._show(shown, keys)
        self._mark_vacancies(casting)
        boards = [site.quest for site in self._sites]
        boards[0] = replace(
            boards[0],
            ending=quest_text.fitted(ending, "notes", self._report),
            wandering=casting.wandering or boards[0].wandering,
            things=tuple(self._things.values()),
            breeds=tuple(casting.breeds.values()),
            **playing.kinds(boards),
        )
        return boards

    def _other_uses_of_x(self) -> set[str]:
        """Such as where a trap falls."""
        said = (each for _, note in self._notes for each in note)
        of_x = (it for it in said if any(word.senses.get("LETTER") == "X" for word in it.words))
        return {"X"} if any(each.has("TRAP", "EXIT", "DOOR") for each in of_x) else set()

    def _show(self, shown: showing.Showing, keys: bool) -> str:
        """Plays what is not about figures, and adds notes for the rest. Returns the ending."""
        drawn = {spot.letter for spot in self._spots}
        loose = [note for letter, note in self._notes if letter not in drawn]
        endings = [note for note in loose if showing.is_an_epilogue(note)]
        noted = [(spot, self._lettered.get(spot.letter, [])) for spot in self._spots]
        noted += [
            (Spot(post.site if (post := shown.post(note)) else self._sites[0], "", ()), note)
            for note in loose
            if note not in endings
        ]
        left = [(spot, [it for it in note if id(it) not in shown.played]) for spot, note in noted]
        for (spot, note), done in zip(noted, playing.play(left, keys), strict=True):
            own = shown._replace(played=shown.played | {*map(id, done)})
            spot.add(notes=own.at(spot, note) if spot.marks else [*own.loose(spot, note)])
        for note in endings:
            is_a_rule = any(
                each.has("GOLD", "ITEM", "ARMOUR", "WEAPON", "DICE", "CARD") for each in note
            )
            kept = Note(text=showing.text_of(note), when="never")
            kept = replace(kept, when="reveal", manual=True, secret=True) if is_a_rule else kept
            Spot(self._sites[0], "", ()).add(notes=[kept])
        return "\n\n".join(map(showing.text_of, endings))

    def _mark_vacancies(self, casting: Casting) -> None:
        crosses = [spot for spot in self._spots if spot.letter == "X" and "X" not in casting.taken]
        held = {post for posts in casting.posts.values() for post in posts}
        held |= {Post(site, each.at) for site in self._sites for each in site.quest.monsters}
        is_told = not any(
            it.manual and it.letter == "X" for site in self._sites for it in site.quest.notes
        )
        if any(Post(spot.site, spot.at) in held for spot in crosses) or (
            "X" in self._lettered and is_told
        ):
            return
        for spot in crosses:
            self._report.warn(self._wheres["X"], _NO_FIGURE)
            own = [it for it in spot.site.quest.notes if (it.letter, it.at) == ("X", spot.at)]
            notes = (
                replace(it, when="reveal", manual=True, vacant=True) if it is own[0] else it
                for it in spot.site.quest.notes
            )
            spot.site.quest = replace(spot.site.quest, notes=tuple(notes))


def _shown(found: Sequence[roles.Role], casting: Casting) -> showing.Showing:
    """A sentence is play if all its claims are met, and any other words only add colour."""
    claims = [(role, claim) for role in found for claim in role.claims]
    met = {id(each) for role, claim in claims if role in casting.posts for each in claim.sentences}
    unmet = {
        id(each)
        for role, claim in claims
        if not claim.is_met or role not in casting.posts
        for each in claim.sentences
    }
    told = [(role, sentence, rest) for role in found for sentence, rest in role.told]
    unmet |= {
        id(sentence)
        for role, sentence, rest in told
        if rest and not describing.adds_colour(sentence, rest, bool(role.numbers))
    }
    met |= {id(sentence) for role, sentence, _ in told if role in casting.posts}
    secrets = {
        id(each)
        for _, claim in claims
        if not isinstance(claim.fact, m.Is | m.Stands | m.Number | m.Like | m.Announces)
        for each in claim.sentences
    }
    return showing.Showing(
        played=met - unmet,
        colour={id(sentence) for _, sentence, rest in told if rest} - secrets,
        posts={id(it): casting.posts[role][0] for role, it, _ in told if casting.posts.get(role)},
        offers={id(it): offer for role, it, _ in told if (offer := casting.offer(role))},
    )
