"""Each event as a line of the log."""

from collections import Counter
from typing import Literal, assert_never, cast

from undercroft.core.screen.message import (
    AUTHORED,
    Form,
    Message,
    Term,
    Text,
    listed,
    say,
    say_as,
    say_count,
    sentences,
    spelt,
    written,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import BLACK_SHIELD, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.entries import Card, ItemRef
from undercroft.games.heroquest.nouns import company, goods, some, the, the_item
from undercroft.games.heroquest.questions import NO, YES
from undercroft.games.heroquest.scenario.schema import TrapKind
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.state import HEROES_SIDE, Who
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.lasting import worded

Tone = Literal["plain", "quiet", "foe", "good"]

_FACES = {SKULL: "die-skull", WHITE_SHIELD: "die-white", BLACK_SHIELD: "die-black"}
_FATES = {
    "wounds": say("{Who} is slain."),
    "rock": say("{Who} is lost in the rock."),
    "abandoned": say("{Who} is given up for lost."),
}
_HINDRANCES: dict[str, Text] = {
    "": "",
    "helpless": say("The helpless can neither drink a potion nor cast a spell."),
    "too-late": say("A healing spell saves its caster only in his own turn, before he has acted."),
}
_ENDINGS = {
    "goal": say("The heroes have won."),
    "unmet": say("The quest ends with its goal unmet."),
    "dead": say("The last hero has fallen."),
    "failed": say("The quest has failed."),
}
_STUCK = {
    "locked": say("{Who} finds the door locked."),
    "false": say("{Who} opens the door on a blank wall: it is false."),
    "shut": say("{Who} cannot open the door."),
}
_GOALS = {
    "met": say("Goal met: {goal}"),
    "failed": say("Goal failed: {goal}"),
    "open": say("Goal open again: {goal}"),
}
_TERRAIN = {
    "door": say_as("one", "a door"),
    "secret-door": say_as("one", "a secret door"),
    "block": say("a block of stone"),
}
_CHANGES = {
    "opens": say("{Thing} swings open."),
    "shuts": say("{Thing} slams shut."),
    "appears": say("{Thing} appears."),
    "goes": say("{Thing} is gone."),
}
_SPRUNG = {
    "pit": say("A pit opens under {who}."),
    "falling-block": say("The ceiling falls on {who}."),
    "spear": say("A spear shoots out at {who}."),
    "furniture": say("{Who} springs a trap."),
}
_ANSWERS = {YES: say("Yes"), NO: say("No")}


def line(catalogue: Catalogue, event: ev.AnyEvent) -> Line:
    match event:
        case ev.PlayerRolled(player, face):
            return Line(say("{player} rolls for first pick.", player=player), dice=(_pips(face),))
        case ev.Claimed(player, hero):
            return _of(hero, say("{player} takes {who}.", player=player))
        case ev.Bought(hero, ref, price):
            return _of(
                hero,
                say(
                    "{Who} buys {item} for {price} gold.",
                    item=some(catalogue.item(ref)),
                    price=price,
                ),
            )
        case ev.Hired(hero, hireling, price):
            said = say(
                "{Who} hires {hireling} for {price} gold.",
                hireling=company(catalogue, [hireling]),
                price=price,
            )
            return _of(hero, said, cue=Cue("reveal", hireling.id))
        case ev.Drafted(hero, group):
            return _of(
                hero,
                say("{Who} takes the {group} spells.", group=catalogue.draft[group].noun()),
                "quiet",
            )
        case ev.SpellStored(hero, spell, ring):
            store = the_item(catalogue.item(ring)) if ring else ""
            said = say("{Who} stores {spell} in {item}.") if ring else say("{Who} stores {spell}.")
            return _of(hero, said.given(spell=catalogue.spells[spell].noun(), item=store))
        case ev.RoundBegan(number):
            return Line(say("Round {round}", round=number), "heading")
        case ev.TurnBegan() | ev.MovementLost():
            return Line()
        case ev.TurnMissed(figure, status):
            return _of(
                figure, _own(catalogue, status, "missed") or say("{Who} misses a turn."), "quiet"
            )
        case ev.MovementRolled(figure, dice):
            return _of(
                figure, say("{Who} rolls {total} to move.", total=sum(dice)), "quiet", _pips(*dice)
            )
        case ev.Moved(figure, path):
            cue = Cue("move", figure.id, points=tuple(centre(catalogue.board, at) for at in path))
            if figure.is_hero:
                return Line("", "quiet", cue=cue)
            said = say_count(
                "{Who} moves {count} square.", "{Who} moves {count} squares.", len(path) - 1
            )
            return _of(figure, said, "quiet", cue=cue)
        case ev.PassRefused(hero, by):
            return _of(by, say("{Who} will not let {hero} pass.", hero=the(hero)))
        case ev.Teleported(figure):
            return _of(
                figure, say("{Who} vanishes, and appears elsewhere."), cue=Cue("reveal", figure.id)
            )
        case ev.Vanished(monster):
            return _of(monster, say("{Who} vanishes."), "foe")
        case ev.DoorOpened(by):
            return _of(by, say("{Who} opens a door."))
        case ev.DoorStuck(hero, cause):
            return _of(hero, _STUCK[cause])
        case ev.Unlocked(hero, key):
            return _of(
                hero,
                say("{Who} unlocks the door with {key}.", key=the_item(catalogue.item(key))),
                "good",
            )
        case ev.TerrainChanged():
            return _changed(catalogue, event)
        case ev.Chose(hero, question, answer):
            said = say("{Who}: {Answer}", answer=_ANSWERS.get(answer) or written(answer))
            return _of(hero, said, detail=written(question))
        case ev.Tested(figure, dice):
            said = say("{Who} rolls {skulls}.", skulls=names.skulls(dice.count(SKULL)))
            return _of(figure, said, faces=_combat(*dice))
        case ev.PartedWith(hero, gold, items):
            return _of(hero, say("{Who} parts with {goods}.", goods=goods(catalogue, gold, items)))
        case ev.Joined(ally):
            return _of(ally, say("{Who} joins the party."), "good", cue=Cue("reveal", ally.id))
        case ev.Crossed(hero, _, name):
            return _of(
                hero,
                say("{Who} leads the party on to {board}.", board=name),
                cue=Cue("reveal", hero.id),
            )
        case ev.Unharmed(monster):
            return _of(monster, say("{Who} cannot be harmed by that."), "foe")
        case ev.Glimpsed():
            return Line(cue=Cue("reveal"))
        case ev.Revealed():
            return _revealed(catalogue, event)
        case ev.PushedAside(piece):
            return Line(
                say(
                    "{Piece} is pushed aside from the secret door.",
                    piece=_piece(catalogue, piece, "the"),
                )
            )
        case ev.Told(text, letter, manual):
            note = say("Note {letter}", letter=letter) if letter else ""
            return Line(written(text), "tale", detail=note, manual=manual)
        case ev.Attacked():
            return _attacked(catalogue, event)
        case ev.AttackRolled(attacker, target, attack):
            said = say(
                "{Who} rolls {skulls} against {target}.",
                skulls=names.skulls(attack.count(SKULL)),
                target=the(target),
            )
            return _of(attacker, said, "quiet", _combat(*attack))
        case ev.Wounded(figure, lost, left):
            cue = Cue("hurt", target=figure.id, text=f"-{lost}")
            if not left and not figure.is_hero:
                return Line("", _bad_for(figure), cue=cue)
            said = (
                say("{Who} loses {lost} Body: {left} left.")
                if left
                else say("{Who} loses {lost} Body.")
            )
            return _of(figure, said.given(lost=lost, left=left), _bad_for(figure), cue=cue)
        case ev.Healed(figure, gained, dice):
            cue = Cue("heal", target=figure.id, text=f"+{gained}" if gained else "")
            said = (
                say("{Who} regains {gained} Body.", gained=gained)
                if gained
                else say("{Who} regains no Body.")
            )
            return _of(figure, said, "good" if figure.is_hero else "foe", _pips(*dice), cue=cue)
        case ev.Died(figure, cause, hindrance):
            return _of(figure, _FATES[cause], _bad_for(figure), detail=_HINDRANCES[hindrance])
        case ev.Revived(hero):
            return _of(hero, say("{Who} lives again."), "good", cue=Cue("heal", target=hero.id))
        case ev.SpellCast():
            return _cast(catalogue, event)
        case ev.SaveRolled(figure, dice, cancelled):
            said = (
                say("{Who} resists {points} damage.", points=cancelled)
                if cancelled
                else say("{Who} fails to resist.")
            )
            return _of(figure, said, faces=_pips(*dice))
        case ev.BreakRolled(figure, status, dice, True):
            return _of(
                figure,
                _own(catalogue, status, "freed") or say("{Who} breaks free."),
                faces=_pips(*dice),
            )
        case ev.BreakRolled(figure, status, dice):
            return _of(
                figure,
                _own(catalogue, status, "not_freed") or say("{Who} cannot break free."),
                faces=_pips(*dice),
            )
        case ev.StatusGained(figure, lasting):
            own = _own(catalogue, lasting.status, "gained")
            return _of(figure, own) if own else Line(worded(lasting, the(figure), catalogue))
        case ev.StatusEnded(figure, lasting):
            said = say("{What} wears off for {who}.", what=names.lasting(catalogue, lasting)[0])
            return _of(figure, _own(catalogue, lasting.status, "ended") or said, "quiet")
        case ev.SummonsRolled(caster, face):
            return _of(
                caster, say("{Who} rolls to see what answers the summons."), "foe", _pips(face)
            )
        case ev.Appeared(monster, wandering):
            said = say("{Monster} wanders in.") if wandering else say("{Monster} appears.")
            return Line(
                said.given(monster=company(catalogue, [monster])),
                "foe",
                cue=Cue("reveal", monster.id),
            )
        case ev.NoRoom():
            return Line(say("There is no room for another monster."), "quiet")
        case ev.ItemUsed(hero, ref, True):
            return _of(hero, say("{Who} drinks {item}.", item=some(catalogue.item(ref))))
        case ev.ItemUsed(hero, ref, _, other):
            item = the_item(catalogue.item(ref))
            if other is None or other == hero:
                return _of(hero, say("{Who} uses {means}.", means=item))
            said = say("{Who} uses {means} on {target}.", means=item, target=the(other))
            return _of(hero, said, cue=Cue("cast", hero.id, other.id))
        case ev.Rusted(hero, ref, otherwise):
            said = say("{Who}'s {item} crumbles to rust.")
            said = say("{Who}'s {item} is destroyed.") if otherwise else said
            return _of(hero, said.given(item=catalogue.item(ref).noun()), "foe")
        case ev.Gave(hero, to, gift, gold):
            given = goods(catalogue, gold, [gift] if gift else [])
            return _of(hero, say("{Who} gives {goods} to {other}.", goods=given, other=the(to)))
        case ev.Searched():
            return _searched(event)
        case ev.CardDrawn(hero, card):
            return _drawn(catalogue, hero, catalogue.cards[card])
        case ev.Found():
            return _found(catalogue, event)
        case ev.Took(hero, gold, items):
            taken = goods(catalogue, gold, items)
            return _of(
                hero,
                say("{Who} takes {goods}.", goods=taken) if taken else say("{Who} takes nothing."),
                "good",
            )
        case ev.GoodsLeft(hero, spared=spared) if spared:
            return _of(hero, say("{Who} has dropped {goods}.", goods=goods(catalogue, 0, spared)))
        case ev.GoodsLeft(hero, lost):
            return _of(
                hero,
                say("{Who}'s goods are lost.")
                if lost
                else say("{Who}'s goods lie there for the taking."),
            )
        case ev.TrapSprung(hero, kind, dice, damage, was_open):
            said = say("{Who} falls into the pit.") if was_open else _SPRUNG[kind]
            return _of(hero, said, "foe", _combat(*dice), "" if damage else say("Unhurt."))
        case ev.JumpRolled(hero, kind, face, cleared):
            said = say("{Who} jumps {trap}.") if cleared else say("{Who} fails to clear {trap}.")
            trap = say("the pit") if kind == "pit" else names.TRAPS[kind].the
            return _of(hero, said.given(trap=trap), "plain" if cleared else "foe", _combat(face))
        case ev.DisarmRolled(hero, kind, face, success):
            said = say("{Who} disarms {trap}.") if success else say("{Who} fails to disarm {trap}.")
            return _of(
                hero,
                said.given(trap=names.TRAPS[kind].the),
                "good" if success else "foe",
                _combat(face),
            )
        case ev.Freed(hero, captive):
            return _of(hero, say("{Who} frees {captive}.", captive=the(captive)), "good")
        case ev.GoalChanged(goal, how):
            return Line(_GOALS[how].given(goal=goal), "good" if how == "met" else "foe")
        case ev.Left(hero):
            return _of(hero, say("{Who} leaves the dungeon."))
        case ev.Rewarded(hero, gold):
            return _of(hero, say("{Who} is rewarded with {gold} gold.", gold=gold), "good")
        case ev.Ended(winner, reason):
            if reason == "called":
                return Line()  # the correction has said it
            gave_up = (
                say("The Dark Master gives up.")
                if winner == HEROES_SIDE
                else say("The heroes give up.")
            )
            return Line(_ENDINGS.get(reason, gave_up), "good" if winner == HEROES_SIDE else "foe")
        case _:
            assert_never(event)


def _of(
    who: Who,
    sentence: Message,
    tone: Tone = "plain",
    faces: tuple[str, ...] = (),
    detail: Text = "",
    cue: Cue | None = None,
) -> Line:
    return Line(sentence.given(who=the(who)), tone, (faces,) if faces else (), detail, cue)


def _own(catalogue: Catalogue, status: str, occasion: str) -> Message | None:
    """What its pack says of a status then, if anything."""
    sentence = status and getattr(catalogue.statuses[status], occasion)
    return Message(sentence, context=AUTHORED) if sentence else None


def _piece(catalogue: Catalogue, kind: str, form: Form) -> Text:
    return Term(catalogue.furniture[kind].name.lower(), form)


def _changed(catalogue: Catalogue, event: ev.TerrainChanged) -> Line:
    if event.what == "piece":
        thing = _piece(catalogue, event.kind, "a")
    elif event.what == "trap":
        thing = names.TRAPS[cast(TrapKind, event.kind)].one
    else:
        thing = _TERRAIN[event.what]
    cue = Cue("reveal", points=(centre(catalogue.board, event.at),))
    return Line(_CHANGES[event.how].given(thing=thing), cue=cue)


def _pips(*faces: int) -> tuple[str, ...]:
    return tuple(f"die-{face}" for face in faces)


def _combat(*faces: int) -> tuple[str, ...]:
    return tuple(_FACES[face] for face in faces)


def _bad_for(who: Who) -> Tone:
    return "foe" if who.is_hero else "good"


def _revealed(catalogue: Catalogue, event: ev.Revealed) -> Line:
    cue, said, count = Cue("reveal"), [], len(event.monsters)
    if event.monsters and event.room:
        said.append(
            say_count(
                "{Who} waits inside.",
                "{Who} wait inside.",
                count,
                who=company(catalogue, event.monsters),
            )
        )
    elif event.monsters:
        said.append(_coming(company(catalogue, event.monsters), count))
    if captives := event.prisoners:
        held = say_count(
            "{Who} is held captive here.", "{Who} are held captive here.", len(captives)
        )
        said.append(held.given(who=company(catalogue, captives)))
    if said:
        return Line(sentences(*said), "foe" if event.monsters else "plain", cue=cue)
    if event.doors and not event.room:
        doors = say_count("a door", "{number} doors", event.doors, number=spelt(event.doors))
        return Line(_coming(doors, event.doors), "quiet", cue=cue)
    return Line(cue=cue)


def _coming(who: Text, count: int) -> Message:
    return say_count("{Who} comes into sight.", "{Who} come into sight.", count, who=who)


def _attacked(catalogue: Catalogue, event: ev.Attacked) -> Line:
    attacker, target = event.attacker, event.target
    weapon, said = event.weapon and catalogue.item(event.weapon), say("{Who} attacks {target}.")
    if weapon and event.thrown:
        said = say("{Who} throws {weapon} at {target}.", weapon=some(weapon))
    elif weapon and weapon.ranged:
        said = say("{Who} shoots at {target}.")
    skulls, blocked = (
        event.attack.count(SKULL),
        event.defence.count(WHITE_SHIELD if target.is_hero else BLACK_SHIELD),
    )
    if not event.damage:
        detail = say("Blocked.") if skulls else say("A miss.")
    elif not event.defence:
        detail = say_count(
            "{count} skull, and no defence.", "{count} skulls, and no defence.", skulls
        )
    elif blocked:
        detail = say_count(
            "{count} skull, {blocked} blocked.",
            "{count} skulls, {blocked} blocked.",
            skulls,
            blocked=blocked,
        )
    else:
        detail = say_count("{count} skull, none blocked.", "{count} skulls, none blocked.", skulls)
    who = (
        catalogue.spell(event.spell, attacker.is_hero).noun("the") if event.spell else the(attacker)
    )
    return Line(
        said.given(who=who, target=the(target)),
        "foe" if target.is_hero else "plain",
        tuple(_combat(*faces) for faces in (event.attack, event.defence) if faces),
        detail,
        Cue("strike", attacker.id, target.id),
    )


def _cast(catalogue: Catalogue, event: ev.SpellCast) -> Line:
    caster, target = event.caster, event.target
    spell = catalogue.spell(event.spell, caster.is_hero)
    # An attack has the next line, and names the target.
    on = the(target) if target and target != caster and not spell.verb(verbs.Strike) else ""
    if spell.is_spell:
        said = say("{Who} casts {means} on {target}.") if on else say("{Who} casts {means}.")
    else:
        said = say("{Who} uses {means} on {target}.") if on else say("{Who} uses {means}.")
    way = tuple(centre(catalogue.board, square) for square in event.squares)
    cue = Cue("cast", caster.id, target.id if target else "", way)
    return _of(
        caster,
        said.given(means=spell.noun(), target=on),
        "plain" if caster.is_hero else "foe",
        cue=cue,
    )


def _searched(event: ev.Searched) -> Line:
    if event.sought == "treasure":
        return _of(event.hero, say("{Who} searches for treasure."))
    finds = [names.traps(kind, count) for kind, count in Counter(event.traps).items()]
    if doors := event.doors:
        finds.append(
            say_count("a secret door", "{number} secret doors", doors, number=spelt(doors))
        )
    if finds:
        return _of(
            event.hero,
            say("{Who} searches, and finds {finds}.", finds=listed(finds)),
            "good",
            cue=Cue("reveal"),
        )
    if event.sought == "traps":
        return _of(event.hero, say("{Who} searches for traps, and finds none."))
    return _of(event.hero, say("{Who} searches for secret doors, and finds none."))


def _drawn(catalogue: Catalogue, hero: Who, card: Card) -> Line:
    if card.item:
        prize = goods(catalogue, card.gold, [ItemRef(card.item)])
        return _of(hero, say("{Who} finds {goods}.", goods=prize), "good", detail=card.own_text)
    if card.gold:
        said = say(
            "{Who} finds {prize} worth {gold} gold.", prize=Term(card.name.lower()), gold=card.gold
        )
        return _of(hero, said, "good", detail=card.own_text)
    tone: Tone = "foe" if card.is_harmful else "plain"
    if card.text:
        return Line(card.own_text, tone)
    if card.verb(verbs.Wander):
        return _of(hero, say("{Who} finds no treasure, and something has heard the noise."), tone)
    return _of(hero, say("{Who} draws a card: {card}.", card=card.noun()), tone)


def _found(catalogue: Catalogue, event: ev.Found) -> Line:
    prize = goods(catalogue, event.gold, event.items)
    piece = _piece(catalogue, event.piece, "the") if event.piece else ""
    if event.dropped_by:
        said = say("{Who} drops {goods}.", goods=prize) if prize else say("{Who} drops nothing.")
        return _of(event.dropped_by, said, "good")
    if not prize:
        return Line(
            say("{Piece} holds nothing.", piece=piece)
            if piece
            else say("There is nothing to take.")
        )
    said = say("{Piece} holds {goods}.") if piece else say("Treasure: {goods}.")
    return Line(said.given(piece=piece, goods=prize), "good")
