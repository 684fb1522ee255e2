"""Abilities that wait for a moment of play (HQ-PACK-2, HQ-X-3, HQ-X-26)."""

from typing import NamedTuple

from undercroft.core.engine.table import Question, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.dice import SKULL
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.questions import NO, OFFER, YES
from undercroft.games.heroquest.rules import abilities, aiming, standing, uses
from undercroft.games.heroquest.rules.quest import due_triggers
from undercroft.games.heroquest.state import Figure, Known, State
from undercroft.games.heroquest.vocabulary import skills, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.terms import Moment

DEEPEST = 6  # abilities within one another; one that would go deeper is not set off


class _Moment(NamedTuple):
    figure: Figure  # whose it is
    other: Figure | None
    blow: "abilities.Blow | None"


def announce(
    state: State,
    table: Table,
    figure: Figure,
    moment: Moment,
    other: Figure | None = None,
    blow: "abilities.Blow | None" = None,
    spell: str = "",
) -> bool:
    """Whether anything was waiting for it. `other` is the other figure of an attack or a spell."""
    known, is_awaited = state.known, False
    if state.hidden.is_watchful:
        is_awaited = due_triggers.note_moment(state, moment, figure, other, spell)
    if known.is_watchful:
        standing.review(state)
    waiting = figure.loadout.listeners.get(moment, ())
    if blow and blow.weapon.abilities:
        own = (each for each in blow.weapon.derived.listeners.get(moment, ()) if not each.whose)
        waiting = (*own, *waiting)
    for ability in waiting:
        if moment == "dies" or known.figure(figure.id):
            _set_off(state, table, figure, ability, _Moment(figure, other, blow))
    if known.is_watchful:
        is_awaited |= _tell_the_others(state, table, moment, _Moment(figure, other, blow))
    return is_awaited or bool(waiting)


def _tell_the_others(state: State, table: Table, moment: Moment, now: _Moment) -> bool:
    """The heroes in their order of play, and then the monsters (HQ-X-3)."""
    known, is_awaited = state.known, False
    for user in (*known.party, *known.monsters):
        for ability in user.loadout.watchers.get(moment, ()):
            assert ability.whose
            is_able = user is not now.figure and known.figure(user.id) and _can_react(user)
            if is_able and aiming.takes_in(known, user, ability.whose.as_target, now.figure):
                is_awaited = True
                _set_off(state, table, user, ability, now)
    return is_awaited


def _can_react(user: Figure) -> bool:
    return not user.is_helpless and not user.has("obeys-master")


def _set_off(state: State, table: Table, user: Figure, ability: Ability, now: _Moment) -> None:
    known, is_many = state.known, ability.target.is_many
    if table.nesting >= DEEPEST or known.outcome:
        return
    other = now.figure if ability.whose else now.other or user
    targets = aiming.victims(known, user, ability, Cast("")) if is_many else [other]
    use = abilities.Use(state, table, ability, user, targets)
    use.item, use.blow = _item_with(user, ability, now.blow), now.blow
    use.other, use.wounded = now.other, now.figure
    if ability.does(skills.RechargeItself):
        if uses.tally(user, ability, use.item) in known.spent and use.applies():
            use.carry_out()
        return
    if uses.refusal(known, user, ability, use.item) or not _would_matter(use):
        return
    # A secret is tried last, so that no roll and no question hangs on it.
    if not use.applies([each for each in ability.if_ if not each.is_secret]):
        return
    if ability.asks and not _is_wanted(use, other, now):
        return
    if not use.holds(each for each in ability.if_ if each.is_secret):
        return
    uses.count(known, user, ability, use.item)
    target = None if is_many or other is user else other.who
    if use.item:
        table.tell(use.rule, ev.ItemUsed(user.who, use.item.ref, target=target))
    elif ability.whose or ability.id.rpartition("/")[0] not in user.loadout.statuses:
        table.tell(use.rule, ev.PowerUsed(user.who, ability.id, target))  # a status shows itself
    use.carry_out()


def _item_with(user: Figure, ability: Ability, blow: "abilities.Blow | None") -> Item | None:
    items = (*user.loadout.items, *([blow.weapon] if blow else []))  # it may have been thrown
    holders = [i for i in items if any(each.id == ability.id for each in i.abilities.values())]
    return min(holders, key=lambda item: item.is_empty, default=None)


def _would_matter(use: "abilities.Use") -> bool:
    for effect in use.ability.effects:
        if isinstance(effect, verbs.Reroll):
            matters = bool(use.blow and set(use.blow.faces) - {SKULL})
        elif isinstance(effect, skills.Prevent | skills.TakeWound):
            matters = bool(use.blow and use.blow.wound)
        elif on := getattr(effect, "on", ""):
            futile = (
                aiming.futility(use.known, use.ability, effect, each) for each in use.each(on)
            )
            matters = not all(futile)
        else:
            matters = True
        if matters:
            return True
    return False


def _is_wanted(use: "abilities.Use", other: Figure, now: _Moment) -> bool:
    user, faces = use.user, use.blow.faces if use.blow else []
    if not _can_react(user):
        return False
    if now.other and use.ability.when in ("rolls-attack", "defends"):
        sides = (now.figure.who, now.other.who)
        attacker, target = sides[::-1] if use.ability.when == "defends" else sides
        use.table.tell(use.rule, ev.AttackRolled(attacker, target, tuple(faces)))
    about: tuple[str, ...] = (user.id, other.id, use.ability.id)
    about += (now.other.id,) if use.ability.whose and now.other else ()
    amount = (use.blow and use.blow.wound) or faces.count(SKULL)
    return use.table.ask(user.seat, Question(OFFER, use.rule, (YES, NO), about, amount)) == YES


def offered(known: Known, question: Question) -> Ability:
    """The ability that such a question is about."""
    user, _, id_, *_ = question.about
    hero = known.hero(user)
    held = (each for item in (hero.items if hero else ()) for each in item.abilities.values())
    found: Ability | None = next((each for each in held if each.id == id_), None)
    return found or known.catalogue.abilities.get(id_) or Ability()
