"""Odds in words: of blows, shots, spells and dice tables."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product, takewhile
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.message import Text, listed, percent, say, sentences, written
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.rules import abilities, melee, models, shooting, statuses
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.lasting import Timed
from undercroft.games.advanced.vocabulary.verbs import (
    Choose,
    Damage,
    Gas,
    If,
    Poison,
    Verb,
    Ward,
    Wound,
)

_MOST_DICE = 60


class Harm(NamedTuple):
    """Of one blow or shot, before any free attack and any Fate."""

    hit: Fraction
    wound: Fraction
    fell: Fraction
    lines: tuple[Text, ...] = ()

    def words(self, target: Model) -> Text:
        fell = say("{chance} fell") if target.role == "hero" else say("{chance} kill")
        wound = say("{chance} wound", chance=percent(self.wound))
        return listed(
            [*names.only(wound, self.wound > self.fell), fell.given(chance=percent(self.fell))],
            ", ",
        )


def _damage(dice: int, toughness: int) -> Text:
    return say(
        "{Dice}, each a Wound on {number}+.",
        dice=names.damage_dice(dice),
        number=min(toughness, 12),
    )


def _harm(target: Model, *hits: tuple[Fraction, int, int]) -> Harm:
    """Each way of hitting has its chance, its dice, and the Toughness that they must reach."""
    wound, fell = (
        sum((chance * odds.inflicts(n, t, lost) for chance, n, t in hits), Fraction())
        for lost in (1, max(1, target.wounds))
    )
    return Harm(sum((chance for chance, _, _ in hits), Fraction()), wound, fell)


def blow(known: Known, model: Model, target: Model, weapon: str) -> Harm:
    model = replace(model, wielding=weapon or model.wielding)
    own, theirs = models.value(model, "ws"), models.value(target, "ws")
    is_heavy, toughness = model.has("two-handed"), models.value(target, "t")
    hit = odds.hit(melee.needed(own, theirs), is_heavy)
    count = models.damage_dice(model, target)
    harm = _harm(target, (hit, count, toughness))
    damage = _damage(count, toughness)
    if model.has("burning-hand"):
        harm, damage = Harm(hit, hit, hit * odds.at_least(target.wounds)), say("D12 Wounds.")
    high, low = ("11-12", "1-2") if is_heavy else ("12", "1")
    free = say("A roll of {high} wins a free attack as well.")
    if melee.can_follow_up(known, target, model):
        free = say("A roll of {high} wins a free attack as well; {low} gives one away.")
    hits = say(
        "Hits on {number}+ ({chance}): Weapon Skill {own} against {theirs}.",
        number=int(13 - hit * 12),
        chance=percent(hit),
        own=own,
        theirs=theirs,
    )
    blows = models.attacks(model)
    again = say("The attack is {count} blows, and these odds are for each.", count=blows)
    lines = (sentences(hits, damage), *names.only(again, blows > 1), free.given(high=high, low=low))
    return harm._replace(lines=lines)


def shot(known: Known, model: Model, target: Model, action: do.Shoot) -> Harm:
    aim, toughness = shooting.aim(known, model, target, action), models.value(target, "t")
    damage = _damage(aim.dice, toughness)
    if never_misses(known, action):
        harm = _harm(target, (Fraction(1), aim.dice, toughness))
        return harm._replace(lines=(sentences(say("It never misses."), damage),))
    hit, critical = odds.at_least(aim.needed), odds.at_least(aim.critical)
    harm = _harm(
        target, (hit - critical, aim.dice, toughness), (critical, aim.dice, max(1, toughness // 2))
    )
    hits = say(
        "Hits on {number}+ ({chance}): Bow Skill {skill} at range {range}.",
        number=aim.needed,
        chance=percent(hit),
        skill=aim.skill,
        range=aim.range,
    )
    halves = say(
        "A roll of {number} halves its Toughness.",
        number=f"{aim.critical}{'+' * (aim.critical < 12)}",
    )
    return harm._replace(lines=(sentences(hits, damage), *names.only(halves, critical)))


def never_misses(known: Known, action: do.Shoot) -> bool:
    return bool(action.missile) and "never-misses" in known.catalogue.items[action.missile].traits


def blast(known: Known, caster: Model, spell: Ability, target: Model) -> Harm | None:
    """None if its damage dice are not all that would hurt him."""
    if not spell.does(Damage) or spell.does(Choose, Gas, Wound, Poison):
        return None
    through = _unwarded(known, spell, target, caster)
    for each in spell.if_:
        through *= _passes(known, each, caster, target)
    toughness = models.value(_softened(spell, target), "t")
    ways = _dice(known, spell.effects, caster, target)
    return _harm(target, *((through * chance, dice, toughness) for dice, chance in ways.items()))


def _softened(spell: Ability, target: Model) -> Model:
    """With what it leaves on him before any of its dice are rolled."""
    held = list(target.lastings)
    for effect in takewhile(lambda each: isinstance(each, Timed), spell.effects):
        if isinstance(effect, Timed) and effect.on == "target" and not effect.delayed:
            new = statuses.made(target, effect.lasting(spell.id))
            held = [*(each for each in held if not statuses.is_alike(each, new)), new]
    return replace(target, lastings=held)


def _dice(known: Known, effects: Sequence[Verb], user: Model, target: Model) -> dict[int, Fraction]:
    """The chance of each number of damage dice in all."""
    totals = {0: Fraction(1)}
    for effect in effects:
        ways = [
            (
                effect.dice if isinstance(effect, Damage) and effect.on == "target" else 0,
                Fraction(1),
            )
        ]
        if isinstance(effect, If):
            holds = prod(
                (_passes(known, each, user, target) for each in effect.if_), start=Fraction(1)
            )
            ways = [
                (dice, share * chance)
                for share, branch in ((holds, effect.then), (1 - holds, effect.else_))
                for dice, chance in _dice(known, branch, user, target).items()
            ]
        before, totals = totals, defaultdict(Fraction)
        for (so_far, one), (dice, other) in product(before.items(), ways):
            totals[min(so_far + dice, _MOST_DICE)] += one * other
    return totals


def _passes(known: Known, condition: Condition, user: Model, target: Model) -> Fraction:
    model = target if condition.is_of_target else user
    if condition.roll:
        return Fraction(condition.roll_chance).limit_denominator(condition.roll)
    if stat := condition.test or condition.target_test:
        passing = odds.at_most(models.value(model, stat))
        return passing * condition.passes(1) + (1 - passing) * condition.passes(0)
    number = known.flags.get(condition.flag, 0) if condition.flag else model.measure(condition)
    return Fraction(condition.passes(number))


def _unwarded(known: Known, spell: Ability, model: Model, caster: Model) -> Fraction:
    chance = Fraction(1)
    is_wardable = isinstance(spell, Spell) and not spell.unwarded
    for ability in model.derived.listeners.get("spell-strikes", ()) if is_wardable else ():
        works = prod(_passes(known, each, model, caster) for each in ability.if_)
        for ward in ability.verbs(Ward) if abilities.has_uses(model, ability) else ():
            stops = (
                odds.at_most(models.value(model, ward.test))
                if ward.test
                else odds.at_least(ward.needs)
            )
            chance *= 1 - works * stops
    return chance


def of_test(model: Model) -> Fraction:
    """Against Speed, as for a leap or a climb."""
    return odds.at_most(models.value(model, "sp"))


def results(known: Known, table: str) -> Text:
    """The rows of a scenario's own table are the game master's secret."""
    if table in known.own_tables:
        return say("This quest has a table of its own for what comes of it.")
    return _printed_results(known.catalogue, table)


@lru_cache(maxsize=256)
def _printed_results(catalogue: Catalogue, name: str) -> Text:
    table = catalogue.tables[name]

    def called(word: str) -> Text:
        result = table.abilities.get(word)
        return written((result and result.text) or word.replace("-", " "))

    likeliest = sorted(odds.results(table).items(), key=lambda each: -each[1])
    parts = (
        say("{chance} {result}", chance=percent(p), result=called(word)) for word, p in likeliest
    )
    return say("{results}.", results=listed(parts, ", "))
