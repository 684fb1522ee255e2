"""Each event as a line of the log."""

from typing import Literal, assert_never, cast

from undercroft.core.engine.events import Event
from undercroft.core.files.text import amount
from undercroft.core.screen.english import counted, listed, upper_first
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import (
    BLACK_SHIELD,
    PIECES,
    SKULL,
    TREASURE_CARDS,
    WHITE_SHIELD,
    Condition,
)
from undercroft.games.heroquest.scenario.schema import TrapKind
from undercroft.games.heroquest.scene.names import (
    TRAPS,
    company,
    goods,
    item,
    squares,
    the,
    the_item,
)
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.state import HEROES_SIDE, Who

_FACES = {SKULL: "die-skull", WHITE_SHIELD: "die-white", BLACK_SHIELD: "die-black"}
# What is said of a figure as a condition begins, and as it ends ("" if that needs no telling).
_CHANGES: dict[Condition, tuple[str, str]] = {
    "swift": ("{} will roll twice the dice to move.", ""),
    "mist": ("{} may pass through monsters on the next move.", ""),
    "ghostly": ("{} may cross walls on the next move.", ""),
    "courage": ("{} has 2 more dice for the next attack.", "{}'s courage is spent."),
    "strength": ("{} has 2 more dice for the next attack.", ""),
    "brew": ("{} may attack twice in one turn.", ""),
    "guarded": ("{} has 2 more dice for the next defence.", ""),
    "rock-skin": ("{} has 1 more defence die until wounded.", "{}'s skin is flesh again."),
    "asleep": ("{} falls asleep.", ""),
    "clouded": ("{} is lost in the cloud.", ""),
    "commanded": ("{} now obeys the Dark Master.", ""),
    "afraid": ("{} is afraid, and attacks with 1 die.", ""),
    "delayed": ("{} will miss a turn.", ""),
}
# What a roll to break a spell comes to: freed, and not.
_BREAKS: dict[Condition, tuple[str, str]] = {
    "asleep": ("shakes off the sleep", "sleeps on"),
    "clouded": ("breaks out of the cloud", "cannot break out of the cloud"),
    "commanded": ("throws off the command", "cannot throw off the command"),
    "afraid": ("masters the fear", "is still afraid"),
}
_STOPPED: dict[Condition, str] = {
    "asleep": "is asleep, and ",
    "clouded": "is lost in the cloud, and ",
    "commanded": "obeys the Dark Master, and ",
}
_FATES = {"wounds": "is slain", "rock": "is lost in the rock", "abandoned": "is given up for lost"}
_HINDRANCES = {
    "": "",
    "helpless": "The helpless can neither drink a potion nor cast a spell.",
    "too-late": "A healing spell saves its caster only in his own turn, before he has acted.",
}
_ENDINGS = {
    "goal": "The heroes have won.",
    "unmet": "The quest ends with its goal unmet.",
    "dead": "The last hero has fallen.",
    "failed": "The quest has failed.",
}
_STUCK = {
    "locked": "finds the door locked",
    "false": "opens the door on a blank wall: it is false",
    "shut": "cannot open the door",
}


def line(event: Event) -> Line:
    """The event must be one of HeroQuest's."""
    return _line(cast(ev.AnyEvent, event))


def _line(event: ev.AnyEvent) -> Line:
    match event:
        case ev.PlayerRolled(player, face):
            return Line(f"{player} rolls for first pick.", dice=(_pips(face),))
        case ev.Claimed(player, hero):
            return Line(f"{player} takes {the(hero)}.")
        case ev.Bought(hero, name, price):
            return _does(hero, f"buys {item(name)} for {price:,} gold")
        case ev.Drafted(hero, group):
            return _does(hero, f"takes the {group.capitalize()} spells", "quiet")
        case ev.SpellStored(hero, spell):
            return _does(hero, f"stores {spell} in the Spell Ring")
        case ev.RoundBegan(number):
            return Line(f"Round {number}", "heading")
        case ev.TurnBegan() | ev.MovementLost():
            return Line()
        case ev.TurnMissed(figure, cause):
            why = _STOPPED.get(cause, "")
            return _does(figure, f"{why}misses a turn", "quiet")
        case ev.MovementRolled(figure, dice):
            return _does(figure, f"rolls {sum(dice)} to move", "quiet", _pips(*dice))
        case ev.Moved(figure, path):
            cue = Cue("move", figure.id, points=tuple(map(centre, path)))
            text = f"{the(figure, True)} moves {squares(len(path) - 1)}."
            return Line("" if figure.is_hero else text, "quiet", cue=cue)
        case ev.PassRefused(hero, by):
            return _does(by, f"will not let {the(hero)} pass")
        case ev.Teleported(figure):
            return _does(figure, "vanishes, and appears elsewhere", cue=Cue("reveal", figure.id))
        case ev.Vanished(monster):
            return _does(monster, "vanishes", "foe")
        case ev.DoorOpened(by):
            return _does(by, "opens a door")
        case ev.DoorStuck(hero, cause):
            return _does(hero, _STUCK[cause])
        case ev.Unlocked(hero, key):
            return _does(hero, f"unlocks the door with {the_item(key)}", "good")
        case ev.TerrainChanged():
            return _changed(event)
        case ev.Chose(hero, question, answer):
            return Line(f"{the(hero, True)}: {upper_first(answer)}", detail=question)
        case ev.Tested(figure, dice):
            skulls = counted(dice.count(SKULL), "skull")
            return _does(figure, f"rolls {skulls}", faces=_combat(*dice))
        case ev.PartedWith(hero, gold, items):
            return _does(hero, f"parts with {goods(gold, items)}")
        case ev.Joined(ally):
            return _does(ally, "joins the party", "good", cue=Cue("reveal", ally.id))
        case ev.Crossed(hero, _, name):
            return _does(hero, f"leads the party on to {name}", cue=Cue("reveal", hero.id))
        case ev.Unharmed(monster):
            return _does(monster, "cannot be harmed by that", "foe")
        case ev.Glimpsed():
            return Line(cue=Cue("reveal"))
        case ev.Revealed():
            return _revealed(event)
        case ev.PushedAside(piece):
            return Line(f"The {PIECES[piece].name.lower()} is pushed aside from the secret door.")
        case ev.Told(text, letter, manual):
            return Line(text, "tale", detail=f"Note {letter}" if letter else "", manual=manual)
        case ev.Attacked():
            return _attacked(event)
        case ev.AttackRolled(attacker, target, attack):
            skulls = counted(attack.count(SKULL), "skull")
            return _does(
                attacker, f"rolls {skulls} against {the(target)}", "quiet", _combat(*attack)
            )
        case ev.Wounded(figure, lost, left):
            text = f"{the(figure, True)} loses {lost} Body" + (f": {left} left." if left else ".")
            cue = Cue("hurt", target=figure.id, text=f"-{lost}")
            return Line(text if left or figure.is_hero else "", _bad_for(figure), cue=cue)
        case ev.Healed(hero, gained, dice):
            cue = Cue("heal", target=hero.id, text=f"+{gained}" if gained else "")
            return _does(hero, f"regains {gained or 'no'} Body", "good", _pips(*dice), cue=cue)
        case ev.Died(figure, cause, hindrance):
            return _does(figure, _FATES[cause], _bad_for(figure), detail=_HINDRANCES[hindrance])
        case ev.Revived(hero):
            return _does(hero, "lives again", "good", cue=Cue("heal", target=hero.id))
        case ev.SpellCast():
            return _cast(event)
        case ev.SaveRolled(figure, dice, cancelled):
            deed = f"resists {cancelled} damage" if cancelled else "fails to resist"
            return _does(figure, deed, faces=_pips(*dice))
        case ev.BreakRolled(figure, condition, dice, freed):
            deed = _BREAKS.get(condition, ("breaks free", "cannot break free"))[not freed]
            return _does(figure, deed, faces=_pips(*dice))
        case ev.ConditionGained(figure, condition):
            return Line(_CHANGES[condition][0].format(the(figure, True)))
        case ev.ConditionEnded(figure, condition):
            return Line(_CHANGES[condition][1].format(the(figure, True)), "quiet")
        case ev.SummonsRolled(caster, face):
            return _does(caster, "rolls to see what answers the summons", "foe", _pips(face))
        case ev.Appeared(monster, wandering):
            text = f"{upper_first(company([monster]))} {'wanders in' if wandering else 'appears'}."
            return Line(text, "foe", cue=Cue("reveal", monster.id))
        case ev.NoRoom():
            return Line("There is no room for another monster.", "quiet")
        case ev.ItemUsed(hero, name, drunk, target):
            deed = f"drinks {item(name)}" if drunk else f"uses {the_item(name)}"
            if target is None or target == hero:
                return _does(hero, deed)
            return _does(hero, f"{deed} on {the(target)}", cue=Cue("cast", hero.id, target.id))
        case ev.Rusted(hero, name):
            return Line(f"{the(hero, True)}'s {name} crumbles to rust.", "foe")
        case ev.Gave(hero, to, name, gold):
            return _does(hero, f"gives {goods(gold, [name] if name else [])} to {the(to)}")
        case ev.Searched():
            return _searched(event)
        case ev.CardDrawn():
            return _drawn(event)
        case ev.Found():
            return _found(event)
        case ev.Took(hero, gold, items):
            return _does(hero, f"takes {goods(gold, items) or 'nothing'}", "good")
        case ev.GoodsLeft(hero, spared=spared) if spared:
            return _does(hero, f"has dropped {goods(0, spared)}")
        case ev.GoodsLeft(hero, lost):
            fate = "are lost" if lost else "lie there for the taking"
            return Line(f"{the(hero, True)}'s goods {fate}.")
        case ev.TrapSprung():
            return _sprung(event)
        case ev.JumpRolled(hero, kind, face, cleared):
            trap = "pit" if kind == "pit" else TRAPS[kind]
            deed = f"jumps the {trap}" if cleared else f"fails to clear the {trap}"
            return _does(hero, deed, "plain" if cleared else "foe", _combat(face))
        case ev.DisarmRolled(hero, kind, face, success):
            deed = f"{'disarms' if success else 'fails to disarm'} the {TRAPS[kind]}"
            return _does(hero, deed, "good" if success else "foe", _combat(face))
        case ev.Freed(hero, captive):
            return _does(hero, f"frees {the(captive)}", "good")
        case ev.GoalChanged(text, "met"):
            return Line(f"Goal met: {text}", "good")
        case ev.GoalChanged(text, status):
            return Line(f"Goal {'failed' if status == 'failed' else 'open again'}: {text}", "foe")
        case ev.Left(hero):
            return _does(hero, "leaves the dungeon")
        case ev.Rewarded(hero, gold):
            return _does(hero, f"is rewarded with {gold:,} gold", "good")
        case ev.Ended(winner, reason):
            if reason == "called":
                return Line()  # the correction has said it
            gave_up = (
                "The Dark Master gives up." if winner == HEROES_SIDE else "The heroes give up."
            )
            return Line(_ENDINGS.get(reason, gave_up), "good" if winner == HEROES_SIDE else "foe")
        case _:
            assert_never(event)


def _does(
    who: Who,
    deed: str,
    tone: Literal["plain", "quiet", "foe", "good"] = "plain",
    faces: tuple[str, ...] = (),
    detail: str = "",
    cue: Cue | None = None,
) -> Line:
    return Line(f"{the(who, True)} {deed}.", tone, (faces,) if faces else (), detail, cue)


def _changed(event: ev.TerrainChanged) -> Line:
    thing = {"secret-door": "secret door", "block": "block of stone"}.get(event.what, event.what)
    if event.what == "piece":
        thing = PIECES[event.kind].name.lower()
    elif event.what == "trap":
        thing = TRAPS[cast(TrapKind, event.kind)]
    deed = {"opens": "swings open", "shuts": "slams shut", "goes": "is gone"}
    text = f"{upper_first(counted(1, thing))} {deed.get(event.how, event.how)}."
    return Line(text, cue=Cue("reveal", points=(centre(event.at),)))


def _pips(*faces: int) -> tuple[str, ...]:
    return tuple(f"die-{face}" for face in faces)


def _combat(*faces: int) -> tuple[str, ...]:
    return tuple(_FACES[face] for face in faces)


def _bad_for(who: Who) -> Literal["foe", "good"]:
    return "foe" if who.is_hero else "good"


def _revealed(event: ev.Revealed) -> Line:
    cue = Cue("reveal")
    sentences = []
    if event.monsters:
        one = len(event.monsters) == 1
        where = f"wait{'s' * one} inside" if event.room else f"come{'s' * one} into sight"
        sentences.append(f"{upper_first(company(event.monsters))} {where}.")
    if event.prisoners:
        verb = "is" if len(event.prisoners) == 1 else "are"
        sentences.append(f"{upper_first(company(event.prisoners))} {verb} held captive here.")
    if sentences:
        return Line(" ".join(sentences), "foe" if event.monsters else "plain", cue=cue)
    if event.doors and not event.room:
        doors = upper_first(counted(event.doors, "door"))
        return Line(f"{doors} come{'s' * (event.doors == 1)} into sight.", "quiet", cue=cue)
    return Line(cue=cue)


def _attacked(event: ev.Attacked) -> Line:
    attacker, target = event.attacker, event.target
    subject = "The Genie" if event.weapon == "Genie" else the(attacker, True)
    deed = f"attacks {the(target)}"
    if event.thrown:
        deed = f"throws {item(event.weapon)} at {the(target)}"
    elif event.weapon == "Crossbow":
        deed = f"shoots at {the(target)}"
    if event.damage:
        shield = WHITE_SHIELD if target.is_hero else BLACK_SHIELD
        skulls = upper_first(amount(event.attack.count(SKULL), "skull"))
        blocks = f"{event.defence.count(shield) or 'none'} blocked"
        detail = f"{skulls}, {blocks if event.defence else 'and no defence'}."
    else:
        detail = "Blocked." if SKULL in event.attack else "A miss."
    return Line(
        f"{subject} {deed}.",
        "foe" if target.is_hero else "plain",
        tuple(_combat(*faces) for faces in (event.attack, event.defence) if faces),
        detail,
        Cue("strike", attacker.id, target.id),
    )


def _cast(event: ev.SpellCast) -> Line:
    caster, target = event.caster, event.target
    on = f" on {the(target)}" if target and target != caster else ""
    if event.spell == "Genie":  # its attack has the next line, and names the target
        on = ""
    cue = Cue("cast", caster.id, target.id if target else "", tuple(map(centre, event.squares)))
    return _does(caster, f"casts {event.spell}{on}", "plain" if caster.is_hero else "foe", cue=cue)


def _searched(event: ev.Searched) -> Line:
    if event.sought == "treasure":
        return _does(event.hero, "searches for treasure")
    sought = "traps" if event.sought == "traps" else "secret doors"
    finds = [counted(event.traps.count(kind), TRAPS[kind]) for kind in dict.fromkeys(event.traps)]
    finds += [counted(event.doors, "secret door")] * (event.doors > 0)
    if not finds:
        return _does(event.hero, f"searches for {sought}, and finds none")
    return _does(event.hero, f"searches, and finds {listed(finds)}", "good", cue=Cue("reveal"))


def _drawn(event: ev.CardDrawn) -> Line:
    card = TREASURE_CARDS[event.card]
    if card.wandering:
        return _does(event.hero, "finds no treasure, and something has heard the noise", "foe")
    if card.damage:
        return Line(card.text, "foe")
    prize = f"{card.name.lower()} worth {card.gold} gold" if card.gold else item(card.name)
    return _does(event.hero, f"finds {prize}", "good")


def _found(event: ev.Found) -> Line:
    prize = goods(event.gold, event.items)
    piece = PIECES[event.piece].name.lower() if event.piece else ""
    if event.dropped_by:
        return _does(event.dropped_by, f"drops {prize or 'nothing'}", "good")
    if not prize:
        return Line(f"The {piece} holds nothing." if piece else "There is nothing to take.")
    return Line(f"The {piece} holds {prize}." if piece else f"Treasure: {prize}.", "good")


def _sprung(event: ev.TrapSprung) -> Line:
    hero = the(event.hero)
    text = {
        "pit": f"A pit opens under {hero}.",
        "falling-block": f"The ceiling falls on {hero}.",
        "spear": f"A spear shoots out at {hero}.",
        "furniture": f"{upper_first(hero)} springs a trap.",
    }[event.kind]
    if event.was_open:
        text = f"{the(event.hero, True)} falls into the pit."
    dice = (_combat(*event.dice),) if event.dice else ()
    return Line(text, "foe", dice, "" if event.damage else "Unhurt.")
