"""Lines about attacks, wounds, spells and statuses."""

from typing import assert_never

from undercroft.core.screen.message import (
    AUTHORED,
    Message,
    Text,
    say,
    say_count,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import BLACK_SHIELD, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.nouns import company, some, the
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.log.parts import Tone, about, combat_faces, red_faces
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.state import Who
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.lasting import worded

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


def line(catalogue: Catalogue, event: ev.Fighting) -> Line:
    match event:
        case ev.TurnMissed(figure, status):
            return about(
                figure, _own(catalogue, status, "missed") or say("{Who} misses a turn."), "quiet"
            )
        case ev.Unharmed(monster):
            return about(monster, say("{Who} cannot be harmed by that."), "foe")
        case ev.Attacked():
            return _attacked(catalogue, event)
        case ev.AttackRolled(attacker, target, attack):
            said = say(
                "{Who} rolls {skulls} against {target}.",
                skulls=names.skulls(attack.count(SKULL)),
                target=the(target),
            )
            return about(attacker, said, "quiet", combat_faces(*attack))
        case ev.Wounded(figure, lost, left):
            cue = Cue("hurt", target=figure.id, text=f"-{lost}")
            if not left and not figure.is_hero:
                return Line("", _bad_for(figure), cue=cue)
            said = (
                say("{Who} loses {lost} Body: {left} left.")
                if left
                else say("{Who} loses {lost} Body.")
            )
            return about(figure, said.given(lost=lost, left=left), _bad_for(figure), cue=cue)
        case ev.Healed(figure, gained, dice):
            cue = Cue("heal", target=figure.id, text=f"+{gained}" if gained else "")
            said = (
                say("{Who} regains {gained} Body.", gained=gained)
                if gained
                else say("{Who} regains no Body.")
            )
            return about(
                figure, said, "good" if figure.is_hero else "foe", red_faces(*dice), cue=cue
            )
        case ev.Died(figure, cause, hindrance):
            return about(figure, _FATES[cause], _bad_for(figure), detail=_HINDRANCES[hindrance])
        case ev.Revived(hero):
            return about(hero, say("{Who} lives again."), "good", cue=Cue("heal", target=hero.id))
        case ev.SpellCast():
            return _cast(catalogue, event)
        case ev.SaveRolled(figure, dice, cancelled):
            said = (
                say("{Who} resists {points} damage.", points=cancelled)
                if cancelled
                else say("{Who} fails to resist.")
            )
            return about(figure, said, faces=red_faces(*dice))
        case ev.BreakRolled(figure, status, dice, True):
            return about(
                figure,
                _own(catalogue, status, "freed") or say("{Who} breaks free."),
                faces=red_faces(*dice),
            )
        case ev.BreakRolled(figure, status, dice):
            return about(
                figure,
                _own(catalogue, status, "not_freed") or say("{Who} cannot break free."),
                faces=red_faces(*dice),
            )
        case ev.StatusGained(figure, lasting):
            own = _own(catalogue, lasting.status, "gained")
            return about(figure, own) if own else Line(worded(lasting, the(figure), catalogue))
        case ev.StatusEnded(figure, lasting):
            said = say("{What} wears off for {who}.", what=names.lasting(catalogue, lasting)[0])
            return about(figure, _own(catalogue, lasting.status, "ended") or said, "quiet")
        case ev.SummonsRolled(caster, face):
            return about(
                caster, say("{Who} rolls to see what answers the summons."), "foe", red_faces(face)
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
        case _:
            assert_never(event)


def _own(catalogue: Catalogue, status: str, occasion: str) -> Message | None:
    """What its pack says of a status then, if anything."""
    sentence = status and getattr(catalogue.statuses[status], occasion)
    return Message(sentence, context=AUTHORED) if sentence else None


def _bad_for(who: Who) -> Tone:
    return "foe" if who.is_hero else "good"


def _attacked(catalogue: Catalogue, event: ev.Attacked) -> Line:
    attacker, target = event.attacker, event.target
    weapon, said = event.weapon and catalogue.item(event.weapon), say("{Who} attacks {target}.")
    if weapon and event.thrown:
        said = say("{Who} throws {weapon} at {target}.", weapon=some(weapon))
    elif event.shot or (weapon and weapon.ranged):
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
        tuple(combat_faces(*faces) for faces in (event.attack, event.defence) if faces),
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
    return about(
        caster,
        said.given(means=spell.noun(), target=on),
        "plain" if caster.is_hero else "foe",
        cue=cue,
    )
