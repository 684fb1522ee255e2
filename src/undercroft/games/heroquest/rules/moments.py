"""Abilities that wait for a moment of play (HQ-PACK-2)."""

from undercroft.core.engine.table import Question, Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.dice import SKULL
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.questions import NO, OFFER, YES
from undercroft.games.heroquest.rules import abilities, aiming
from undercroft.games.heroquest.state import Figure, Known, State
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.terms import Moment

DEEPEST = 6  # abilities within one another; one that would go deeper is not set off


def announce(
    state: State,
    table: Table,
    figure: Figure,
    moment: Moment,
    other: Figure | None = None,
    blow: "abilities.Blow | None" = None,
) -> bool:
    """Whether anything was waiting for it. `other` is the other figure of an attack."""
    waiting = figure.loadout.listeners.get(moment, ())
    if blow and blow.weapon.abilities:
        waiting = (*blow.weapon.derived.listeners.get(moment, ()), *waiting)
    if not waiting:
        return False
    for ability in waiting:
        is_there = moment == "dies" or state.known.figure(figure.id)
        if is_there and table.nesting < DEEPEST and not state.known.outcome:
            _set_off(state, table, figure, ability, other or figure, blow)
    return True


def _set_off(
    state: State,
    table: Table,
    user: Figure,
    ability: Ability,
    other: Figure,
    blow: "abilities.Blow | None",
) -> None:
    known, is_many = state.known, ability.target.is_many
    targets = aiming.victims(known, user, ability, Cast("")) if is_many else [other]
    use = abilities.Use(state, table, ability, user, targets)
    use.item, use.blow = _item_with(user, ability, blow), blow
    if abilities.uses_refusal(known, user, ability, use.item) or not _would_matter(use):
        return
    if not use.holds(ability.if_) or (ability.asks and not _is_wanted(use, other)):
        return
    abilities.count_use(known, user, ability, use.item)
    target = None if is_many or other is user else other.who
    if use.item:
        table.tell(use.rule, ev.ItemUsed(user.who, use.item.ref, target=target))
    elif ability.id.rpartition("/")[0] not in user.loadout.statuses:  # which shows on the figure
        table.tell(use.rule, ev.PowerUsed(user.who, ability.id, target))
    use.carry_out()


def _item_with(user: Figure, ability: Ability, blow: "abilities.Blow | None") -> Item | None:
    items = (*user.loadout.items, *([blow.weapon] if blow else []))  # it may have been thrown
    return next((item for item in items if ability in item.abilities.values()), None)


def _would_matter(use: "abilities.Use") -> bool:
    for effect in use.ability.effects:
        if isinstance(effect, verbs.Reroll):
            matters = bool(use.blow and set(use.blow.faces) - {SKULL})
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


def _is_wanted(use: "abilities.Use", other: Figure) -> bool:
    user, faces = use.user, use.blow.faces if use.blow else []
    if user.is_helpless or user.has("obeys-master"):
        return False
    if use.ability.when == "rolls-attack":
        use.table.tell(use.rule, ev.AttackRolled(user.who, other.who, tuple(faces)))
    about = (user.id, other.id, use.ability.id)
    question = Question(OFFER, use.rule, (YES, NO), about, faces.count(SKULL))
    return use.table.ask(user.seat, question) == YES


def offered(known: Known, question: Question) -> Ability:
    """The ability that such a question is about."""
    user, _, id_ = question.about
    hero = known.hero(user)
    held = (each for item in (hero.items if hero else ()) for each in item.abilities.values())
    found: Ability | None = next((each for each in held if each.id == id_), None)
    return found or known.catalogue.abilities.get(id_) or Ability()
