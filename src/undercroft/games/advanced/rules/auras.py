"""Auras, which follow their bearers (AHQ-PACK-2). Only a catalogue that has any comes here."""

from undercroft.core.content import auras
from undercroft.games.advanced.rules import models, statuses, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability


def renew(known: Known) -> None:
    """No aura hangs on what another gives, so all are taken off before any is judged."""
    for model in (*known.party, *known.monsters):
        if any(each.until == auras.IN_REACH for each in model.lastings):
            statuses.forget(model, lambda each: each.until == auras.IN_REACH)
    standing = known.standing
    borne = [(m, aura) for m in standing for aura in m.derived.auras if m.is_conscious]

    def reaches(bearer: Model, aura: Ability, model: Model) -> bool:
        return zones.is_within(known, bearer, aura, model) and all(
            each.passes((model if each.is_of_target else bearer).measure(each)) for each in aura.if_
        )

    for model, given in [(each, auras.received(each, borne, reaches)) for each in standing]:
        if given:
            model.lastings = [*model.lastings, *(statuses.made(model, each) for each in given)]
            models.rearm(model)
