"""Each event as a line of the log. Set-up and routine rolls are quiet."""

from collections.abc import Iterable
from typing import assert_never, cast

from undercroft.core.engine.events import Event
from undercroft.core.screen.message import Text, listed, say, say_count, sentences, written
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.scene.names import side
from undercroft.games.warcry.scene.shapes import to_screen
from undercroft.games.warcry.state import BLUE, RED, rival
from undercroft.games.warcry.vocabulary.terms import STATS

_CHOICES = {
    "attacker": say("{Side} chooses to attack."),
    "defender": say("{Side} chooses to defend."),
    "red-tunnels": say("{Side} chooses a pair of tunnels."),
    "blue-tunnels": say("{Side} chooses a pair of tunnels."),
    "edge": say("{Side} names the {detail} edge as the way out."),
    "objective": say("{Side} places an objective."),
    "treasure": say("{Side} places a treasure."),
    "single": say("{Side} adds a wild die as a single."),
    "raise": say("{Side} adds a wild die to the {detail}s."),
    "save": say("{Side} saves any wild dice left."),
    "first": say("{Side} chooses to go first."),
    "second": say("{Side} chooses to go second."),
    "removal": say("{Side} takes a treasure off the battlefield."),
}
_PLACINGS = {
    "reserve": say("{Who} arrives from reserve."),
    "fell": say("{Who} falls."),
    "raised": say("{Who} rises again."),
}
_GAITS = {
    "move": say("{Who} moves {far}."),
    "fly": say("{Who} flies {far}."),
    "jump": say("{Who} moves {far}, with a jump."),
    "climb": say("{Who} moves {far}, with a climb."),
    "float": say("{Who} floats {far}."),
    "disengage": say("{Who} disengages {far}."),
}
# What is said of the fighter if the thing rolled for comes about, and if it does not.
_ROLLS = {
    "impact": (say("{Who} lands badly."), say("{Who} lands safely.")),
    "fall": (say("{Who} is knocked over the edge."), say("{Who} stays clear of the edge.")),
    "bridge": (say("The bridge groans under {who}."), say("The bridge holds under {who}.")),
    "caskets": (say("The curse falls on {who}."), say("The curse spares {who}.")),
    "door-trap": (say("{Who} springs the door's trap."), say("{Who} passes the door's trap.")),
    "parting": (say("{Who} lands a parting blow."), say("{Who} misses with a parting blow.")),
    "harm": (say("{Who} is hurt."),) * 2,
    "ability": (say("{Who} strikes home."), say("{Who} does no harm.")),
    "chance": (say("{Who} succeeds."), say("{Who} fails.")),
    "breach": (say("{Who} breaks the door down."), say("{Who} fails to break the door.")),
    "push": (say("{Who} shoves."),) * 2,
    "resist": (say("{Who} stands firm."), say("{Who} gives way.")),
}
_FALLS = {
    "damage": say("{Who} is taken down."),
    "pit": say("{Who} drops into the pit, and is taken down."),
    "fall": say("{Who} falls, and is taken down."),
    "push": say("{Who} is pushed into the pit, and taken down."),
    "collapse": say("{Who} goes down with the bridge."),
}


def die(face: int) -> str:
    return f"die-{face}"


def _dice(*throws: Iterable[int]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(die, faces)) for faces in throws)


def line(content: Catalogue, told: Event) -> Line:
    event = cast(ev.AnyEvent, told)
    who, target = (_title(content, getattr(event, key, None)) for key in ("who", "target"))
    match event:
        case ev.Told(text):
            return Line(written(text), "tale")
        case ev.PlanDrawn():
            return Line(_plan(content, event), "tale")
        case ev.RolledOff(purpose, red, blue):
            prize, winner = names.ROLL_OFFS[purpose], side(RED if red > blue else BLUE)
            said = (
                say("A tied roll-off {prize}.", prize=prize)
                if red == blue
                else say("{winner} wins the roll-off {prize}.", winner=winner, prize=prize)
            )
            return Line(said, "quiet", _dice([red], [blue]))
        case ev.Chose(seat, what, detail):
            said = _CHOICES[what].given(side=side(seat), detail=names.EDGES.get(detail, detail))
            return Line(said, "plain" if what in ("edge", "removal") else "quiet")
        case ev.Assigned() | ev.Placed(how="deployed"):
            return Line()  # the sheets and the board show it
        case ev.FeaturePlaced(seat, id_):
            kind = content.features[id_]
            feature = kind.noun("a" if kind.paired or kind.copies > 1 else "the")
            return Line(say("{side} sets up {feature}.", side=side(seat), feature=feature), "quiet")
        case ev.Placed(how=how):
            return Line(_PLACINGS[how].given(who=who))
        case ev.RoundBegan(number):
            return Line(say("Round {number}", number=number), "heading")
        case ev.InitiativeRolled(seat, faces, singles):
            said = say_count(
                "{Side} rolls {count} single.", "{Side} rolls {count} singles.", singles
            )
            return Line(said.given(side=side(seat)), "quiet", _dice(faces))
        case ev.InitiativeTaken(seat, seized=True):
            remark = say("The singles are counted again after the wild dice.")
            return Line(say("{side} seizes the initiative.", side=side(seat)), detail=remark)
        case ev.InitiativeTaken(seat):
            return Line(say("{side} has the initiative.", side=side(seat)))
        case ev.Activated():
            return Line(say("{who} activates.", who=who), "quiet")
        case ev.Waited(waiting=waiting):
            return Line(
                say("{who} waits, to act later.", who=who)
                if waiting
                else say("{who} holds.", who=who),
                "quiet",
            )
        case ev.Moved(id_, path, length, gait):
            cue = Cue("move", id_, points=tuple(map(to_screen, path)))
            far = say('less than 0.1"') if length < 0.05 else names.inches(length)
            return Line(_GAITS[gait].given(who=who, far=far), "quiet", cue=cue)
        case ev.Attacked():
            return _attack(event, content.fielded[event.who].weapons[event.weapon], who, target)
        case ev.Declared():
            said = (
                say("{who} targets {target}.", who=who, target=target)
                if target
                else say("{who} starts to disengage.", who=who)
            )
            return Line(said, "quiet")
        case ev.Reacted(ability=id_):
            return Line(
                say("{who} reacts: {reaction}.", who=who, reaction=content.abilities[id_].noun())
            )
        case ev.AbilityUsed(user, id_, size, value, aimed_at):
            ability, cue = content.abilities[id_], Cue("cast", user, aimed_at or user)
            said = (
                say(
                    "{who} uses {ability} on {target}.",
                    who=who,
                    ability=ability.noun(),
                    target=target,
                )
                if target
                else say("{who} uses {ability}.", who=who, ability=ability.noun())
            )
            return Line(said, "plain", _dice([value] * size), content.text(ability), cue)
        case ev.Rolled():
            return _roll(event, who)
        case ev.Damaged(id_, harm, left):
            said = (
                say("{who} takes {harm} damage: {left} left.", who=who, harm=harm, left=left)
                if left
                else say("{who} takes {harm} damage.", who=who, harm=harm)
            )
            return Line(said, cue=Cue("hurt", target=id_, text=f"-{harm}"))
        case ev.Healed(id_, gain):
            cue = Cue("heal", target=id_, text=f"+{gain}")
            return Line(say("{who} heals {gain} damage.", who=who, gain=gain), "good", cue=cue)
        case ev.LastingGained(lasting=lasting):
            return Line(names.lasting(content, lasting, who), "quiet")
        case ev.TakenDown(cause=cause):
            return Line(_FALLS[cause].given(who=who), "foe")
        case ev.Left():
            return Line(say("{who} escapes.", who=who), "good")
        case ev.TerrainChanged():
            return _change(event, who)
        case ev.TreasureMoved(taken=taken):
            return Line(
                say("{who} picks up a treasure.", who=who)
                if taken
                else say("{who} drops the treasure.", who=who)
            )
        case ev.ObjectiveTaken(seat):
            return Line(say("{side} takes an objective.", side=side(seat)))
        case ev.Scored(seat, points, total):
            said = say_count(
                "{Side} scores {count} point: {total} in all.",
                "{Side} scores {count} points: {total} in all.",
                points,
            )
            return Line(said.given(side=side(seat), total=total))
        case ev.Ended():
            return Line(_ending(event))
        case _:
            assert_never(event)


def _title(content: Catalogue, fighter: str | None) -> Text:
    return content.fielded[fighter].title if fighter else ""


def _plan(content: Catalogue, event: ev.PlanDrawn) -> Text:
    victory = content.victories[event.victory]
    said = [say("The battle is {victory}.", victory=victory.noun()), victory.own_text]
    if event.twist:
        twist = content.twists[event.twist]
        said.append(
            say("The twist is {twist}: {own_text}", twist=twist.noun(), own_text=twist.own_text)
        )
    return sentences(*said)


def _ending(event: ev.Ended) -> Text:
    if not event.winner:
        return say("The battle is drawn.")
    winner, loser = side(event.winner), side(rival(event.winner))
    if event.reason == "conceded":
        return say("{loser} concedes: {winner} wins.", loser=loser, winner=winner)
    return say("{winner} wins the battle.", winner=winner)


def _attack(event: ev.Attacked, weapon: Weapon, who: Text, target: Text) -> Line:
    hits = say_count("{count} hit", "{count} hits", event.hits)
    criticals = say_count("{count} critical", "{count} criticals", event.criticals)
    result = listed([hits if event.hits else "", criticals if event.criticals else ""]) or say(
        "no hits"
    )
    score = event.hits_on
    throw = (
        say("Needs {score}+, against cover: {result}.", score=score, result=result)
        if event.cover
        else say("Needs {score}+: {result}.", score=score, result=result)
    )
    return Line(
        say("{who} attacks {target}.", who=who, target=target)
        if weapon.is_melee
        else say("{who} shoots at {target}.", who=who, target=target),
        dice=_dice(*filter(None, (event.dice, event.cover_dice))),
        detail=sentences(weapon.name and say("{name}.", name=written(weapon.name)), throw),
        cue=Cue("strike", event.who, event.target),
    )


def _roll(event: ev.Rolled, who: Text) -> Line:
    text = _ROLLS[event.purpose][not event.happens].given(who=who)
    stat = STATS["strength" if event.purpose == "breach" else "toughness"]
    is_always_told = event.purpose in ("breach", "resist", "chance")
    matters = event.purpose != "harm" if event.happens else is_always_told
    detail = say("With {stat} {added} added.", stat=stat, added=event.added) if event.added else ""
    return Line(text, "plain" if matters else "quiet", _dice(event.dice), detail)


def _change(event: ev.TerrainChanged, who: Text) -> Line:
    match event.what:
        case "lever":
            return Line(say("{who} pulls the lever.", who=who))
        case "door-opened":
            return Line(say("The sealed door grinds open."), "good")
        case "bridge-weakened":
            return Line(say("The bridge is weakened."), "foe")
        case "bridge-collapsed":
            cue = Cue("blast", points=(to_screen(event.at),))
            return Line(say("The bridge collapses!"), "foe", cue=cue)
