"""What each verb is worth to the heroes: the Body Points that it saves them."""

from undercroft.core.content.statuses import Derived
from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.bots import estimate
from undercroft.games.heroquest.bots.heroes import chances
from undercroft.games.heroquest.bots.heroes.outlook import FRAIL, Outlook, is_fighter
from undercroft.games.heroquest.rules import aiming, figures
from undercroft.games.heroquest.state import Figure, Hero, Monster
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.terms import HARMFUL_TRAITS

BADLY_HURT = 3  # Body Points
_OWN_WOUND, _OWN_DEATH = 1.5, 12.0
_MORE_BLOWS = frozenset({"extra-attack", "strikes-twice"})
_HELD_BACK = {"helpless": 3.0, "obeys-master": 4.0, "misses-turn": 1.0, "rooted": 0.5}
_ANY = 50  # more dice than any number that is fixed


class Estimate(estimate.Estimate):
    def __init__(self, look: Outlook) -> None:
        super().__init__(look.known, look.hero)
        self._look = look
        self.is_free = False  # the ability leaves him his action
        self.stops = 0.0  # the chance that the last monster weighed will not strike back

    def in_need(self, ability: Ability) -> list[Hero]:
        """The friends whom it could help: the badly hurt, or those in the front line."""
        if not ability.effects[1:] and (ability.heals or ability.lastings):
            return self._hurt if ability.heals else self._in_front
        return self._look.company

    @once
    def _hurt(self) -> list[Hero]:
        return [hero for hero in self._look.company if hero.body <= BADLY_HURT]

    @once
    def _in_front(self) -> list[Hero]:
        front = self.known.edges.beside(self.known.monster_squares)
        return [hero for hero in self._look.company if front >> hero.at & 1]

    def _on_monster(self, monster: Monster, effect: chances.Effect) -> float:
        if monster.is_unusual and monster.has("unharmable"):
            return 0
        self.stops = effect.kills
        return effect.share * self._look.worth(monster)

    def damage(self, figure: Figure, verb: verbs.Damage) -> float:
        if not isinstance(figure, Monster):
            return self._on_a_friend(figure, verb.amount or verb.dice / 2)
        if verb.dice:
            return self._on_monster(figure, chances.of_attack(verb.dice, 0, figure.body, False))
        return self._on_monster(figure, chances.of_spell(verb.amount, verb.save, figure.body))

    def blow(self, figure: Figure, dice: int) -> float:
        if isinstance(figure, Monster):
            return self._on_monster(figure, attack_effect(self._look, dice, figure))
        return self._on_a_friend(figure, chances.harm(dice))

    def _on_a_friend(self, figure: Figure, points: float) -> float:
        return -_OWN_DEATH if points >= figure.body else -_OWN_WOUND * points

    def death(self, figure: Figure) -> float:
        return self._on_monster(figure, chances.Effect(1, 1)) if isinstance(figure, Monster) else 0

    def healing(self, figure: Figure, points: int) -> float:
        if isinstance(figure, Hero):
            return 1.2 * need(self._look, figure, points)
        return -min(points, figure.base_body - figure.body)

    def loss(self, figure: Figure, tag: str) -> float:
        return -_OWN_WOUND * bool(aiming.perishable(figure, tag))

    def summons(self, count: float) -> float:
        return -_OWN_WOUND * count

    def revival(self) -> float:
        return _OWN_DEATH

    def change(self, figure: Figure, effect: Derived, until: str) -> float:
        if isinstance(figure, Hero):
            return self._for_hero(figure, effect, until)
        assert isinstance(figure, Monster)
        return 0 if figure.loadout.traits & HARMFUL_TRAITS else self._against(figure, effect, until)

    def _against(self, monster: Monster, effect: Derived, until: str) -> float:
        harm, traits = chances.harm(monster.attack) + 0.4 * monster.named, effect.traits
        holds = self.holds(monster) if until == "broken" else 1
        turns = 2 * holds if until in ("", "broken") else 1
        if "helpless" in traits:
            self.stops = holds * holds
            return 0.3 * monster.base_defend + turns * harm
        if "misses-turn" in traits:
            self.stops = 1
            return harm * (1 if monster.body > 1 else 0.6)
        is_at_bay = not self.known.edges.beside(monster.squares) & self.known.hero_squares
        blunted = chances.harm(min(20, max(1, effect.stat("attack", monster.attack))))
        opened = monster.base_defend - max(0, effect.stat("defend", monster.base_defend))
        value = turns * (chances.harm(monster.attack) - blunted + 0.3 * opened)
        return value + turns * harm * ("rooted" in traits and is_at_bay)

    def _for_hero(self, hero: Hero, effect: Derived, until: str) -> float:
        look, value = self._look, -sum(_HELD_BACK.get(trait, 0) for trait in effect.traits)
        is_idle = (
            effect.stat("attack", _ANY) == _ANY == effect.stat("defend", _ANY)
            and not effect.traits & _MORE_BLOWS
        )
        if is_idle or (hero.is_captive and not hero.hired):
            return value
        if not is_fighter(hero) and not (self.is_free and hero is look.hero):
            return value
        beside = look.known.edges.beside(1 << hero.at)
        if not (facing := [monster for monster in look.foes if beside & monster.squares]):
            return value
        defend = hero.base_defend + sum(item.defend for item in hero.loadout.armour)
        shield = effect.stat("defend", defend) - defend
        value += (
            (0.3 if until == "defends" else 0.7)
            * shield
            * sum(chances.harm(m.attack) for m in facing)
        )
        dice = hero.ally_attack or figures.hand_weapon(hero).attack
        more = min(20, max(1, effect.stat("attack", dice)))
        more += dice * bool(effect.traits & _MORE_BLOWS)
        is_brief = until in ("attacks", "used", "turn-end")
        # To spend his own action on his own next blow gains nothing.
        if more != dice and not (is_brief and hero is look.hero and not self.is_free):
            value += (1 if is_brief else 2) * max(
                look.worth(m)
                * (attack_effect(look, more, m).share - attack_effect(look, dice, m).share)
                for m in facing
            )
        return value


def attack_effect(look: Outlook, dice: int, monster: Monster) -> chances.Effect:
    defend = figures.defend_dice(look.known, monster)
    return chances.of_attack(dice, defend, monster.body, "one_damage" in look.known.options)


def need(look: Outlook, hero: Hero, points: int) -> int:
    """The Body Points that healing would restore, or 0 if it had better wait."""
    if hero.body > BADLY_HURT:
        return 0
    lost = figures.full_body(hero) - hero.body
    is_urgent = hero.body <= FRAIL and lost >= 2 and (hero.body == 1 or lost > 2)
    return min(lost, points) if is_urgent or lost >= points - look.style.heals_early else 0
