"""How a finished game looks from one screen, and where its party may go next."""

from contextlib import closing, suppress

from msgspec.structs import replace

from undercroft.core.content.branching import Branch
from undercroft.core.content.campaign import Member
from undercroft.core.files.problems import BadInput
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Cover, Ruleset
from undercroft.core.screen.message import Text, listed, say, written
from undercroft.formats.saved_game import Deed
from undercroft.server.callers import HOST
from undercroft.server.data import scenario_library
from undercroft.server.data.onward import by_book, by_branches
from undercroft.server.data.parties import Parties
from undercroft.server.data.save import Save
from undercroft.server.data.store import Store
from undercroft.server.play.messages import Ending, Onward, Surprise
from undercroft.server.play.viewer import Viewpoint

_PRACTICE = say(
    "This was practice. The party goes on as it was before, and keeps nothing from here."
)
_TRIAL = say("This was a trial, so nothing from it is kept.")
_WON = say("The party keeps what it has, and can shop before it sets out.")
_LOST = say("Those who live go on with whatever they have kept.")
_FALLEN = say("New heroes must take their place.")


def ending(
    store: Store, save: Save, match: Match, viewpoint: Viewpoint, onward: str
) -> Ending | None:
    """`onward` is the game that the table has gone on to, if any."""
    if not (outcome := match.outcome):
        return None
    ruleset, viewer = match.ruleset, viewpoint.viewer
    won = any(outcome.winner == ruleset.side(seat) for seat in viewer.held or [viewer.seat])
    drawn = outcome.winner is None
    party_won = not drawn and won != viewpoint.is_keeper
    carries = party_won and bool(ruleset.campaign) and not save.label.is_trial
    seen = Ending(won, drawn, carries, *_fate(store, save, match, party_won), None, [])
    if viewpoint.person != HOST:  # the library is the host's
        return seen
    scenario, setup = match.content()
    cover, last = ruleset.scenarios.cover(scenario), save.label.quest
    quests = scenario_library.playable(store, ruleset)
    others, shown = _from_here(quests, last), scenario_library.once_each(store, quests)
    titles = scenario_library.labels(quests) | scenario_library.labels(shown)
    branches = ruleset.homecoming(scenario, setup, match.state).ways if cover.branches else ()
    ways = by_branches(branches or [Branch(quest=cover.next)] * party_won, last, others)
    if party_won:
        ways = by_book([*_deeds_before(store, save), Deed(last, "", True, "", "")], quests) or ways
    named = [
        Onward(quest.ref, written(quest.cover.name), written(text))
        for quest, text in ways
        if not onward
    ]
    offered = [each.ref for each in named]
    return replace(
        seen,
        next=named[0] if len(named) == 1 else None,
        fork=named if named[1:] else [],
        others=[
            Onward(each.ref, titles[each.ref])
            for each in _from_here(shown, last)
            if each.ref not in offered
        ],
        surprise=_surprise(ruleset, cover, getattr(scenario, "packs", ())),
        begun=_begun(store, onward) if onward else None,
    )


def _deeds_before(store: Store, save: Save) -> tuple[Deed, ...]:
    with suppress(BadInput):  # the front page says what is wrong with the parties' file
        if outing := Parties(store).outing(save.id):
            return outing.before.deeds
    return ()


def _fate(store: Store, save: Save, match: Match, party_won: bool) -> tuple[Text, list[Text]]:
    """What becomes of the party, and what each of them takes home."""
    if not (campaign := match.ruleset.campaign):
        return "", []
    if save.label.is_trial:
        return _TRIAL, []
    with suppress(BadInput):  # the front page says what is wrong with the parties' file
        outing = Parties(store).outing(save.id)
        if outing and outing.before.is_practice(save.label.quest):
            return _PRACTICE, []
    kept = [_belongings(each) for each in campaign.members(campaign.carry(match.state))]
    return _FALLEN if not kept else _WON if party_won else _LOST, kept


def _belongings(member: Member) -> Text:
    gear = (name if n == 1 else listed([name, n], " \u00d7") for name, n in member.gear.items())
    has = listed([say("{gold} gold", gold=member.gold), *gear], ", ")
    if member.status:
        return say(
            "{name} ({status}): {belongings}",
            name=member.name,
            status=member.status,
            belongings=has,
        )
    return listed([member.name, has], ": ")


def _begun(store: Store, game: str) -> Onward | None:
    with suppress(BadInput), closing(store.open_game(game)) as save:
        return Onward(game, written(save.label.name))
    return None


def _from_here(quests: list[scenario_library.Quest], last: str) -> list[scenario_library.Quest]:
    """The others, beginning with those that come after it on its collection."""
    place = next((n for n, each in enumerate(quests) if each.ref == last), -1)
    return [*quests[place + 1 :], *quests[: max(place, 0)]]


def _surprise(ruleset: Ruleset, cover: Cover, packs: tuple[str, ...]) -> Surprise | None:
    if not ruleset.scenarios.generate:
        return None
    if recipe := cover.generated:
        like = Surprise(ruleset.id, recipe.length, recipe.difficulty, True, " ".join(packs))
        return replace(like, board="new") if recipe.new_board else like
    return Surprise(ruleset.id, "medium", "normal", again=False)
