"""What a data folder holds, in terms that leave out ids and times; and what it should not hold."""

import re
from collections import Counter
from contextlib import closing
from html import unescape
from pathlib import Path

from undercroft.core.files.text import digest
from undercroft.core.match.match import Match
from undercroft.formats import saved_game
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

_OURS = re.compile(
    r"games|(change|server)\.lock|server\.json"
    r"|(library|parties|forces|guests|games/\w+)\.sqlite(-wal|-shm)?|games/\w+\.deleted"
)


def of(site, data: Path) -> Counter[tuple]:
    """Each thing is its kind, then its name, then all else that must stay true of it."""
    front, store = unescape(site.get("/").raise_for_status().text), Store(data)
    assert not re.search(r'class="[^"]*fault', front), "the front page tells of a fault"
    parties, held = Parties(store), Counter[tuple]()
    for game in store.game_ids():
        with closing(store.open_game(game)) as save:
            match, label, outing = Match(save.ruleset, save), save.label, parties.outing(game)
            is_over, stage = bool(match.outcome), saved_game.stage(match)
            card = next(each for each in front.split("<li ") if f"/games/{game}/export" in each)
            assert (">Resume<" not in card) == is_over and str(stage) in card, "a label is wrong"
            party = outing and outing.before.name
            held["games", label.name, is_over, stage, party, digest(repr(match.log()))] += 1
    for id_, party in parties.all().items():
        gold, past = sum(each.gold for each in party.members), parties.states(id_)
        held["parties", party.name, gold, len(party.wins), tuple(each.state for each in past)] += 1
    held.update(("quests", each.name, digest(each.text)) for each in store.quests())
    held.update(("warbands", each.name, digest(each.text)) for each in Warbands(data).kept())
    held.update(("bin", name) for name in re.findall('"Restore (.*?)"', site.get("/bin").text))
    return held


def totals(held: Counter[tuple]) -> Counter[str]:
    found = Counter[str]()
    for kind, _, *facts in held.elements():
        found[kind] += 1
        if kind == "games":
            found["finished"] += facts[0]
        elif kind == "parties":
            found.update(gold=facts[0], wins=facts[1])
    return found


def debris(data: Path) -> list[str]:
    """Files that are not ours or belong to nothing, and parties' notes of games that are not."""
    store = Store(data)
    stray = [
        str(path)
        for path in data.rglob("*")
        if not _OURS.fullmatch(path.relative_to(data).as_posix())
        or (
            re.search("(-wal|-shm|deleted)$", path.name)
            and not path.with_suffix(".sqlite").exists()
        )
    ]
    return stray + [game for game in Parties(store).outings() if not store.holds_game(game)]
