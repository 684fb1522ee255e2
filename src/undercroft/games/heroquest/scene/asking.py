"""The rules' questions, put to a person."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.engine.table import Question
from undercroft.core.screen import english
from undercroft.core.screen.buttons import keyed
from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Prompt
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, HERO_SPELLS
from undercroft.games.heroquest.questions import NO, YES
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.scene import chances, names
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.state import Figure, Hero, Known


def prompt(known: Known, question: Question) -> Prompt:
    about = [f for name in question.about if (f := known.hero(name) or known.monster(name))]
    return replace(_put(known, question, about), rule=question.rule)


def _put(known: Known, question: Question, about: Sequence[Figure]) -> Prompt:
    match question.kind, about:
        case ask.PASS, [blocker, mover]:
            title = f"Will {the(blocker.who)} let {the(mover.who)} pass?"
            allow, refuse = _yes_or_no("Let pass", "Refuse")
            allow = replace(allow, detail="It costs nothing, and keeps the party moving.")
            return Prompt(title, "A refusal holds for this turn.", (allow, refuse))
        case ask.DEFEND, [Hero() as hero, attacker]:
            return _defend(known, question, hero, attacker)
        case ask.RESCUE, [Hero() as hero]:
            return _rescue(question, hero)
        case ask.REROLL, [_, target]:
            title = f"{english.upper_first(english.counted(question.amount, 'skull'))} so far"
            text = f"Roll one miss again against {the(target.who)}? It works once a quest."
            return Prompt(title, text, _yes_or_no("Roll again", "Keep it for later"))
        case ask.PHANTOM, [_, target]:
            text = f"{the(target.who, True)} could not defend. It works once a quest."
            return Prompt("Use the blade's power?", text, _yes_or_no("Use it", "Keep it for later"))
        case ask.DODGE, [hero]:
            title = f"Which way does {the(hero.who)} leap?"
            text = "The block will seal this square for good."
            return Prompt(title, text, _squares(question, hero))
        case ask.PLACE, _:
            return _place(question, about)
        case ask.CHOICE, [hero]:
            return Prompt(f"{the(hero.who, True)} must choose", question.text, _options(question))
        case ask.STORE, [hero]:
            spells = (HERO_SPELLS[name] for name in question.answers)
            buttons = (Button(s.name, s.text, art=f"group-{s.group}", answer=s.id) for s in spells)
            text = f"{the(hero.who, True)} can cast the stored spell twice in this quest."
            return Prompt("Store a spell in the ring", text, tuple(buttons), covers_board=True)
    raise ValueError(f"{question} has no words")


def _place(question: Question, about: Sequence[Figure]) -> Prompt:
    """The Dark Master's newcomers are not yet on the board: it is about whom they appear beside."""
    first, near = next(iter(about), None), about[1] if about[1:] else None
    title = f"Where does {the(first.who) if first else 'the monster'} appear?"
    if question.rule == "HQ-DECK-9":
        title, near = "Where does the wandering monster appear?", first
    elif first and any(s.summons and s.rule == question.rule for s in CHAOS_SPELLS.values()):
        title, near = f"Where does {the(first.who)} summon the next?", first
    return Prompt(title, "Choose a square.", _squares(question, near))


def _yes_or_no(yes: str, no: str) -> tuple[Button, ...]:
    return Button(yes, key="Y", primary=True, answer=YES), Button(no, key="N", answer=NO)


def _options(question: Question) -> tuple[Button, ...]:
    if question.answers == (YES, NO):
        return _yes_or_no("Yes", "No")
    return keyed(Button(label, answer=label) for label in question.answers)


def _squares(question: Question, origin: Figure | None) -> tuple[Button, ...]:
    return keyed(
        Button(
            english.upper_first(names.offset(origin.at, int(answer))) if origin else f"Square {n}",
            answer=answer,
            cells=(GRID.xy(int(answer)),),
        )
        for n, answer in enumerate(question.answers, 1)
    )


def _remedy(hero: Hero, answer: str, is_first: bool) -> Button:
    """A potion, or (after "cast:") a spell."""
    kind, _, name = answer.rpartition(":")
    button = Button("", key="Y" * is_first, primary=is_first, answer=answer)
    if kind == "cast":
        spell = HERO_SPELLS[name]
        art = f"group-{spell.group}"
        return replace(button, label=f"Cast {spell.name}", detail=spell.text, art=art)
    potion = figures.carried(hero, name)
    assert potion
    label = f"Drink {names.the_item(potion.name)}"
    return replace(button, label=label, detail=potion.text, art=names.item_art(potion))


def _remedies(question: Question, hero: Hero) -> list[Button]:
    return [_remedy(hero, answer, not n) for n, answer in enumerate(question.answers[:-1])]


def _defend(known: Known, question: Question, hero: Hero, attacker: Figure) -> Prompt:
    skulls = question.amount
    guarded = replace(hero, conditions=[*hero.conditions, "guarded"])
    without, with_it = (
        percent(chances.blocking(figures.defend_dice(known, each), skulls))
        for each in (hero, guarded)
    )
    rolled = english.counted(skulls, "skull")
    title = f"{the(attacker.who, True)} rolls {rolled} against {the(hero.who)}"
    text = f"{hero.body} Body left. Unhurt: {with_it} with the potion, {without} without."
    keep = Button("Keep it", "It works once, and a heavier blow may come.", key="N", answer=NO)
    return Prompt(title, text, (*_remedies(question, hero), keep))


def _rescue(question: Question, hero: Hero) -> Prompt:
    name = the(hero.who, True)
    decline = Button("Die", key="N", confirm=f"{name} will be out of the quest.", answer=NO)
    text = "At 0 Body, only a hero's own healing can save him, and only now."
    return Prompt(f"{name} is dying", text, (*_remedies(question, hero), decline))
