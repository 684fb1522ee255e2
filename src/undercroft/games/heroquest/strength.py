"""What a monster is worth in a fight, worked out from its numbers and its powers."""

from undercroft.core.engine.odds import mean
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.vocabulary.powers import Breed, ChangeSides, Steal

_HERO_ATTACK = _HERO_DEFEND = 3
_SCALE, _PRESENCE = 12, 2  # so that the base pack's come out near the generator's own figures
_PER_POWER, _BY_POWERS, _OVERKILL = 0.08, 0.5, 0.3
_TURNCOAT, _RUNAWAY = 0.3, 0.6  # what is left of one that changes sides, or flees with its loot
_BROODS = 1.25  # that a nest raises before it falls
_SLOWEST_KILL = 0.3  # Body Points a blow, since spells reach what swords do not


def threat(catalogue: Catalogue, kind: MonsterKind) -> int:
    """About the harm that it does before it falls, in the units of `generator/balance.toml`."""
    shapes = [kind]
    while (risen := catalogue.monsters.get(shapes[-1].becomes)) and risen not in shapes:
        shapes.append(risen)
    broods = (
        it for shape in shapes for each in shape.abilities.values() for it in each.verbs(Breed)
    )
    young = sum(
        each.most * (_PRESENCE + _SCALE * _harm(catalogue.monsters[each.kind]))
        for each in broods
        if each.kind in catalogue.monsters
    )
    return round(_PRESENCE + _SCALE * sum(map(_harm, shapes)) + _BROODS * young)


def _harm(kind: MonsterKind) -> float:
    blows = kind.attacks * float(mean(odds.damage(kind.attack, _HERO_DEFEND, True)))
    taken = odds.damage(_HERO_ATTACK, kind.defend, False)
    wound = max(float(sum(min(lost, kind.body) * p for lost, p in taken.items())), _SLOWEST_KILL)
    powers = len(kind.abilities) + len(kind.spells) + len(kind.traits) + len(kind.harmed_by[:1])
    turns = (kind.body + _OVERKILL * (kind.body > 1)) / wound
    if any(each.does(ChangeSides) for each in kind.abilities.values()):
        turns *= _TURNCOAT
    elif any(steal.flees for each in kind.abilities.values() for steal in each.verbs(Steal)):
        turns *= _RUNAWAY
    # One that has powers and no blow is taken to do its harm through them.
    return (blows or _BY_POWERS * bool(powers)) * turns * (1 + _PER_POWER * powers)


def by_strength(catalogue: Catalogue) -> list[MonsterKind]:
    """The packs' monsters, the weakest first."""
    kinds = catalogue.shared.monsters.values()
    return sorted(kinds, key=lambda kind: threat(catalogue, kind))
