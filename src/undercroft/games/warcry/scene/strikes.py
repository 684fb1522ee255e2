"""Pointing at an enemy: attacking it, or moving up to do so."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.odds import mean
from undercroft.core.files.text import amount
from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Preview, Route
from undercroft.games.warcry import odds
from undercroft.games.warcry.actions import Attack
from undercroft.games.warcry.rules import attacks, measuring, movement, reactions
from undercroft.games.warcry.scene import abilities, chances, journeys, moves, names, shapes, sheets
from undercroft.games.warcry.scene.journeys import HAIR, Journey
from undercroft.games.warcry.scene.plans import Plan, is_foreseeable
from undercroft.games.warcry.state import Fighter
from undercroft.space.plane import Point

_COVER = 3.0  # the inches that are worth walking for a clear line


class Strike(NamedTuple):
    plan: Plan  # just before the attack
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

    def button(self, label: str = "") -> Button:
        blow = self.blow
        usual = (
            f"{'Move and attack' if self.legs else 'Attack'}: {chances.weapon_name(blow.weapon)}"
        )
        command = self.plan.command(self.action)
        return Button(label or usual, chances.summary(blow, self.target), command=command)


def _closing(plan: Plan, target: Fighter, action: Attack) -> Strike | None:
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


def _strikes(plan: Plan, target: Fighter) -> list[Strike]:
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
        ability = plan.state.sides[plan.fighter.seat].abilities[use.ability]
        if use.ability in seen or use.target not in ("", strike.target.id):
            continue
        seen.add(use.ability)
        if is_foreseeable(ability):
            better = strike._replace(plan=plan.then(use))
            if not better.plan.refusal(better.action) and better.blow.mean > plain:
                yield better.button(f"{ability.name} ({abilities.cost(plan, use)}), then attack")
                continue
        if use.target:
            button = abilities.button(plan, use)
            yield replace(button, label=f"Move, then {button.label}") if strike.legs else button


def shown(strike: Strike, *others: Button) -> Preview:
    state, fighter, target, blow = (
        strike.plan.state,
        strike.plan.fighter,
        strike.target,
        strike.blow,
    )
    gap = measuring.gap(state, fighter, target)
    where = "In base contact" if gap < 0.05 else f"{names.inches(gap)} away"
    lines = [
        f"{where}, visible, {'in cover (+1 Toughness)' if blow.cover else 'no cover'}.",
        chances.throw(blow),
        f"{blow.mean:.1f} damage on average; it has {amount(target.wounds_left, 'Wound')} left.",
    ]
    if not blow.takes_down(target):
        lines.append("One attack cannot take it down.")
    if blow.fall:
        lines.append(f"It is at an edge: {percent(blow.fall)} that it falls, hit or miss.")
    warnings = list(moves.warnings(strike.legs))
    if reactions.COUNTER in reactions.choices(state, target, blow.weapon.is_melee, blow.cover):
        back = odds.counter(blow.weapon.attacks, blow.hits_on, "before_2025" in state.options)
        lines.append(f"It may Counter, for {float(mean(back)):.1f} damage on average.")
    line = Route("aim", "shot", (shapes.to_screen(fighter.at), shapes.to_screen(target.at)))
    return Preview(
        f"{'Move and attack' if strike.legs else 'Attack'} {target.name}",
        f"{percent(chance)} take-down" if (chance := blow.takes_down(target)) else "",
        tuple(lines),
        tuple(warnings),
        (*moves.drawn(strike.legs), line),
        (strike.button(), *others),
    )


def preview(plan: Plan, target: Fighter) -> Preview:
    if strikes := _strikes(plan, target):
        best, *rest = strikes
        others = [*(each.button() for each in rest), *_boosted(best)]
        if best.legs:
            others.append(Button("Only move up", command=best.plan.command()))
        elif plan.spare:
            others.append(Button("Attack twice", command=plan.command(best.action, best.action)))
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
                title=f"{nearer.title} towards {target.name}",
                lines=about.lines,
                buttons=(*nearer.buttons, *buttons),
                refusal=refusal and replace(refusal, reason=f"No attack yet. {refusal.reason}"),
            )
    return replace(about, buttons=buttons, refusal=refusal)
