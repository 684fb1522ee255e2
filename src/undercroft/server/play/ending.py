"""How a finished game looks from one screen, and where its party may go next."""

from contextlib import suppress

from undercroft.core.match import Match
from undercroft.core.problems import BadInput
from undercroft.server.data import shelf
from undercroft.server.data.store import Store
from undercroft.server.gate.callers import HOST
from undercroft.server.play.messages import Ending, Onward
from undercroft.server.play.sitter import Sitter


def ending(store: Store, quest: str, match: Match, sitter: Sitter) -> Ending | None:
    if not (outcome := match.outcome):
        return None
    ruleset, viewer = match.ruleset, sitter.viewer
    won = any(outcome.winner == ruleset.side(seat) for seat in viewer.held or [viewer.seat])
    party_won = won != sitter.is_keeper
    carries = party_won and bool(ruleset.carry)
    if sitter.person != HOST:  # the library is the host's
        return Ending(won, carries, None, [])
    quests = shelf.built_in()
    with suppress(BadInput):
        quests += [each for each in shelf.imported(store) if isinstance(each, shelf.Quest)]
    onward = {q.ref: Onward(q.ref, q.cover.name) for q in quests if q.ruleset is ruleset}
    onward.pop(quest, None)
    sequel = ruleset.scenarios.cover(match.content()[0]).next
    following = onward.pop(f"{ruleset.id}/{sequel}", None) if party_won else None
    return Ending(won, carries, following, list(onward.values()))
