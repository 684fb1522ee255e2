"""The rules' questions, put to a person."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.engine.table import Question
from undercroft.core.screen.buttons import keyed
from undercroft.core.screen.message import (
    Text,
    capital,
    percent,
    say,
    say_as,
    say_count,
    sentences,
    written,
)
from undercroft.core.screen.scene import Button, Prompt
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.questions import NO, YES
from undercroft.games.heroquest.rules import combat, figures, moments
from undercroft.games.heroquest.scene import chances, names
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability


def prompt(known: Known, question: Question) -> Prompt:
    about = [f for name in question.about if (f := known.hero(name) or known.monster(name))]
    return replace(_put(known, question, about), rule=question.rule)


def _put(known: Known, question: Question, about: Sequence[Figure]) -> Prompt:
    match question.kind, about:
        case ask.PASS, [blocker, mover]:
            title = say(
                "Will {blocker} let {mover} pass?", blocker=the(blocker.who), mover=the(mover.who)
            )
            allow, refuse = _yes_or_no(say("Let pass"), say("Refuse"))
            allow = replace(allow, detail=say("It costs nothing, and keeps the party moving."))
            return Prompt(title, say("A refusal holds for this turn."), (allow, refuse))
        case ask.DEFEND, [Hero() as hero, attacker]:
            return _defend(known, question, hero, attacker)
        case ask.RESCUE, [Hero() as hero]:
            return _rescue(known, question, hero)
        case ask.OFFER, _:
            return _offer(known, question, about)
        case ask.DODGE, [hero]:
            title = say("Which way does {hero} leap?", hero=the(hero.who))
            text = say("The block will seal this square for good.")
            return Prompt(title, text, _squares(known.board, question, hero))
        case ask.PLACE, _:
            return _place(known, question, about)
        case ask.CHOICE, [hero]:
            return Prompt(
                say("{Hero} must choose", hero=the(hero.who)), question.text, _options(question)
            )
        case ask.STORE, [hero]:
            buttons = (
                replace(_spell(known.catalogue, name), answer=name) for name in question.answers
            )
            text = say("{Hero} can cast the stored spell twice in this quest.", hero=the(hero.who))
            return Prompt(say("Store a spell in the ring"), text, tuple(buttons), covers_board=True)
    raise ValueError(f"{question} has no words")


def _place(known: Known, question: Question, about: Sequence[Figure]) -> Prompt:
    """The Dark Master's newcomers are not yet on the board: it is about whom they appear beside."""
    first, near = next(iter(about), None), about[1] if about[1:] else None
    title = say("Where does {who} appear?", who=the(first.who) if first else say("the monster"))
    is_for_master = question.rule not in ("HQ-GEAR-2", "HQ-FAQ-8", "HQ-CHAOS-4")
    if question.rule == "HQ-DECK-9":
        title, near = say("Where does the wandering monster appear?"), first
    elif is_for_master and isinstance(first, Monster):
        title, near = say("Where does {who} summon the next?", who=the(first.who)), first
    elif is_for_master:
        title, near = say("Where does the monster appear?"), first
    return Prompt(title, say("Choose a square."), _squares(known.board, question, near))


def _offer(known: Known, question: Question, about: Sequence[Figure]) -> Prompt:
    """A figure that has just died is no longer among those whom it is about."""
    ability, target = moments.offered(known, question), about[1] if about[1:] else None
    uses = say_count("It works once a quest.", "It works {count} times a quest.", ability.uses)
    limit, later = (uses, say("Keep it for later")) if ability.uses else ("", say("Not now"))
    title = say("Use {means}?", means=ability.noun("the"))
    if not target or ability.whose or not ability.does(verbs.Reroll, verbs.Pierce):
        holders = (
            i for it in about[:1] for i in it.loadout.items if ability in i.abilities.values()
        )
        means = next((nouns.the_item(item) for item in holders), ability.noun())
        title = say("Use {means}?", means=means)
        if about:
            title = say("Does {who} use {means}?", who=the(about[0].who), means=means)
        text = sentences(_at_stake(ability, question, about), known.catalogue.text(ability))
        return Prompt(title, text, _yes_or_no(say("Use it"), later))
    if ability.verb(verbs.Reroll):
        title = say("{Skulls} so far", skulls=names.skulls(question.amount))
        text = say("Roll one miss again against {who}?", who=the(target.who))
        return Prompt(title, sentences(text, limit), _yes_or_no(say("Roll again"), later))
    text = say("{Who} could not defend.", who=the(target.who))
    return Prompt(title, sentences(text, limit), _yes_or_no(say("Use it"), later))


def _at_stake(ability: Ability, question: Question, about: Sequence[Figure]) -> Text:
    if not about[1:]:
        return ""
    figure = about[1] if ability.whose else about[0]
    if ability.when == "would-be-wounded":
        said = say("{Who} would lose {lost} Body, and has {body}.", lost=question.amount)
    elif ability.when == "defends":
        said = say(
            "{Who} faces {skulls}, and has {body} Body.", skulls=names.skulls(question.amount)
        )
    elif about[1] is not about[0]:
        return say("The target is {who}.", who=the(about[1].who))
    else:
        return ""
    return said.given(who=the(figure.who), body=figure.body)


def _spell(catalogue: Catalogue, name: str) -> Button:
    spell = catalogue.spells[name]
    return Button(spell.noun(), catalogue.text(spell), art=names.spell_art(catalogue, spell))


def _yes_or_no(yes: Text, no: Text) -> tuple[Button, ...]:
    return Button(yes, key="Y", primary=True, answer=YES), Button(no, key="N", answer=NO)


def _options(question: Question) -> tuple[Button, ...]:
    if question.answers == (YES, NO):
        return _yes_or_no(say("Yes"), say("No"))
    return keyed(Button(written(label), answer=label) for label in question.answers)


def _squares(board: Board, question: Question, origin: Figure | None) -> tuple[Button, ...]:
    return keyed(
        Button(
            capital(names.offset(board, origin.at, int(answer)))
            if origin
            else say("Square {number}", number=n),
            answer=answer,
            cells=(board.grid.xy(int(answer)),),
        )
        for n, answer in enumerate(question.answers, 1)
    )


def _remedy(catalogue: Catalogue, hero: Hero, answer: str) -> Button:
    """A potion, or (after "cast:") a spell."""
    if (name := answer.removeprefix("cast:")) != answer and name in catalogue.spells:
        button = _spell(catalogue, name)
        return replace(button, label=say("Cast {means}", means=button.label), answer=answer)
    potion = figures.carried(hero, answer) or figures.carried(hero, answer.removeprefix("drink:"))
    assert potion
    label = say("Drink {item}", item=nouns.the_item(potion))
    return Button(label, catalogue.text(potion), art=names.item_art(potion), answer=answer)


def _remedies(known: Known, question: Question, hero: Hero) -> list[Button]:
    first, *others = (_remedy(known.catalogue, hero, answer) for answer in question.answers[:-1])
    return [replace(first, key="Y", primary=True), *others]


def _defend(known: Known, question: Question, hero: Hero, attacker: Figure) -> Prompt:
    skulls, potion = question.amount, figures.carried(hero, question.answers[0])
    assert potion
    guarded = replace(hero, lastings=(*hero.lastings, *combat.guards(known, potion)))
    without, with_it = (
        percent(chances.blocking(figures.defend_dice(known, each, attacker), skulls))
        for each in (hero, guarded)
    )
    title = say(
        "{Who} rolls {skulls} against {target}",
        who=the(attacker.who),
        skulls=names.skulls(skulls),
        target=the(hero.who),
    )
    text = say(
        "{body} Body left. Unhurt: {drunk} with the potion, {without} without.",
        body=hero.body,
        drunk=with_it,
        without=without,
    )
    keep = Button(
        say("Keep it"), say("It works once, and a heavier blow may come."), key="N", answer=NO
    )
    return Prompt(title, text, (*_remedies(known, question, hero), keep))


def _rescue(known: Known, question: Question, hero: Hero) -> Prompt:
    confirm = say("{Who} will be out of the quest.", who=the(hero.who))
    decline = Button(say_as("verb", "Die"), key="N", confirm=confirm, answer=NO)
    text = say("At 0 Body, only a hero's own healing can save him, and only now.")
    title = say("{Who} is dying", who=the(hero.who))
    return Prompt(title, text, (*_remedies(known, question, hero), decline))
