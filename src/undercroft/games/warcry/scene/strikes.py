"""Pointing at an enemy: attacking it, or moving up to do so."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.message import Text, percent, say, sentences
from undercroft.core.screen.scene import Button, Preview, Route
from undercroft.games.warcry import odds
from undercroft.games.warcry.actions import Attack
from undercroft.games.warcry.rules import attacks, measuring, movement, reactions
from undercroft.games.warcry.scene import abilities, chances, journeys, moves, names, shapes, sheets
from undercroft.games.warcry.scene.journeys import HAIR, Journey
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.state import Fighter
from undercroft.games.warcry.vocabulary.verbs import Counter
from undercroft.space.plane import Point

_COVER = 3.0  # the inches that are worth walking for a clear line


class Strike(NamedTuple):
    plan: FighterPlan  # just before the attack
    action: Attack
    legs: Journey = ()

    @property
    def target(self) -> Fighter:
        target = self.plan.state.fighter(self.action.target)
        assert target
        return target

    @property
    def blow(self) -> chances.Blow:
        return chances.blow(self.plan.state, self.plan.fighter, self.target, self.action.weapon)

    def button(self, label: Text = "") -> Button:
        blow = self.blow
        weapon = names.weapon(blow.weapon)
        usual = (
            say("Move and attack: {weapon}", weapon=weapon)
            if self.legs
            else say("Attack: {weapon}", weapon=weapon)
        )
        command = self.plan.command(self.action)
        return Button(label or usual, chances.summary(blow, self.target), command=command)


def _closing(plan: FighterPlan, target: Fighter, action: Attack) -> Strike | None:
    state, fighter = plan.state, plan.fighter
    weapon, touch = fighter.profile.weapons[action.weapon], target.radius + fighter.radius
    budget = movement.allowance(state, fighter)
    if dist(fighter.at, target.at) > budget + weapon.range + touch:
        return None
    spots = journeys.ring(target.at, touch + weapon.range - HAIR, fighter.at)
    if weapon.is_melee:
        spots += journeys.ring(target.at, touch + HAIR, fighter.at)
    else:
        for part in (0.3, 0.65, 0.99):
            spots += journeys.ring(fighter.at, budget * part, target.at, 12)

    def drawback(spot: Point) -> float:
        is_short = weapon.range == 1 and dist(spot, target.at) > touch + 2 * HAIR
        return _COVER * measuring.has_cover(state, fighter, target, spot) + 1.5 * is_short

    leg = journeys.approach(
        plan, spots, lambda at: not attacks.attack_refusal(state, fighter, action, at), drawback
    )
    if not leg or (after := leg.after).refusal(action):
        return None
    return Strike(after, action, (leg,))


def _strikes(plan: FighterPlan, target: Fighter) -> list[Strike]:
    """One for each weapon that can be brought to bear, the most damaging first."""
    found = []
    for place in range(len(plan.fighter.profile.weapons)):
        action = Attack(target.id, place)
        if not plan.refusal(action):
            found.append(Strike(plan, action))
        elif closing := _closing(plan, target, action):
            found.append(closing)
    return sorted(found, key=lambda each: (len(each.legs), -each.blow.mean))


def _boosted(strike: Strike) -> Iterator[Button]:
    plan, seen, plain = strike.plan, set(), strike.blow.mean
    for use in abilities.uses(plan):
        ability = plan.fighter.abilities[use.ability]
        if use.ability in seen or use.target not in ("", strike.target.id):
            continue
        seen.add(use.ability)
        if ability.only_lasts:
            better = strike._replace(plan=plan.then(use))
            if not better.plan.refusal(better.action) and better.blow.mean > plain:
                yield better.button(
                    say("{ability}, then attack", ability=abilities.label(plan, use))
                )
                continue
        if use.target:
            button = abilities.button(plan, use)
            yield replace(button, label=moves.then(button.label)) if strike.legs else button


def shown(strike: Strike, *others: Button) -> Preview:
    state, fighter, target, blow = (
        strike.plan.state,
        strike.plan.fighter,
        strike.target,
        strike.blow,
    )
    gap = measuring.gap(state, fighter, target)
    where = say("In base contact") if gap < 0.05 else say("{inches} away", inches=names.inches(gap))
    lines = [
        say("{where}, visible, in cover (+1 Toughness).", where=where)
        if blow.cover
        else say("{where}, visible, no cover.", where=where),
        chances.throw(blow),
        say(
            "{average} damage on average; it has {wounds} left.",
            average=chances.average(blow.damage),
            wounds=names.wounds(target.wounds_left),
        ),
    ]
    if not blow.takes_down(target):
        lines.append(say("One attack cannot take it down."))
    if blow.fall:
        lines.append(
            say("It is at an edge: {chance} that it falls, hit or miss.", chance=percent(blow.fall))
        )
    warnings = list(moves.warnings(strike.legs))
    attack = reactions.incoming(state, fighter, target, strike.action.weapon)
    for reaction in reactions.choices(state, target, "targeted", attack).values():
        if isinstance(verb := reaction.effects[0], Counter):
            back = odds.counter(blow.weapon.attacks, blow.hits_on, verb)
            lines.append(
                say(
                    "It may {reaction}, for {average} damage on average.",
                    reaction=reaction.noun(),
                    average=chances.average(back),
                )
            )
    line = Route("aim", "shot", (shapes.to_screen(fighter.at), shapes.to_screen(target.at)))
    return Preview(
        say("Move and attack {target}", target=target.name)
        if strike.legs
        else say("Attack {target}", target=target.name),
        say("{chance} take-down", chance=percent(chance))
        if (chance := blow.takes_down(target))
        else "",
        tuple(lines),
        tuple(warnings),
        (*moves.drawn(strike.legs), line),
        (strike.button(), *others),
    )


def preview(plan: FighterPlan, target: Fighter) -> Preview:
    if strikes := _strikes(plan, target):
        best, *rest = strikes
        others = [*(each.button() for each in rest), *_boosted(best)]
        if best.legs:
            others.append(Button(say("Only move up"), command=best.plan.command()))
        elif plan.spare:
            others.append(
                Button(say("Attack twice"), command=plan.command(best.action, best.action))
            )
        return shown(best, *others)
    aimed = [use for use in abilities.uses(plan) if use.target == target.id]
    weapons = plan.fighter.profile.weapons
    longest = max(range(len(weapons)), key=lambda place: weapons[place].range, default=0)
    refusal = plan.refusal(Attack(target.id, longest))
    buttons = tuple(abilities.button(plan, use) for use in aimed)
    if aimed and plan.bar("attack"):
        return replace(abilities.shown(plan, aimed[0]), buttons=buttons)
    about = sheets.glance(plan.state, target, plan.fighter)
    if not measuring.engaged_with(plan.state, plan.fighter):
        nearer = moves.preview(plan, target.at)
        if nearer.buttons:
            return replace(
                nearer,
                title=say("{move} towards {target}", move=nearer.title, target=target.name),
                lines=about.lines,
                buttons=(*nearer.buttons, *buttons),
                refusal=refusal
                and replace(refusal, reason=sentences(say("No attack yet."), refusal.reason)),
            )
    return replace(about, buttons=buttons, refusal=refusal)
