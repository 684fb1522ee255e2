"""Odds in words: of blows, shots, spells and dice tables."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.english import percent
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds
from undercroft.games.advanced.catalogue import ITEMS, Spell
from undercroft.games.advanced.rules import melee, models, shooting
from undercroft.games.advanced.state import Known, Model

RESULTS = {
    "attacks": "it attacks",
    "changes": "it turns into a monster",
    "counter": "trouble",
    "crypt": "a crypt",
    "curse": "Fate falls to 0",
    "deadly-poison": "deadly poison",
    "doom": "1 Fate lost for good",
    "door": "a door",
    "fury": "+1 damage die next combat",
    "haste": "double Speed next combat",
    "healing": "all Wounds back",
    "luck": "+1 Fate",
    "magic": "magic treasure",
    "mending": "1 Wound back",
    "power": "a free spell for a Wizard",
    "rash": "-2 Weapon Skill next combat",
    "room": "a room below",
    "stairs-down": "stairs down",
    "summons": "monsters with surprise",
    "trap": "a trap",
    "wound": "1 Wound lost",
}


class Harm(NamedTuple):
    """Of one blow or shot, before any free attack and any Fate."""

    hit: Fraction
    wound: Fraction
    fell: Fraction
    lines: tuple[str, ...] = ()

    def words(self, target: Model) -> str:
        fell = "fell" if target.role == "hero" else "kill"
        parts = [f"{percent(self.wound)} wound"] * (self.wound > self.fell)
        return ", ".join([*parts, f"{percent(self.fell)} {fell}"])


def dice(count: int) -> str:
    return f"{count} damage {'die' if count == 1 else 'dice'}"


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
    is_heavy, toughness = models.is_two_handed(model), models.value(target, "t")
    hit = odds.hit(melee.needed(own, theirs), is_heavy)
    count = models.damage_dice(model)
    harm = _harm(target, (hit, count, toughness))
    damage = f"{dice(count)}, each a Wound on {min(toughness, 12)}+."
    if melee.has_flaming_hand(known, model):
        harm, damage = Harm(hit, hit, hit * odds.at_least(target.wounds)), "D12 Wounds."
    high, low = ("11-12", "1-2") if is_heavy else ("12", "1")
    fumble = f"; {low} gives one away" * melee.can_follow_up(known, target, model)
    lines = (
        f"Hits on {13 - hit * 12}+ ({percent(hit)}): Weapon Skill {own} against {theirs}. {damage}",
        f"A roll of {high} wins a free attack as well{fumble}.",
    )
    return harm._replace(lines=lines)


def shot(known: Known, model: Model, target: Model, action: do.Shoot) -> Harm:
    aim, toughness = shooting.aim(known, model, target, action), models.value(target, "t")
    damage = f"{dice(aim.dice)}, each a Wound on {min(toughness, 12)}+."
    if action.missile and ITEMS[action.missile].never_misses:
        harm = _harm(target, (Fraction(1), aim.dice, toughness))
        return harm._replace(lines=(f"It never misses. {damage}",))
    hit, critical = odds.at_least(aim.needed), odds.at_least(aim.critical)
    harm = _harm(
        target, (hit - critical, aim.dice, toughness), (critical, aim.dice, max(1, toughness // 2))
    )
    why = f"Bow Skill {aim.skill} at range {aim.range}"
    lines = [f"Hits on {aim.needed}+ ({percent(hit)}): {why}. {damage}"]
    if critical:
        lines.append(f"A roll of {aim.critical}{'+' * (aim.critical < 12)} halves its Toughness.")
    return harm._replace(lines=tuple(lines))


def blast(caster: Model, spell: Spell, target: Model) -> Harm:
    best = odds.at_most(models.value(caster, "int")) if spell.best_dice else Fraction()
    toughness, through = models.value(target, "t"), _unwarded(target)
    usual = (through * (1 - best), spell.dice, toughness)
    return _harm(target, usual, (through * best, spell.best_dice, toughness))


def _unwarded(model: Model) -> Fraction:
    chance = Fraction(1)
    for item in models.worn(model):
        if item.ward:
            chance *= 1 - odds.at_least(item.ward)
        if item.ward_by_wits:
            chance *= 1 - odds.at_most(models.value(model, "int"))
    return chance


def of_test(model: Model) -> Fraction:
    """Against Speed, as for a leap or a climb."""
    return odds.at_most(models.value(model, "sp"))


def results(known: Known, table: str) -> str:
    """The rows of a scenario's own table are the game master's secret."""
    if table in known.own_tables:
        return "This quest has a table of its own for what comes of it."
    return _printed_results(table)


@cache
def _printed_results(table: str) -> str:
    likeliest = sorted(odds.results(table).items(), key=lambda each: -each[1])
    return ", ".join(f"{percent(p)} {RESULTS.get(word, word)}" for word, p in likeliest) + "."
