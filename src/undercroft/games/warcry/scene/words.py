"""Each event as a line of the log. Set-up and routine rolls are quiet."""

from collections.abc import Iterable
from typing import assert_never, cast

from undercroft.core.engine.events import Event
from undercroft.core.files.text import amount
from undercroft.core.screen.english import listed
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.scene.names import side, the
from undercroft.games.warcry.scene.shapes import to_screen
from undercroft.games.warcry.state import BLUE, RED, rival

_CHOICES = {
    "attacker": "chooses to attack",
    "defender": "chooses to defend",
    "red-tunnels": "chooses a pair of tunnels",
    "blue-tunnels": "chooses a pair of tunnels",
    "edge": "names the {} edge as the way out",
    "objective": "places an objective",
    "treasure": "places a treasure",
    "single": "adds a wild die as a single",
    "raise": "adds a wild die to the {}s",
    "save": "saves any wild dice left",
    "first": "chooses to go first",
    "second": "chooses to go second",
    "removal": "takes a treasure off the battlefield",
}
_PLACINGS = {
    "reserve": "arrives from reserve",
    "fell": "falls",
    "raised": "rises again",
}
_GAITS = {
    "move": "moves {}",
    "fly": "flies {}",
    "jump": "moves {}, with a jump",
    "climb": "moves {}, with a climb",
    "float": "floats {}",
    "disengage": "disengages {}",
}
# What is said of the fighter if the thing rolled for comes about, and if it does not.
_ROLLS = {
    "impact": ("{} lands badly", "{} lands safely"),
    "fall": ("{} is knocked over the edge", "{} stays clear of the edge"),
    "bridge": ("The bridge groans under {}", "The bridge holds under {}"),
    "caskets": ("The caskets' curse falls on {}", "The caskets spare {}"),
    "door-trap": ("{} springs the door's trap", "{} passes the door's trap"),
    "parting": ("{} lands a parting blow", "{} misses with a parting blow"),
    "harm": ("{} is hurt",) * 2,
    "ability": ("{} strikes home", "{} does no harm"),
    "breach": ("{} breaks the door down", "{} fails to break the door"),
    "push": ("{} shoves",) * 2,
    "resist": ("{} stands firm", "{} gives way"),
}
_FALLS = {
    "damage": "is taken down",
    "pit": "drops into the pit, and is taken down",
    "fall": "falls, and is taken down",
    "push": "is pushed into the pit, and taken down",
    "collapse": "goes down with the bridge",
}


def die(face: int) -> str:
    return f"die-{face}"


def _dice(*throws: Iterable[int]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(die, faces)) for faces in throws)


def line(told: Event) -> Line:
    event = cast(ev.AnyEvent, told)
    match event:
        case ev.Told(text):
            return Line(text, "tale")
        case ev.PlanDrawn(_, victory, twist):
            name, meaning = names.VICTORIES[victory]
            turn = " The twist is {}: {}".format(*names.TWISTS[twist]) if twist else ""
            return Line(f"The battle is {name}. {meaning}{turn}", "tale")
        case ev.RolledOff(purpose, red, blue):
            result = "A tied" if red == blue else f"{side(RED if red > blue else BLUE)} wins the"
            return Line(
                f"{result} roll-off {names.ROLL_OFFS[purpose]}.", "quiet", _dice([red], [blue])
            )
        case ev.Chose(seat, what, detail):
            text = f"{side(seat)} {_CHOICES[what].format(names.EDGES.get(detail, detail))}."
            return Line(text, "plain" if what in ("edge", "removal") else "quiet")
        case ev.Assigned() | ev.Placed(how="deployed"):
            return Line()  # the sheets and the board show it
        case ev.FeaturePlaced(seat, kind):
            article = "a" if kind in ("lever", "pillar") else "the"
            return Line(f"{side(seat)} sets up {article} {names.FEATURES[kind]}.", "quiet")
        case ev.Placed(who, how):
            return Line(f"{the(who)} {_PLACINGS[how]}.")
        case ev.RoundBegan(number):
            return Line(f"Round {number}", "heading")
        case ev.InitiativeRolled(seat, faces, singles):
            return Line(f"{side(seat)} rolls {amount(singles, 'single')}.", "quiet", _dice(faces))
        case ev.InitiativeTaken(seat, seized=True):
            detail = "The singles are counted again after the wild dice."
            return Line(f"{side(seat)} seizes the initiative.", detail=detail)
        case ev.InitiativeTaken(seat):
            return Line(f"{side(seat)} has the initiative.")
        case ev.Activated(who):
            return Line(f"{the(who)} activates.", "quiet")
        case ev.Waited(who, waiting):
            return Line(f"{the(who)} {'waits, to act later' if waiting else 'holds'}.", "quiet")
        case ev.Moved(who, path, length, gait):
            cue = Cue("move", who.id, points=tuple(map(to_screen, path)))
            far = 'less than 0.1"' if length < 0.05 else names.inches(length)
            return Line(f"{the(who)} {_GAITS[gait].format(far)}.", "quiet", cue=cue)
        case ev.Attacked():
            return _attack(event)
        case ev.Declared(who, target):
            deed = f"targets {the(target)}" if target else "starts to disengage"
            return Line(f"{the(who)} {deed}.", "quiet")
        case ev.Reacted(who, name):
            return Line(f"{the(who)} reacts: {name}.")
        case ev.AbilityUsed(who, name, size, value, target, text):
            on = f" on {the(target)}" if target and target != who else ""
            cue = Cue("cast", who.id, (target or who).id)
            return Line(f"{the(who)} uses {name}{on}.", "plain", _dice([value] * size), text, cue)
        case ev.Rolled():
            return _roll(event)
        case ev.Damaged(who, harm, left):
            text = f"{the(who)} takes {harm} damage{f': {left} left' if left else ''}."
            return Line(text, cue=Cue("hurt", target=who.id, text=f"-{harm}"))
        case ev.Healed(who, gain):
            cue = Cue("heal", target=who.id, text=f"+{gain}")
            return Line(f"{the(who)} heals {gain} damage.", "good", cue=cue)
        case ev.ConditionGained(who, condition):
            return Line(f"{the(who)} {names.condition(condition)}.", "quiet")
        case ev.TakenDown(who, cause):
            return Line(f"{the(who)} {_FALLS[cause]}.", "foe")
        case ev.Left(who):
            return Line(f"{the(who)} escapes.", "good")
        case ev.TerrainChanged():
            return _change(event)
        case ev.TreasureMoved(who, taken):
            return Line(f"{the(who)} {'picks up a' if taken else 'drops the'} treasure.")
        case ev.ObjectiveTaken(seat):
            return Line(f"{side(seat)} takes an objective.")
        case ev.Scored(seat, points, total):
            return Line(f"{side(seat)} scores {amount(points, 'point')}: {total} in all.")
        case ev.Ended(winner, reason):
            if winner and reason == "conceded":
                return Line(f"{side(rival(winner))} concedes: {side(winner)} wins.")
            return Line(f"{side(winner)} wins the battle." if winner else "The battle is drawn.")
        case _:
            assert_never(event)


def _attack(event: ev.Attacked) -> Line:
    landed = {"hit": event.hits, "critical": event.criticals}
    result = listed([amount(count, noun) for noun, count in landed.items() if count]) or "no hits"
    details = [f"Needs {event.hits_on}+{', against cover' * event.cover}: {result}."]
    if event.weapon:
        details.insert(0, f"{event.weapon}.")
    verb = "shoots at" if event.missile else "attacks"
    return Line(
        f"{the(event.who)} {verb} {the(event.target)}.",
        dice=_dice(*filter(None, (event.dice, event.cover_dice))),
        detail=" ".join(details),
        cue=Cue("strike", event.who.id, event.target.id),
    )


def _roll(event: ev.Rolled) -> Line:
    text = _ROLLS[event.purpose][not event.happens].format(the(event.who))
    stat = "Strength" if event.purpose == "breach" else "Toughness"
    matters = event.purpose != "harm" if event.happens else event.purpose in ("breach", "resist")
    detail = f"With {stat} {event.added} added." if event.added else ""
    return Line(f"{text}.", "plain" if matters else "quiet", _dice(event.dice), detail)


def _change(event: ev.TerrainChanged) -> Line:
    match event.what:
        case "lever":
            return Line(f"{the(event.who)} pulls the lever.")
        case "door-opened":
            return Line("The sealed door grinds open.", "good")
        case "bridge-weakened":
            return Line("The bridge is weakened.", "foe")
        case "bridge-collapsed":
            cue = Cue("blast", points=(to_screen(event.at),))
            return Line("The bridge collapses!", "foe", cue=cue)
