"""When a spell is worth casting. Each works once a quest, so each has a price to beat."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Cast, Drink
from undercroft.games.heroquest.bots.heroes import chances, travel
from undercroft.games.heroquest.bots.heroes.outlook import FRAIL, Choice, Outlook, is_fighter
from undercroft.games.heroquest.bots.heroes.plays import Play, attack_effect, called
from undercroft.games.heroquest.catalogue import HERO_SPELLS, Condition, Spell
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Hero, Monster

# What keeping a spell for later is worth, in Body Points.
PRICES = {"genie": 2.4, "ball-of-flame": 1.9, "fire-of-wrath": 1.0, "sleep": 1.2, "tempest": 0.8}
PRICE = 0.6  # of any other


def spell_giving(hero: Hero, condition: Condition) -> str:
    return next((name for name in hero.spells if HERO_SPELLS[name].gives == condition), "")


def casts(look: Outlook, monsters: list[Monster]) -> Iterator[Play]:
    if not look.hero.spells:
        return
    thrift = _thrift(look, monsters)
    for name in dict.fromkeys(look.hero.spells):
        spell = HERO_SPELLS[name]
        price = thrift * PRICES.get(name, PRICE)
        if spell.target == "monster":
            for monster in monsters:
                gain, stops, why = _on_monster(look, spell, monster)
                if monster.shrugged and (spell.attack or spell.damage):  # it may be the only way
                    gain = 0 if name in monster.shrugged else gain + price + 1
                if gain > price:
                    yield Play(gain - price, Cast(name, monster.id), monster, "sight", why, stops)
        elif spell.heals or spell.gives in ("rock-skin", "courage"):
            for hero in look.company:
                gain, why = _on_hero(look, spell, hero, monsters)
                if gain > price:
                    yield Play(gain - price, Cast(name, hero.id), hero, "sight", why)


def _thrift(look: Outlook, monsters: list[Monster]) -> float:
    thrift = look.style.thrift
    if any(map(look.is_quarry, monsters)):
        return 0.4 * thrift
    if any(goal.kind == "slay" for goal in look.goals):
        thrift *= look.style.thrift_before_quarry
    is_dire = look.leader.body <= FRAIL + 1 or look.hero.body <= FRAIL or not look.friends
    return 0.4 * thrift if is_dire else thrift


def _on_monster(look: Outlook, spell: Spell, monster: Monster) -> tuple[float, float, str]:
    """The gain, the chance that it will not strike back, and the reason."""
    if spell.attack or spell.damage:
        if spell.attack:
            effect = attack_effect(look, spell.attack, monster)
        else:
            effect = chances.of_spell(spell.damage, spell.save, monster.body)
        why = f"{spell.name} is well spent on {{}}."
        return effect.share * look.worth(monster), effect.kills, why
    if monster.conditions or (spell.living_only and monster.undead):
        return 0, 0, ""
    harm = chances.harm(monster.attack) + 0.4 * monster.named
    if spell.gives == "asleep":
        holds = chances.of_holding(monster.base_mind)
        gain = holds * (0.3 * monster.base_defend + 2 * holds * harm)
        return gain, holds * holds, "Asleep, {} can neither strike nor defend."
    return harm * (1 if monster.body > 1 else 0.6), 1, "A lost turn for {} spares the party a blow."


def _on_hero(look: Outlook, spell: Spell, hero: Hero, monsters: list[Monster]) -> tuple[float, str]:
    if spell.heals:
        return _need(look, hero, spell) * 1.2, "Healing {}, who is badly hurt."
    if spell.gives in hero.conditions or not is_fighter(hero) or hero.is_captive:
        return 0, ""
    beside = look.known.edges.beside(1 << hero.at)
    facing = [monster for monster in monsters if beside >> monster.at & 1]
    if spell.gives == "rock-skin" and facing:
        return 0.7 * sum(chances.harm(m.attack) for m in facing), "Shielding {} in the front line."
    if spell.gives == "courage" and facing and hero is not look.hero:
        dice = figures.hand_weapon(hero).attack
        gain = max(
            look.worth(m)
            * (attack_effect(look, dice + 2, m).share - attack_effect(look, dice, m).share)
            for m in facing
        )
        return gain, "Two more dice for {}, who faces a hard foe."
    return 0, ""


def _need(look: Outlook, hero: Hero, spell: Spell) -> int:
    """The Body Points that healing would restore, or 0 if it had better wait."""
    lost = figures.full_body(hero) - hero.body
    is_urgent = hero.body <= FRAIL and lost >= 2 and (hero.body == 1 or lost > 2)
    is_due = hero.body <= 3 and lost >= spell.heals - look.style.heals_early
    return min(lost, spell.heals) if is_urgent or is_due else 0


def tend(look: Outlook) -> Choice | None:
    """Between fights: heal the worst hurt."""
    if look.turn.acted or look.is_homeward:
        return None
    spell = next((HERO_SPELLS[n] for n in look.hero.spells if HERO_SPELLS[n].heals), None)
    if not spell or not (hurt := [hero for hero in look.company if _need(look, hero, spell)]):
        return None
    patient = min(hurt, key=lambda hero: hero.body)
    if look.allows(cast := Cast(spell.id, patient.id)):
        return Decision(cast, f"Healing {called(patient)} before the next fight.")
    beside = look.known.edges.beside(1 << patient.at) & ~look.known.occupied
    return travel.step_to(look, beside, f"Going to heal {called(patient)}.")


def shield_the_leader(look: Outlook) -> Choice | None:
    """Rock Skin lasts until a wound, so casting it between fights saves an action in one."""
    cast = Cast(spell_giving(look.hero, "rock-skin"), look.leader.id)
    if not cast.spell or look.turn.rolled or look.is_homeward or not look.allows(cast):
        return None
    return Decision(cast, f"Shielding {called(look.leader)} before the next fight.")


def _on_himself(look: Outlook, condition: Condition, why: str) -> Choice | None:
    """For the move that he is about to roll."""
    hero = look.hero
    if look.turn.rolled or condition in hero.conditions or "strict_forfeit" in look.known.options:
        return None
    cast = Cast(spell_giving(hero, condition), hero.id)
    return Decision(cast, why) if cast.spell and look.allows(cast) else None


def hasten(look: Outlook) -> Choice | None:
    """For a long way home. A potion would keep for another quest, so only the last one drinks."""
    why = "It is a long way: speed will help."
    if choice := _on_himself(look, "swift", why):
        return choice
    if look.turn.rolled or look.friends or "swift" in look.hero.conditions:
        return None
    potion = next((i for i in look.hero.items if i.gives == "swift" and not i.goal), None)
    return Decision(Drink(potion.id), why) if potion else None


def slip_away(look: Outlook) -> Choice | None:
    return _on_himself(look, "mist", "Hemmed in, but the mist gives a way past.")
