"""Which packs a new game has on, and which versions of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from undercroft.core.content.pack import BASE, Head, Source
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import say
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Store

_KEY = "pack."  # and its id, on a form


class Switch(NamedTuple):
    head: Head
    is_needed: bool  # by the quest or by another that is on, so it cannot be switched off
    is_copy: bool  # the library no longer has it, but the party or the last game does


def is_key(key: str) -> bool:
    return key.startswith(_KEY)


def filled(origin: Origin) -> dict[str, str]:
    """What was on goes on to the next quest."""
    return {_KEY + each.head.id: "on" for each in origin.sources}


def chosen(form: Mapping[str, str], prefix: str = "") -> list[str]:
    return [key.removeprefix(prefix + _KEY) for key in form if key.startswith(prefix + _KEY)]


def switches(store: Store, quest: Quest, copies: Sequence[Source] = ()) -> list[Switch]:
    """`quest` has its packs on."""
    listed, on = _listed(store, quest), quest.sources
    heads = {each.head.id: each.head for each in (*copies, *listed, *on) if each.head.id != BASE}
    needed = {*getattr(quest.scenario, "packs", ()), *(n for each in on for n in each.head.needs)}
    ids = [each.head.id for each in listed]
    found = (Switch(head, id_ in needed, id_ not in ids) for id_, head in heads.items())
    return sorted(found, key=lambda each: each.head.name.casefold())


def switched(store: Store, quest: Quest, wanted: Sequence[str], origin: Origin) -> Quest:
    """With its ruleset bound. The library's versions are taken, unless only the last ones fit."""
    listed = _listed(store, quest) if wanted or quest.sources else []
    try:
        return _switched(quest, wanted, [*listed, *origin.sources], origin)
    except BadInput:
        if not origin.sources:
            raise
        return _switched(quest, wanted, [*origin.sources, *listed], origin)


def _listed(store: Store, quest: Quest) -> list[Source]:
    return [*quest.ruleset.built_in_packs(), *PackLibrary(store.folder).sources(quest.ruleset)]


def _switched(
    quest: Quest, wanted: Sequence[str], available: Sequence[Source], origin: Origin
) -> Quest:
    scenario = quest.ruleset.with_packs(quest.scenario, available, wanted)
    ruleset = quest.ruleset.for_scenario(scenario)
    if scenario != quest.scenario:
        ruleset.expect_playable(scenario)
    if (party := origin.party) and party.packs and ruleset.campaign:
        try:
            ruleset.campaign.members(party.setup.party)
        except BadInput as error:
            cause = say(
                "The party has heroes or gear from a pack that is off; switch that on again."
            )
            raise BadInput("party", cause) from error
    return replace(quest, ruleset=ruleset, held=scenario)
