"""Running a quest's triggers and seeing to its goals, between the steps of play (AHQ-X-1, 2)."""

from collections.abc import Sequence

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.lists import entries
from undercroft.games.advanced.rules import (
    abilities,
    designs,
    due_triggers,
    encounters,
    followers,
    gear,
    goals,
    models,
    stairs,
    traps,
    treasure,
)
from undercroft.games.advanced.script import Due, Script, Site
from undercroft.games.advanced.state import MASTER_SIDE, Band, Gear, Known, Model, State
from undercroft.games.advanced.vocabulary.story import XY
from undercroft.games.advanced.vocabulary.trigger import RULE, Trigger


class TriggerUse(abilities.Use):
    """Nobody uses it, but the model who sets it off stands for its user."""

    def __init__(
        self, state: State, table: Table, trigger: Trigger, model: Model, site: Site | None
    ) -> None:
        super().__init__(state, table, trigger, None, _targets(state.known, trigger, model))
        self._model, self._site = model, site

    @property
    def is_over(self) -> bool:
        return bool(self.known.outcome)

    def figures(self, on: str) -> list[Model]:
        if on == "user":
            return [self._model] * (self._model.life == "alive")
        return super().figures(on)

    def end_quest(self, is_won: bool) -> None:
        if is_won:
            stairs.win(self.state, self.table, "fated", RULE)
        else:
            stairs.finish(self.known, self.table, MASTER_SIDE, "fated", RULE)

    def hand_over(self, listed: str) -> None:
        goods = Gear()
        gold = treasure.add_goods(self.state, self.table, listed, goods)
        self.table.tell(RULE, ev.Found("trigger", gold, tuple(goods.items())))
        gear.share_out(self.known, self.table, self._model, gold, goods)

    def bring(self, listed: str, at: XY | None) -> None:
        """As wanderers, unless the section is named and laid."""
        kinds = [kind for count, kind in entries(listed) for _ in range(count)]
        tile = self.known.dungeon.tile_at(self._site.square(at)) if self._site and at else None
        monsters = [encounters.muster(self.state, kind) for kind in kinds]
        band = Band(monsters=monsters, section=tile.id if tile else None)
        encounters.meet(self.known, self.table, band, "wandering", RULE)

    def unseal(self, at: XY) -> None:
        assert self._site
        designs.unseal(self.state, self.table, self._site, at)

    def spring(self, trap: str) -> None:
        if self._model.is_standing:
            traps.room_trap(self.state, self.table, self._model, trap)


def _targets(known: Known, trigger: Trigger, model: Model) -> Sequence[Model]:
    if trigger.whom == "model":
        return [model]
    party = [each for each in known.party if each.at and each.life == "alive"]
    if trigger.whom == "party":
        return party
    section = known.dungeon.section(model.at)
    return [each for each in party if section.box.holds(each.at)]


def advance(state: State, table: Table) -> bool:
    """One step, if any is due. A state that a Hero imagines has goals, but no script."""
    known, script = state.known, state.hidden.script
    if reason := goals.failure(known):
        stairs.finish(known, table, MASTER_SIDE, reason, goals.RULE)
        return True
    if known.phase == "town" or known.is_placing:
        return False
    goals.review(known, table)
    if script and (script.due or _watch(state, script)):
        _run(state, table, script, script.due.pop(0))
        return True
    if known.fight or known.met:
        return False
    followers.free_unguarded(known, table)
    if goals.are_met(known):
        stairs.win(state, table, "goals", goals.RULE)
    return bool(known.outcome)


def _watch(state: State, script: Script) -> bool:
    """For the moments that no rule announces. Whether anything is now due."""
    known = state.known
    if script.turn != known.turn:
        due_triggers.everywhere(state, "turn" if script.turn >= 0 else "start")
        script.turn = known.turn
    if script.sites:
        living = {monster.id for monster in goals.present(known)}
        due_triggers.deaths(state, lambda name: name not in living)
    if not script.is_done and goals.is_leaving(known):
        script.is_done = True
        due_triggers.everywhere(state, "done")
    return bool(script.due)


def _run(state: State, table: Table, script: Script, due: Due) -> None:
    known, hidden = state.known, state.hidden
    named = known.model(due.model)
    model = named if named and named.at else models.leader(known)
    site = None if due.site is None else script.sites[due.site]
    design = hidden.catalogue.designs[site.design] if site else None
    if site and design and due.is_trap:
        site.sprung.append(due.number)
        if model is named and model.is_standing:
            traps.room_trap(state, table, model, design.traps[due.number].kind)
        return
    trigger = (design or hidden.scenario).triggers[due.number]
    fired = (site or script).fired
    is_spent = due.number in fired and not trigger.repeat
    if is_spent or not due_triggers.may_hold(known, trigger, model):
        return
    table.tell(RULE, ev.Triggered())
    use = TriggerUse(state, table, trigger, model, site)
    if not use.holds(trigger.if_):
        return
    if due.number not in fired:
        fired.append(due.number)
        _review_devices(state)
    use.carry_out()


def _review_devices(state: State) -> None:
    """Something has changed, so each that can still do anything is worth another try."""
    for feature in state.known.dungeon.features.values():
        if feature.kind == "device" and feature.tried:
            feature.spent = not due_triggers.at(state, "use", feature.at)
            feature.tried = feature.spent
