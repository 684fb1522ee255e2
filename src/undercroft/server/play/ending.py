"""How a finished game looks from one screen, and where its party may go next."""

from undercroft.core.generating import DIFFICULTIES, LENGTHS
from undercroft.core.match import Match
from undercroft.core.ruleset import Cover, Ruleset
from undercroft.server.callers import HOST
from undercroft.server.data import shelf
from undercroft.server.data.store import Store
from undercroft.server.play.messages import Ending, Onward, Surprise
from undercroft.server.play.sitter import Sitter


def ending(store: Store, quest: str, match: Match, sitter: Sitter) -> Ending | None:
    if not (outcome := match.outcome):
        return None
    ruleset, viewer = match.ruleset, sitter.viewer
    won = any(outcome.winner == ruleset.side(seat) for seat in viewer.held or [viewer.seat])
    drawn = outcome.winner is None
    party_won = not drawn and won != sitter.is_keeper
    carries = party_won and bool(ruleset.campaign)
    if sitter.person != HOST:  # the library is the host's
        return Ending(won, drawn, carries, None, [])
    cover = ruleset.scenarios.cover(match.content()[0])
    others = _from_here(shelf.playable(store, ruleset), quest)
    named = [each for each in others if party_won and each.answers_to(cover.next)]
    onward = [Onward(each.ref, each.cover.name) for each in others if each not in named[:1]]
    following = Onward(named[0].ref, named[0].cover.name) if named else None
    return Ending(won, drawn, carries, following, onward, _surprise(ruleset, cover))


def _from_here(quests: list[shelf.Quest], last: str) -> list[shelf.Quest]:
    """The others, beginning with those that come after it on its shelf."""
    place = next((n for n, each in enumerate(quests) if each.ref == last), -1)
    return [*quests[place + 1 :], *quests[: max(place, 0)]]


def _surprise(ruleset: Ruleset, cover: Cover) -> Surprise | None:
    """A generated quest says on its cover what was asked for: "Hard, short"."""
    if not ruleset.scenarios.generate:
        return None
    difficulty, _, length = cover.difficulty.lower().partition(", ")
    if difficulty in DIFFICULTIES and length in LENGTHS:
        return Surprise(ruleset.id, length, difficulty, again=True)
    return Surprise(ruleset.id, "medium", "normal", again=False)
