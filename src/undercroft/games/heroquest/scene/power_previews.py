"""What a push, a pull or a theft would come to, here and now (HQ-PACK-8, HQ-X-15)."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.message import Message, Text, say, say_count, sentences
from undercroft.core.screen.scene import Route, Shape
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.nouns import the, the_item
from undercroft.games.heroquest.rules import abilities, figures, measures, shoving, stealing, uses
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.rules.routes import Path
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.shapes import centres
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.powers import Power, Shove, Steal

_OF_AN_ATTACK = ("attacks", "rolls-attack", "wounds")
_IF_IT_WOUNDS, _IF_IT_WORKS = say("If it wounds: {then}"), say("If it works: {then}")


class Results(NamedTuple):
    lines: tuple[Text, ...] = ()
    shapes: tuple[Shape, ...] = ()


def _of_an_attack(known: Known, attacker: Figure, weapon: Item) -> list[Ability]:
    """The attacker's own abilities, and his weapon's."""
    return [
        ability
        for moment in _OF_AN_ATTACK
        for item, owner in ((weapon, weapon.derived), (None, attacker.loadout))
        for ability in owner.listeners.get(moment, ())
        if not ability.whose and not ability.target.is_many
        if not uses.refusal(known, attacker, ability, item)
    ]


def of_attack(known: Known, attacker: Figure, weapon: Item, target: Figure) -> Results:
    return of_abilities(known, attacker, _of_an_attack(known, attacker, weapon), [target])


def defender(known: Known, attacker: Figure, weapon: Item, target: Figure) -> Figure:
    """As he will be when he defends: a thief may have had his armour by then."""
    if isinstance(attacker, Monster) and isinstance(target, Hero):
        held = _of_an_attack(known, attacker, weapon)
        for verb, _, proviso in _deeds(known, attacker, held, [target]):
            if (
                isinstance(verb, Steal)
                and not proviso
                and (item := stealing.booty(verb, target)[1])
            ):
                figures.part_with(target := copy(target), item)
    return target


def of_abilities(
    known: Known, user: Figure, held: Iterable[Ability], targets: Sequence[Figure]
) -> Results:
    if not (held := [each for each in held if each.does(Shove, Steal)]):
        return Results()
    # Each figure that is shoved makes room for the next, or stands in its way.
    known = replace(known, heroes=[*map(copy, known.heroes)], monsters=[*map(copy, known.monsters)])
    lines: list[Text] = []
    shapes: list[Shape] = []
    for verb, figure, proviso in _deeds(known, user, held, targets):
        said: Text = _theft(verb, user, figure) if isinstance(verb, Steal) else ""
        if isinstance(verb, Shove):
            path = shoving.course(known, verb, user, figure)
            said = _shove(known, verb, figure, path)
            if path:
                points = centres(known.board, (figure.at, *path))
                shapes.append(Route(f"shove:{len(shapes)}", "shot", points))
                figure.at = path[-1]
        if said:
            lines.append(proviso.given(then=said) if proviso else said)
    return Results(tuple(lines), tuple(shapes))


def _deeds(
    known: Known, user: Figure, held: Sequence[Ability], targets: Sequence[Figure]
) -> Iterator[tuple[Power, Figure, Message | None]]:
    for ability in held:
        for verb in ability.verbs(Power):
            for meant in abilities.named(known, user, targets, verb.on):
                tests = [(it, measures.as_known(known, user, meant, it)) for it in ability.if_]
                fails = any(number is not None and not it.passes(number) for it, number in tests)
                if fails or meant.id == user.id or not (figure := known.figure(meant.id)):
                    continue
                is_sure = verb in ability.effects and all(number is not None for _, number in tests)
                if ability.asks or not is_sure:
                    yield verb, figure, _IF_IT_WORKS
                else:
                    yield verb, figure, _IF_IT_WOUNDS if ability.when == "wounds" else None


def landing(known: Known, figure: Figure, path: Path) -> Text:
    """The trap or the terrain that would act on it at the end, if any."""
    if not path:
        return ""
    if isinstance(figure, Hero) and (trap := known.trap(path[-1])):
        return names.trap(trap)
    own = footing.of(known, figure).patches
    acting = (each for each in own if footing.Footing((each,)).acting >> path[-1] & 1)
    return next((each.entry.called("the") for each in acting), "")


def _shove(known: Known, verb: Shove, figure: Figure, path: Path) -> Text:
    if not path:
        return say("{Who} will not be moved.", who=the(figure.who))
    count, end = len(path), landing(known, figure, path)
    if verb.pulls:
        said = say_count(
            "{Who} is pulled {count} square.", "{Who} is pulled {count} squares.", count
        )
    else:
        said = say_count(
            "{Who} is pushed {count} square.", "{Who} is pushed {count} squares.", count
        )
    return sentences(said.given(who=the(figure.who)), end and say("That is onto {what}.", what=end))


def _theft(verb: Steal, thief: Figure, victim: Figure) -> Text:
    who = the(victim.who)
    if isinstance(thief, Monster) and isinstance(victim, Hero):
        gold, item = stealing.booty(verb, victim)
        if item:
            return say("{Who} is robbed of {item}.", who=who, item=the_item(item))
        robbed = say("{Who} is robbed of {gold} gold.", who=who, gold=gold)
        return robbed if gold else say("{Who} has nothing that it could steal.", who=who)
    if isinstance(thief, Hero) and isinstance(victim, Monster):
        if back := min(verb.gold, victim.stolen_gold):
            return say("{Who} is robbed of at least {gold} gold.", who=who, gold=back)
        return say("Nobody knows what {who} has to steal.", who=who)
    return ""
