"""What one quest hands on to the next."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress

from msgspec import Struct
from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.pack import Source, sources_of
from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.match.match import Match
from undercroft.core.match.real_dice import RollKind
from undercroft.core.ruleset import Field, Ruleset
from undercroft.core.screen.message import Text, say, written
from undercroft.server.data import scenario_library
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Party, new_party, returned
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import MAX_NAME, Store


class Origin(Struct, frozen=True):
    """What a new game takes over from an earlier one."""

    game: str = ""
    party: Party | None = None
    setup: Setup | None = None  # to fill in the form
    real_dice: dict[Seat, tuple[RollKind, ...]] = {}
    is_trial: bool = False  # an author's, from the editor: it has no party
    sources: Sequence[Source] = ()  # the packs that were on

    @property
    def brought(self) -> Setup:
        """With the party's heroes and flags."""
        return self.party.setup if self.party else Setup({})


def usual_name(quest: Quest) -> Text:
    name = quest.cover.name
    within = "the" + name[3:] if name.startswith("The ") else name
    return say("Heroes of {quest}", quest=written(within[: MAX_NAME - 20]))


def after_game(store: Store, game: str, ref: str) -> tuple[Quest, Origin]:
    """From a finished game to another quest or (with no `ref`) to the same again."""
    with closing(store.open_game(game)) as save:
        ruleset = save.ruleset
        match = Match(ruleset, save)
        scenario, before = match.content()
        if not match.outcome:
            raise BadInput("game", say("The game's quest is not over yet."))
        last = Quest(save.label.quest, ruleset, scenario)
        quest = _next(store, ref, last)
        for problem in ruleset.scenarios.check(scenario) if quest is last else ():
            if problem.level == "error":  # the game was imported, or the rules have changed
                raise BadInput(
                    "quest", say("The quest can no longer be played from this game's copy of it.")
                )
        asked = ruleset.scenarios.form(scenario)
        answers = _still_asked(asked, _with(quest, sources_of(scenario)), before.answers)
        setup = replace(before, seats=match.players, answers=answers)
        is_trial = not ref and bool(save.label.is_trial)
        has_party = ruleset.campaign and not is_trial
        party = _party_after(store, game, last, match) if has_party else None
    return quest, Origin(game, party, setup, match.real_dice, is_trial, sources_of(scenario))


def _party_after(store: Store, game: str, quest: Quest, match: Match) -> Party:
    """As this game left it, even if the stored party has since gone on, or cannot be read."""
    parties, outing = Parties(store), None
    with suppress(BadInput):
        parties.settle(game)
    with suppress(BadInput):
        outing = parties.outing(game)
    before = outing.before if outing else new_party(quest.ruleset.id, str(usual_name(quest)))
    party = returned(before, match, game, quest.ref) or before
    if outing and outing.after and outing.after.deeds == party.deeds:
        party = outing.after
    with suppress(BadInput):
        party = replace(party, name=(parties.stored(party.id) or party).name)
    return party


def with_party(store: Store, chosen: str, ref: str) -> tuple[Quest, Origin]:
    parties = Parties(store)
    parties.settle_all(store.games())
    party = parties.find(chosen)
    ruleset = games.ruleset(party.ruleset)
    quest = _find(store, ref, ruleset)
    first, *others = map(ruleset.scenarios.form, ruleset.scenarios.built_in().values())
    usual = [field for field in first if all(field in form for form in others)]
    setup = replace(party.setup, answers=_still_asked(usual, quest, party.setup.answers))
    origin = Origin("", party, setup, sources=party.sources)
    with suppress(BadInput), closing(store.open_game(party.last_game)) as save:
        origin = replace(origin, game=party.last_game, real_dice=Match(ruleset, save).real_dice)
    return quest, origin


def _next(store: Store, ref: str, last: Quest) -> Quest:
    """The game's own copy serves for a quest that the collection has lost, or never had."""
    try:
        return _find(store, ref, last.ruleset) if ref else last
    except BadInput:
        if ref != last.ref:
            raise
        return last


def _with(quest: Quest, sources: Sequence[Source]) -> Quest:
    """As it will be unless the form switches them off, or they clash with what it needs."""
    with suppress(BadInput):
        ids = [each.head.id for each in sources]
        scenario = quest.ruleset.with_packs(quest.scenario, sources, ids)
        return Quest(quest.ref, quest.ruleset.for_scenario(scenario), scenario)
    return quest


def _find(store: Store, ref: str, ruleset: Ruleset) -> Quest:
    quest = scenario_library.find(store, ref)
    if quest.ruleset is not ruleset:
        raise BadInput("quest", say("The quest is not for {game}.", game=written(ruleset.name)))
    return quest


def _still_asked(
    asked: Sequence[Field], quest: Quest, answers: Mapping[str, str]
) -> dict[str, str]:
    """The answers to those fields that are the very same on the next quest's form."""
    return {
        field.name: answers[field.name]
        for field in quest.ruleset.scenarios.form(quest.scenario)
        if field in asked and field.name in answers
        if not field.choices or answers[field.name] in field.choices
    }
