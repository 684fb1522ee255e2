"""Puts the figures of the notes on the boards: as monsters that are drawn there, or as new ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import asdict, replace

from undercroft.formats.bestiary import BESTIARY, RANGES
from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes import foes, goods, language, powers
from undercroft.formats.notes.cues import Waiting, added
from undercroft.formats.notes.naming import stems
from undercroft.formats.notes.orders import Order
from undercroft.formats.notes.roles import Role, names
from undercroft.formats.notes.siting import Site
from undercroft.formats.notes.spots import Spot, steps
from undercroft.formats.parsing.lexicon import Word
from undercroft.formats.printed import BASE
from undercroft.formats.report import Report
from undercroft.formats.stand_ins import FROM_THE_NOTES
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES_OF
from undercroft.games.heroquest.scenario.schema import XY, Breed, Captive, Monster, Stats
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster
from undercroft.space.grid import Mask, union

STAND_IN = "chaos-warrior"  # for a figure that we lack
_MOST_NEW = 8  # monsters that one note brings
_SQUARES_A_DIE = 3.5
_ABOUT_WHO = (m.Is, m.Stands, m.Announces, m.Looks)
_OF_FLIGHT = ("FLEE", "WALLS", "SENDS", "ESCAPED")
_UNPLACED = "The file does not show where one of its monsters stands, so a place is chosen."


class Post(NamedTuple):
    """Where a figure is."""

    site: Site
    at: XY


@dataclass
class Casting:
    sites: Sequence[Site]
    places: Sequence[Spot]
    breeds: dict[str, Breed]  # by id
    orders: Sequence[Order]  # of the story
    taken: set[str]  # the letters that stand for something else than a figure
    report: Report
    posts: dict[Role, list[Post]] = field(default_factory=dict)  # of each role that is in play
    wandering: Stats | None = None  # if a note changes it

    def cast(self, role: Role) -> None:
        if self._is_a_friend(role):
            self._befriend(role)
        elif not self._is_in_doubt(role) and not self._for_all(role):
            if drawn := self._drawn(role):
                for site in self.sites:
                    self._field(role, site, [it for on, it in drawn if on is site], is_new=False)
            else:
                self._bring(role)

    def offer(self, role: Role) -> AddMonster | None:
        """For the host to place, if its numbers are told and it could not be put in play."""
        if role in self.posts or len(role.numbers) < 2 or self._is_a_friend(role):
            return None
        kind = next((it for it in (role.figure.kind, role.looks) if it in BASE.monsters), STAND_IN)
        return added(self._endowed(role, Monster(kind=kind, at=(0, 0)), None), None)

    # Whether it is a monster, and whether anything is to be done about it.

    def _ordered(self, role: Role, *tasks: str) -> bool:
        called = stems(role.figure.name)
        return bool(called) and any(it.task in tasks and called <= it.words for it in self.orders)

    def _is_a_friend(self, role: Role) -> bool:
        if role.figure.is_friend or role.of(m.Befriends):
            return True
        if any(
            s.has("FRIEND") and s.has("BE") and not s.has("MASTER", "GUARD")
            for s, rest in role.told
            if rest
        ):
            return not self._ordered(role, "slay")
        is_told = any(s.has("FRIEND") and not s.has("MASTER") for s, rest in role.told if rest)
        is_plain = role.figure.kind in ("", m.SORCERER) and not role.of(m.Casts)
        return (
            is_plain
            and (is_told or self._ordered(role, "rescue"))
            and not self._ordered(role, "slay")
        )

    def _is_in_doubt(self, role: Role) -> bool:
        deeds = [it.fact for it in role.claims if not isinstance(it.fact, _ABOUT_WHO)]
        is_scenery = all(
            isinstance(it, m.Waits) and not it.cue and it.to != "be-harmed" for it in deeds
        )
        if is_scenery and not role.is_one:
            return not (role.looks and role.figure.name)
        return (
            role.figure.is_statue and not role.figure.kind and not role.looks and not role.numbers
        )

    # Monsters that are drawn.

    def _is_of(self, role: Role, monster: Monster | Breed, kind: str) -> bool:
        breed = monster if isinstance(monster, Breed) else self.breeds.get(monster.kind)
        if not breed:
            return monster.kind == kind
        words = language.words_of(breed.species, language.ENGLISH)
        is_kind = any(word.senses.get("KIND") == kind for word in words)
        return is_kind or (bool(stems(breed.species)) and stems(breed.species) <= role.figure.words)

    def _for_all(self, role: Role) -> bool:
        """Whether it is a whole kind that the note is about."""
        figure, letters = role.figure, self._letters(role)
        is_said = bool(figure.spot and figure.spot.is_everywhere)
        breed = next((it for it in self.breeds.values() if stems(it.species) == figure.words), None)
        is_loose = not letters and (
            figure.is_many or (role.is_heading and bool(figure.kind) and not figure.name)
        )
        if (figure.spot and not is_said) or not (
            is_said or is_loose or (breed and role.is_heading)
        ):
            return False
        if breed and not role.of(m.Waits) and not role.of(m.Carries):
            self.breeds[breed.id] = powers.endowed(
                role, breed, self._numbers(breed), self._like, None
            )
            self.posts[role] = [Post(on, it.at) for on, it in self._all() if it.kind == breed.id]
            return True
        for site in self.sites:
            self._field(role, site, self._kin(role, site.quest.monsters), is_new=False)
        usual = self.sites[0].quest.wandering
        if role in self.posts and usual == figure.kind and not role.of(m.Waits):
            model = self._endowed(role, Monster(kind=figure.kind, at=(0, 0)), None)
            self.wandering = Stats(**{key: getattr(model, key) for key in Stats.__struct_fields__})
        return True

    def _all(self) -> Iterator[tuple[Site, Monster]]:
        return ((site, each) for site in self.sites for each in site.quest.monsters)

    def _kin(self, role: Role, monsters: Sequence[Monster]) -> list[Monster]:
        """Those that could be it."""
        free = [each for each in monsters if not each.name]
        own = [it for it in free if it.kind in self.breeds and self._is_of(role, it, "")]
        kinds = (each for each in (role.figure.kind, role.looks) if each)
        if kind := next(kinds, ""):
            exact = [each for each in free if each.kind == kind]
            return own or exact or [each for each in free if self._is_of(role, each, kind)]
        called = (it for it in free if it.species and stems(it.species) <= role.figure.words)
        is_any = any(w.senses.keys() & {"MONSTER"} for w in self._words(role)) and not role.is_one
        return own or list(called) or free * is_any

    def _words(self, role: Role) -> Iterator[Word]:
        words = (word for sentence, _ in role.told for word in sentence.words)
        return (word for word in words if stems(word.text) & role.figure.words)

    def _letters(self, role: Role) -> list[str]:
        """Of the notes that put it in their place, the plainest first."""
        spots = [(claim, fact.spot) for claim, fact in role.of(m.Stands)]
        named = [it.letter for it in (*(spot for _, spot in spots), role.figure.spot) if it]
        told = [claim.letter for claim, _ in spots] + [claim.letter for claim in role.claims]
        return list(dict.fromkeys(filter(None, (*named, *told))))

    def _places(self, role: Role) -> list[Spot]:
        found = (
            [it for it in self.places if it.letter == letter] for letter in self._letters(role)
        )
        return next(filter(None, found), [])

    def _drawn(self, role: Role) -> list[tuple[Site, Monster]]:
        places = self._places(role)
        is_new = role.figure.is_new and any(f.to == "appear" and f.cue for _, f in role.of(m.Waits))
        if not places:
            everywhere = [
                (on, it) for on in self.sites for it in self._kin(role, on.quest.monsters)
            ]
            is_own = len(everywhere) == 1 and (
                everywhere[0][1].kind in self.breeds or not self._cross(role)
            )
            return everywhere if is_own and not self._letters(role) else []
        if role.is_one and len(places) > 1:
            return []
        found = {
            it.at: (place.site, it)
            for place in places
            for it in self._drawn_at(role, place, is_new)
        }
        return list(found.values())

    def _drawn_at(self, role: Role, place: Spot, is_new: bool) -> list[Monster]:
        figure, quest, board = role.figure, place.site.quest, place.site.survey.board
        here = [each for each in quest.monsters if board.mask(each.at) & place.area]
        here.sort(key=lambda each: min(steps(each.at, at) for at in place.marks))
        kin = self._kin(role, here)
        if (
            here
            and here[0].at in place.marks
            and not here[0].name
            and not (figure.kind or figure.is_many)
        ):
            return here[:1]
        if role.is_one and self._cross(role) and not any(it.kind in self.breeds for it in kin):
            return (
                [] if role.looks or place.letter == "X" or not figure.kind else kin[: len(kin) == 1]
            )
        if not (figure.kind or role.looks or kin) and not any(each.name for each in here):
            kin = here if self._is_whoever_is_there(role, len(here)) else []
        if not place.room:
            kin = [each for each in kin if steps(each.at, place.at) <= 2] or kin
        if figure.is_many and not kin and not is_new and figure.kind:
            sides = (board.mask(door.a, door.b) for door in quest.doors)
            doors = union(each for each in sides if each & place.area)
            rooms = union(each for each in board.rooms.values() if each & doors)
            kin = self._kin(
                role, [each for each in quest.monsters if board.mask(each.at) & (rooms | doors)]
            )
        if figure.is_many or not figure.words:
            return kin[: figure.count] if figure.count and len(self._places(role)) == 1 else kin
        near = [min(steps(each.at, at) for at in place.marks) for each in kin[:2]]
        return kin[:1] if len(near) == 1 or (near and near[0] <= 1 and near[0] < near[1]) else []

    def _is_whoever_is_there(self, role: Role, count: int) -> bool:
        """A note that names no kind may still be of the monsters in its room."""
        stands = [fact for _, fact in role.of(m.Stands)]
        if role.figure.words and not (role.figure.is_creature or role.figure.is_proper):
            return False
        if role.figure.is_many:
            return bool(role.numbers or role.figure.is_statue or role.of(m.Waits))
        is_named = role.figure.is_proper and any(
            not it.is_lair and not it.spot.is_room for it in stands
        )
        is_meant = is_named or self._ordered(role, "slay") or bool(role.numbers)
        return count == 1 and is_meant and (len(role.numbers) < 3 or not role.is_one)

    # New figures.

    def _cross(self, role: Role) -> Spot | None:
        """The X that is its own."""
        crosses = [it for it in self.places if it.letter == "X" and len(it.marks) == 1]
        crosses = [it for it in crosses if "X" not in self.taken and not self._is_held(it)]
        if places := [it for it in self._places(role) if it.letter != "X"]:
            crosses = [
                x for x in crosses for it in places if it.site is x.site and it.area & x.area
            ]
        elif self._letters(role) and not self._places(role):
            return None  # its letter is on another file's map
        return crosses[0] if len(crosses) == 1 else None

    def _is_held(self, place: Spot) -> bool:
        return any(Post(place.site, place.at) in posts for posts in self.posts.values())

    def _post(self, role: Role, may_guess: bool) -> Post | None:
        places = self._places(role)
        is_marked = any(fact.spot.letter for _, fact in role.of(m.Stands)) and len(places) == 1
        place = places[0] if is_marked else self._cross(role)
        if place := place or (places[0] if len(places) == 1 else None):
            return None if place.letter in self.taken else Post(place.site, place.at)
        site = self.sites[-1]
        letters = self.taken - {"X"} if flees_to_a_cross(role) else self.taken
        starts = [it.at for it in self.places if it.letter in letters and it.site is site]
        kin = self._kin(role, site.quest.monsters)
        if not may_guess or self._letters(role) or not (at := _lair(site, kin, starts)):
            return None
        self.report.warn(f"{role.figure.name}, near {list(at)}", _UNPLACED)
        return Post(site, at)

    def _bring(self, role: Role) -> None:
        figure, places = role.figure, self._places(role)
        is_whole = len(role.numbers) > 2 or bool(role.of(m.Like))
        likes = (fact.figure.kind for _, fact in role.of(m.Like))
        kinds = [each for each in (figure.kind, role.looks, *likes) if each in BASE.monsters]
        lacked = next(
            (it for it in BESTIARY.values() if it.species and stems(it.species) <= figure.words),
            None,
        )
        comes = any(
            fact.to == "appear" and fact.cue and fact.cue.kind for _, fact in role.of(m.Waits)
        )
        is_marked = bool(places) and (
            places[0].letter == "X" or any(f.spot.letter for _, f in role.of(m.Stands))
        )
        is_here = role.is_one and (
            bool(role.of(m.Stands) or role.looks) or self._ordered(role, "slay")
        )
        is_known = bool(kinds or lacked) and (comes or is_marked or is_here)
        is_strong = role.is_one and (len(role.numbers) > 1 or bool(role.looks and role.of(m.Casts)))
        if not (is_whole or is_known or is_strong) or (
            figure.is_many and not (comes and figure.count)
        ):
            return
        if not (post := self._post(role, may_guess=role.is_one and (is_whole or is_strong))):
            return
        drawn = [it for it in self._kin(role, post.site.quest.monsters) if it.at == post.at]
        if drawn:
            self._field(role, post.site, drawn, is_new=False)
            return
        stats = Stats(kind=kinds[0]) if kinds else lacked or Stats(kind=STAND_IN)
        if not (figure.name or figure.kind or lacked):
            stats = replace(
                stats, species=" ".join(dict.fromkeys(it.text.title() for it in self._words(role)))
            )
        squares = _free_squares(post, min(figure.count or 1, _MOST_NEW))
        self._field(
            role, post.site, [Monster(at=at, **asdict(stats)) for at in squares], is_new=True
        )
        if squares and not kinds:
            called = role.figure.name or stats.species or "a figure"
            self.report.warn(f"{called}, at {list(squares[0])}", FROM_THE_NOTES)

    def _befriend(self, role: Role) -> None:
        is_here = any(
            (
                role.of(m.Stands),
                role.numbers,
                role.of(m.Looks),
                role.of(m.Befriends),
                role.doubts("FRIEND"),
            )
        )
        if (
            not role.is_one
            or not is_here
            or role.figure.kind in BASE.monsters
            or role.doubts("PHANTOM")
        ):
            return
        post = self._post(role, may_guess=False)
        if not post or len(post.site.quest.captives) >= MAX_ENTRIES_OF["captives"]:
            return
        numbers = {}
        for claim in role.claims:
            match claim.fact:
                case m.Number(stat="move", value=value, is_added=False):
                    numbers["move"] = min(max(round(value / _SQUARES_A_DIE), 1), 4)
                case m.Number(stat=stat, value=value, is_added=False) if value <= RANGES["mind"][1]:
                    numbers[stat] = max(value, stat in ("body", "mind"))
                case m.Power(name="meek") | m.Befriends():
                    pass
                case fact:
                    claim.is_met = isinstance(fact, _ABOUT_WHO)
        for at in _free_squares(post, 1):
            captive = Captive(name=_name(role), at=at, **numbers)  # type: ignore[arg-type]
            post.site.quest = replace(
                post.site.quest, captives=(*post.site.quest.captives, captive)
            )
            self.posts[role] = [Post(post.site, at), post]

    # What the notes say of it.

    def _field(self, role: Role, site: Site, monsters: list[Monster], is_new: bool) -> None:
        if not monsters:
            return
        pairs = [
            it for it in self.places if it.letter == "X" and len(it.marks) == 2 and it.site is site
        ]
        refuge = (
            pairs[0].at
            if len(pairs) == 1 and site.survey.board.mask(pairs[0].at) & site.survey.floor
            else None
        )
        changed = [self._endowed(role, each, refuge) for each in monsters]
        changed[0] = self._laden(role, site, changed[0], is_alone=len(changed) == 1)
        waiting = Waiting(role, changed, site, self.places)
        waiting.settle(is_new)
        after, squares = (
            {each.at: each for each in waiting.monsters},
            {each.at for each in monsters},
        )
        kept = [
            after.get(it.at, it)
            for it in site.quest.monsters
            if it.at in after or it.at not in squares
        ]
        site.quest = replace(
            site.quest,
            monsters=(*kept, *(waiting.monsters if is_new else ())),
            triggers=(*site.quest.triggers, *waiting.triggers),
        )
        self.posts.setdefault(role, []).extend(Post(site, each.at) for each in monsters)

    def _endowed(self, role: Role, monster: Monster, refuge: XY | None) -> Monster:
        monster = powers.endowed(role, monster, self._numbers(monster), self._like, refuge)
        letter = next((it.letter for it in self._places(role)), "X" if self._cross(role) else "")
        breed = self.breeds.get(monster.kind)
        if not role.figure.name or (breed and stems(role.figure.name) <= stems(breed.species)):
            return replace(monster, letter=letter)
        called = (
            {"name": _name(role)}
            if role.is_one
            else {"species": role.figure.name.removesuffix("s")}
        )
        return replace(monster, letter=letter, **called)

    def _laden(self, role: Role, site: Site, monster: Monster, is_alone: bool) -> Monster:
        for claim, fact in role.of(m.Carries):
            loot = goods.gather(fact.wares) if is_alone else None
            if not loot or len(monster.items) + len(loot.items) > goods.MOST:
                claim.is_met = False
                continue
            claim.is_met &= all(map(goods.is_whole, fact.wares))
            items = (*monster.items, *site.items(loot, claim.letter))
            monster = replace(monster, gold=monster.gold + loot.gold, items=items)
        return monster

    def _numbers(self, it: Stats) -> powers.Numbers:
        breed = self.breeds.get(it.kind) if not isinstance(it, Breed) else None
        usual = (
            self._numbers(breed)
            if breed
            else {s: getattr(self.sites[0].quest.catalogue.monsters[it.kind], s) for s in RANGES}
        )
        return usual | {stat: n for stat in RANGES if (n := getattr(it, stat)) is not None}

    def _like(self, figure: m.Figure) -> powers.Numbers:
        letter = figure.spot.letter if figure.spot else ""
        for role, posts in self.posts.items():
            if names(role.figure, figure) or (letter and role.letter == letter):
                found = (it for on, it in self._all() if Post(on, it.at) in posts)
                return next(map(self._numbers, found), {})
        breed = next((it for it in self.breeds.values() if stems(it.species) == figure.words), None)
        if breed or (figure.kind in BASE.monsters and not letter and not figure.name):
            return self._numbers(breed or Stats(kind=figure.kind))
        return {}


def _name(role: Role) -> str:
    is_english = all(each.language == language.ENGLISH for each, _ in role.told)
    return (
        f"The {role.figure.name}" if is_english and not role.figure.is_proper else role.figure.name
    )


def flees_to_a_cross(role: Role) -> bool:
    """Whether the notes name an X only as where it goes by flight, a spell or a wall."""
    told = [sentence for sentence, _ in role.told]
    flights = []
    for n, sentence in enumerate(told):
        if any(word.text == "X" for word in foes.words_of(sentence)):
            lead = told[max(n - 1, 0) : n] if sentence.has("IF", "WHENEVER", "AFTER") else []
            is_flight = any(each.has(*_OF_FLIGHT) for each in (sentence, *lead))
            flights.append(is_flight and not sentence.has("START"))
    return bool(flights) and all(flights)


def _free_squares(post: Post, count: int) -> list[XY]:
    """The nearest in its room or corridor."""
    quest, survey = post.site.quest, post.site.survey
    board = survey.board
    held = board.mask(*(it.at for it in quest.monsters), *(it.at for it in quest.captives))
    ways = union(survey.footprint(it) for it in quest.pieces)
    free = survey.free & board.area(post.at) & ~held & ~ways & ~survey.traps
    return sorted(board.points(free), key=lambda at: steps(at, post.at))[:count]


def _lair(site: Site, kin: Sequence[Monster], starts: Sequence[XY]) -> XY | None:
    """A throne's room, or else the guarded room that is farthest from the start."""
    quest, survey = site.quest, site.survey
    board = survey.board
    ways: Mask = board.mask(*(it.at for it in quest.pieces if it.kind in ("stairs", "gateway")))
    guards = board.mask(*(each.at for each in kin or quest.monsters)) & board.all_rooms
    thrones = board.mask(*(it.at for it in quest.pieces if it.kind == "throne"))
    seats = guards & union(room for room in board.rooms.values() if room & thrones)
    rings = [
        ring & (seats or guards)
        for ring in survey.edges.rings(board.mask(*starts) or ways, survey.floor)
    ]
    return next((board.points(ring)[0] for ring in reversed(rings) if ring), None)
