"""The goal and the reward, from the speech that opens a quest."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.files.problems import errors_in
from undercroft.formats.notes.wording import form, number, sentences, words
from undercroft.formats.printed import BOARD
from undercroft.games.heroquest.scenario import checker, layout
from undercroft.games.heroquest.scenario.checks.instant import Opening
from undercroft.games.heroquest.scenario.schema import Goal, Quest

_MOST_TARGETS = 20
_ORDER = (
    r"(?:^|\b(?:must|is to|are to|you to|have to|need to) (?:also |then |first |now )?)"
    r"(?:\w+ (?:[\w' ]{1,50}?)(?:,? and|,) (?:then )?)?"
)
_SLAY = "kill|slay|destroy|defeat"
_FETCH = "recover|retrieve|find|fetch|bring back"
_END = r"(?=$|[,;:]| (?:you find|and|before|who|which|from|in|to|at|once|for|the)\b)"
_PLAIN = {
    "clear": form(rf"{_ORDER}(?:{_SLAY}) (?:all (?:of )?(?:the )?monsters|every monster){_END}"),
    "escape": form(
        rf"{_ORDER}(?:escape|find (?:the|a|your) (?:way out|(?:\w+ )?exit(?: door)?)){_END}"
    ),
    "explore": form("^find every room that can be reached$"),
}
_TASK = words(
    rf"{_SLAY}|{_FETCH}|rescue|free|escort|save|reach|discover|steal|capture|collect|close|stop"
    r"|protect|deliver"
)
_ON_THE_WAY = form(r"\bfind (?=[\w' ]{1,40} and (?:kill|slay))|\byou find\b")
_ORDERS = form(rf"{_ORDER}{_TASK.pattern}")
_UNSURE = words(
    r"not|never|cannot|\w+n't|no|if|unless|or|either|may|might|could|tried|failed|alive"
)
_SHARED = form(
    r"\b([0-9]{1,3},[0-9]{3}|[0-9]{1,6}) gold(?: coins| pieces)?,? (?:to be |to )?"
    r"(?:divided?|shared?|split)\b"
)
_PAID = words(r"reward\w*|pays?|paid|offers?|receive")
_EACH = words("each|every|per|not|extra|more|bonus")


def settle(quest: Quest, texts: list[str]) -> Quest:
    """With the goals that the texts set, if every order in them is understood and can be met."""
    told = [each.said.strip('"') for text in texts for each in sentences(text)]
    goals: dict[Goal, None] = {}
    forms = list(_forms(quest))
    for said in told:
        if not _TASK.search(said) and not re.search("(?i)escape|killed|slain|destroyed", said):
            continue
        found = [goal for goal, each in forms if each.search(said)]
        tasks = len(_TASK.findall(_ON_THE_WAY.sub("", said)))
        if found and (_UNSURE.search(said) or tasks > len(found)):
            return quest
        if not found and _ORDERS.search(said):
            return quest
        goals |= dict.fromkeys(found)
    fitted = _with_a_way_to_go(quest) if Goal(kind="escape") in goals else quest
    openings = [Opening(fitted, BOARD.mask(*start.squares)) for start in fitted.starts]
    kept = tuple(goal for goal in goals if not any(each.meets(goal) for each in openings))
    sums = [m for s in told if _PAID.search(s) and not _EACH.search(s) for m in _SHARED.findall(s)]
    settled = replace(fitted, goals=kept, reward=number(sums[0]) if len(sums) == 1 else 0)
    if not kept or errors_in(checker.check(settled)):
        return quest
    return settled


def _with_a_way_to_go(quest: Quest) -> Quest:
    """Heroes who must escape neither leave where they came in, nor start at the way out."""
    first = Opening(quest, BOARD.mask(*quest.starts[0].squares))
    others = tuple(at for at in quest.exit if not BOARD.mask(at) & first.squares)
    if others or any(board.exit for board in quest.boards):
        quest = replace(quest, exit=others)
    starts = (
        each for each in quest.starts if not Opening(quest, BOARD.mask(*each.squares)).has_the_exit
    )
    return replace(quest, starts=tuple(starts) or quest.starts)


def _forms(quest: Quest) -> Iterator[tuple[Goal, re.Pattern[str]]]:
    yield Goal(kind="clear"), _PLAIN["clear"]
    yield Goal(kind="escape"), _PLAIN["escape"]
    yield Goal(kind="explore"), _PLAIN["explore"]
    boards, items = layout.boards(quest), quest.catalogue.items
    monsters = [monster for board in boards for monster in board.monsters]
    for name in [monster.name for monster in monsters if monster.name][:_MOST_TARGETS]:
        who = rf"(?:the (?:\w+,? ){{0,3}})?{re.escape(name.removeprefix('The '))}"
        active = rf"{_ORDER}(?:(?:{_SLAY}) {who}|find {who} and (?:{_SLAY}) (?:him|her|it)){_END}"
        passive = (
            rf"\b{who}(?:,[^,]{{1,80}},)? (?:must|should|is to) be (?:[\w ]{{1,20}} and )?"
            r"(?:killed|slain|destroyed)"
        )
        yield Goal(kind="slay", target=name), form(f"{active}|{passive}")
    hoards = [*(each.items for b in boards for each in b.treasure), *(m.items for m in monsters)]
    for item in list(dict.fromkeys(item for hoard in hoards for item in hoard))[:_MOST_TARGETS]:
        what = rf"(?:the (?:\w+ ){{0,2}})?{re.escape(items[item].name)}"
        yield Goal(kind="fetch", target=item), form(rf"{_ORDER}(?:{_FETCH}) {what}{_END}")
