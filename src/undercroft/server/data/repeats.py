"""A form that is sent again leads to the game that it began, and begins no other.

A game's id starts with a digest of the request that began it, so the two are stored in one step.
"""

from contextlib import suppress

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Party
from undercroft.server.data.store import Store, new_id

_SHARED = 12  # characters of the id


def id_for(request: str) -> str:
    return digest(request)[:_SHARED] + new_id()[_SHARED:]


def begun_by(store: Store, request: str, origin: Origin) -> str:
    """Its game, or "" if there is none to go back to."""
    games = store.game_ids(digest(request)[:_SHARED])
    return next((game for game in games if _still_stands(store, game, origin)), "")


def begun_with(store: Store, origin: Origin, quest: str) -> str:
    """The game in which this very party has already set out on that quest, or ""."""
    if not (party := origin.party) or party.is_practice(quest):
        return ""
    with suppress(BadInput):
        for game, outing in Parties(store).outings().items():
            is_same = (outing.before.id, outing.before.deeds) == (party.id, party.deeds)
            if is_same and _still_stands(store, game, origin) and store.label(game).quest == quest:
                return game
    return ""


def _still_stands(store: Store, game: str, origin: Origin) -> bool:
    """A finished game does only if the party has gone on by it: to begin again would split that."""
    with suppress(BadInput):
        return not store.label(game).over or _has_gone_on(Parties(store), game, origin.party)
    return False


def _has_gone_on(parties: Parties, game: str, party: Party | None) -> bool:
    if not party:
        return False
    parties.settle(game)
    outing = parties.outing(game)
    now = outing and outing.after and parties.stored(outing.after.id)
    return bool(outing and outing.after and now and now.has_been(outing.after))
