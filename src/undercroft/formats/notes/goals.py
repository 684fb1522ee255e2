"""The goals and the reward, from the story that opens a quest."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from undercroft.core.files.problems import errors_in
from undercroft.core.files.text import slug
from undercroft.formats.notes import orders as stories
from undercroft.formats.notes.naming import is_, is_capital, stems
from undercroft.formats.notes.orders import Order
from undercroft.formats.notes.wording import Sentence, sentences
from undercroft.games.heroquest.scenario import checker, layout, script
from undercroft.games.heroquest.scenario.checks.instant import Opening
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES_OF, MAX_NAME
from undercroft.games.heroquest.scenario.schema import (
    Captive,
    Goal,
    Note,
    Quest,
    Start,
    Stats,
    Thing,
    Treasure,
)
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster, Give

_MUST_BE_MET = (
    "slay",
    "fetch",
    "rescue",
    "stop",
    "other",
)  # else the quest would be won without them
_OF_ANY_NOTE = ("QUALITY", "ROOM", "FURNITURE", "MONSTER", "NUMBER", "COINS", "HERO", "HEROES")
_OF_A_SEARCH = ("SEARCH", "CUE_SEARCH", "OPEN", "FIND", "ENTER", "CUE_ENTER", "LOOK")
_ESCAPE = Goal(kind="escape")


def settle(quest: Quest) -> Quest:
    """With the goals that its story or its opening notes set, if all can be understood and met."""
    story = sentences(quest.story)
    rules = [
        (note, sentences(note.text))
        for note in quest.notes
        if not note.at and note.when == "reveal"
    ]
    settled = _settled(quest, story)
    for note, told in () if settled else rules:
        if stories.read(told) and (settled := _settled(quest, told)):
            if all(stories.read([each]) for each in told):
                settled = _without_work(settled, note)
            break
    if not settled:
        is_to_leave = any(each.is_to_leave for each in stories.read(story))
        return _with_the_exit_last(quest) if is_to_leave else quest
    for source, told in ((None, story), *rules):
        if reward := stories.reward(told):
            settled = _without_work(settled, source) if source and len(told) == 1 else settled
            return replace(settled, reward=reward.gold, reward_each=reward.is_each)
    return settled


def _with_the_exit_last(quest: Quest) -> Quest:
    def is_the_exit(start: Start) -> bool:
        return bool(Opening(quest, quest.board.mask(*start.squares)).has_the_exit)

    return replace(quest, starts=tuple(sorted(quest.starts, key=is_the_exit)))


def _without_work(quest: Quest, note: Note) -> Quest:
    """The note is still read out, but asks nothing of the table."""
    read = replace(note, manual=False, secret=False, offers=())
    return replace(quest, notes=tuple(read if each == note else each for each in quest.notes))


def _settled(quest: Quest, told: Sequence[Sentence]) -> Quest | None:
    finder, orders = _Finder(quest), stories.read(told)[: MAX_ENTRIES_OF["goals"]]
    found = [(order, finder.goal(order)) for order in orders]
    goals = [goal for order, goal in found if goal and order.is_sure]
    is_wanting = not goals or any(not goal and it.task in ("fetch", "find") for it, goal in found)
    if is_wanting and all(goal.kind != "fetch" for goal in goals) and (prize := finder.prize(told)):
        goals.insert(0, prize)
        found = [(order, goal) for order, goal in found if order.task != "fetch"]
    if any(order.task in _MUST_BE_MET and not (goal and order.is_sure) for order, goal in found):
        return None
    if any(goal.kind not in ("reach", "escape") for goal in goals):
        goals = [goal for goal in goals if goal not in finder.sought]
    fitted = _with_a_way_to_go(finder.quest) if _ESCAPE in goals else finder.quest
    openings = [Opening(fitted, fitted.board.mask(*start.squares)) for start in fitted.starts]
    kept = tuple(it for it in dict.fromkeys(goals) if not any(each.meets(it) for each in openings))
    settled = replace(fitted, goals=kept)
    return settled if kept and not errors_in(checker.check(settled)) else None


def _with_a_way_to_go(quest: Quest) -> Quest:
    """Heroes who must escape neither leave where they came in, nor start at the way out."""
    mask = quest.board.mask
    first = Opening(quest, mask(*quest.starts[0].squares))
    others = tuple(at for at in quest.exit if not mask(at) & first.squares)
    if others or any(board.exit for board in quest.boards):
        quest = replace(quest, exit=others)
    starts = (each for each in quest.starts if not Opening(quest, mask(*each.squares)).has_the_exit)
    return replace(quest, starts=tuple(starts) or quest.starts)


class _Finder:
    """Of what each order is about. What only a note tells of is added to `quest`."""

    def __init__(self, quest: Quest) -> None:
        self.quest = quest
        self.sought: list[Goal] = []  # to find somebody, which any other goal makes needless
        self._made: dict[str, Goal] = {}  # by a note's letter

    def goal(self, order: Order) -> Goal | None:
        task = order.task
        if order.is_to_leave:
            return _ESCAPE
        if order.has("EXPLORED") or (task == "explore" and order.has("ALL")):
            return Goal(kind="explore")
        is_all = order.has("ALL", "EACH") and order.has("MONSTER", "EVIL")
        if (task == "slay" and is_all) or (task == "clear" and not order.has("NAME", "FURNITURE")):
            return Goal(kind="clear")
        if task == "stop":
            return self._monster(order._replace(task="slay"))
        if (
            task in ("other", "clear", "explore")
            or not order.words
            or order.has("ABSTRACT", "GEAR")
        ):
            return None
        if task != "slay" and (goal := self._captive(order) or self._item(order)):
            return goal
        if task != "fetch" and (goal := self._monster(order)):
            return goal
        return self._noted(order)

    def prize(self, told: Sequence[Sentence]) -> Goal | None:
        """The one artifact of the quest that the story names."""
        named = stems(
            " ".join(w.text for each in told for w in each.words if "CAPITAL" in w.senses)
        )
        items, own = self.quest.catalogue.items, {each.id for each in self.quest.things}
        rare = (items[id_] for id_ in self._hoards() if items[id_].artifact or id_ in own)
        found = [it.id for it in rare if not it.potion and stems(it.name.split(" of ")[0]) <= named]
        return Goal(kind="fetch", target=found[0]) if len(found) == 1 else None

    def _hoards(self) -> list[str]:
        boards, effects = layout.boards(self.quest), [*script.effects(layout.triggers(self.quest))]
        holders: list[Treasure | Stats] = [*script.only(AddMonster, effects)]
        holders += (each for board in boards for each in board.treasure)
        holders += (each for board in boards for each in board.monsters)
        given = (each.item for each in script.only(Give, effects))
        return list(dict.fromkeys((*(item for each in holders for item in each.items), *given)))

    def _captive(self, order: Order) -> Goal | None:
        captives = [each.name for board in layout.boards(self.quest) for each in board.captives]
        found = [name for name in captives if _calls(order, name)]
        return Goal(kind="rescue", target=found[0]) if len(found) == 1 else None

    def _item(self, order: Order) -> Goal | None:
        items = self.quest.catalogue.items
        hoards = self._hoards()
        found = [id_ for id_ in hoards if _calls(order, items[id_].name)]
        found = found or [
            it
            for it in hoards
            if 2 * len(order.words & stems(items[it].name)) >= max(len(order.words), 2)
            and not items[it].price
            and not items[it].potion
        ]
        return Goal(kind="fetch", target=found[0]) if len(found) == 1 else None

    def _monster(self, order: Order) -> Goal | None:
        quest = self.quest
        drawn = [
            (n, it) for n, board in enumerate(layout.boards(quest), 1) for it in board.monsters
        ]
        later = script.only(AddMonster, script.effects(layout.triggers(quest)))
        names = {
            it.name
            for it in (*(it for _, it in drawn), *later)
            if it.name and _calls(order, it.name)
        }
        if len(names) == 1 and (order.task == "slay" or order.has("MONSTER", "EVIL")):
            return Goal(kind="slay", target=names.pop())
        kinds = {word.senses.get("KIND") for word in order.object}
        found = [(n, it) for n, it in drawn if it.name in names] or [
            (n, it)
            for n, it in drawn
            if not it.name
            and (it.kind in kinds or stems(quest.catalogue.monsters[it.kind].name) <= order.words)
        ]
        if len(found) != 1:
            return None
        number, monster = found[0]
        if order.task in ("find", "reach"):
            self.sought.append(Goal(kind="reach", area=monster.at, board=number, text=_text(order)))
            return self.sought[-1]
        if order.task != "slay" or number > 1 or order.object[-1].ending:
            return None
        proper = [each.text for each in order.object if "NAME" in each.senses]
        name = " ".join(proper) or f"The {quest.catalogue.monsters[monster.kind].name}"
        monsters = (replace(it, name=name) if it is monster else it for it in quest.monsters)
        self.quest = replace(quest, monsters=tuple(monsters))
        return Goal(kind="slay", target=name)

    def _noted(self, order: Order) -> Goal | None:
        """It is in the one place whose note speaks of it."""
        is_a_figure = order.has("KIND", "RANK", "MONSTER") or not order.object[0].after
        note = _speaking_of(order, self.quest.notes)
        if not note or not note.at or (order.task == "slay" and is_a_figure):
            return None
        if note.letter in self._made:
            return self._made[note.letter]
        name = " ".join(each.text for each in order.object)[:MAX_NAME]
        name, quest = name[0].upper() + name[1:], self.quest
        goal = Goal(kind="reach", area=note.at, text=_text(order))
        if order.task == "rescue":
            free = Survey(quest).free & quest.board.area(note.at)
            squares = quest.board.points(free & quest.board.mask(note.at) or free)
            if not squares or order.has("KIND"):
                return None
            name = order.object[-1].text.title() if order.has("OF", "NUMBER") else name
            self.quest = replace(
                quest, captives=(*quest.captives, Captive(name=name, at=squares[0]))
            )
            goal = Goal(kind="rescue", target=name)
        elif order.task == "fetch" or (order.task == "find" and note.when == "search"):
            if _is_conditional(order, [it for it in quest.notes if it.at == note.at]):
                return None
            thing = Thing(id=f"sought-{slug(name)}"[:40], name=name)
            hoard = Treasure(area=note.at, items=(thing.id,), letter=note.letter)
            self.quest = replace(
                quest, things=(*quest.things, thing), treasure=(*quest.treasure, hoard)
            )
            goal = Goal(kind="fetch", target=thing.id)
        self._made[note.letter] = goal
        return goal


def _is_conditional(order: Order, notes: Sequence[Note]) -> bool:
    """Whether it takes more than a search to get it."""
    for sentence in (each for note in notes if note.manual for each in sentences(note.text)):
        if not (order.words - stems("the of")) & stems(sentence.said) and not sentence.has("IT"):
            continue
        words = sentence.words
        clauses = (
            takewhile(lambda it: not is_(it, "COMMA"), words[n + 1 :])
            for n, word in enumerate(words)
            if is_(word, "IF", "AFTER")
        )
        is_hedged = sentence.has("UNLESS", "UNTIL", "ONLY") or any(
            not any(is_(it, *_OF_A_SEARCH) for it in clause) for clause in clauses
        )
        if is_hedged and sentence.has(*_OF_A_SEARCH, "GET", "TAKE", "GIVE", "CONTAINS"):
            return True
    return False


def _text(order: Order) -> str:
    return f"{order.phrase[:1].upper()}{order.phrase[1:]}"[:MAX_NAME]


def _calls(order: Order, name: str) -> bool:
    """Whether its object is that name, or the part of it that counts."""
    owners = (a for a, b in pairwise(order.object) if "own" in b.after)
    if any(stems(each.text) <= stems(name) for each in owners) and not stems(
        order.object[-1].text
    ) <= stems(name):
        return False
    whole = stems(name) - stems("the of")
    head = stems(name.removeprefix("The ").split(" of ")[0])
    proper = stems(
        " ".join(
            each.text for each in order.object if is_capital(each) and not is_(each, "RANK", "KIND")
        )
    )
    return bool(whole) and (
        head <= order.words or (bool(proper) and proper <= whole and proper == order.words)
    )


def _speaking_of(order: Order, notes: Sequence[Note]) -> Note | None:
    words = [each for each in order.object if not is_(each, "OF", *_OF_ANY_NOTE)]
    if any("own" in each.after for each in words[1:]) and order.task == "slay":
        return None
    telling = stems(" ".join(each.text for each in words))
    scores = sorted(_scores(telling, notes), key=lambda each: (-each[0], each[1].when != "search"))
    if not scores or scores[0][0] * 2 < len(telling):
        return None
    best = [note for score, note in scores if score == scores[0][0]]
    return best[0] if len({note.at for note in best}) == 1 else None


def _scores(telling: frozenset[str], notes: Sequence[Note]) -> Iterator[tuple[int, Note]]:
    for note in notes:
        if note.at and (
            shared := telling & stems(note.text.replace("\u2019", " ").replace("'", " "))
        ):
            yield len(shared), note
