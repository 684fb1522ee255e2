"""Rolls in words, each with what it needed and why."""

from undercroft.core.screen.message import Message, Text, listed, say, say_count, sentences
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dice import D12
from undercroft.games.advanced.entries import in_words
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.scene.names import only, wounds
from undercroft.games.advanced.scene.table_log import faces
from undercroft.games.advanced.vocabulary.terms import Tone

# What the roller does on reaching the number, and on missing it.
_OUTCOMES: dict[str, tuple[Message, Message]] = {
    "spot": (say("{Who} spots {trap} in time."), say("{Who} does not spot {trap}.")),
    "disarm": (say("{Who} disarms {trap}."), say("{Who} fails to disarm {trap}.")),
    "leap": (say("{Who} leaps the pit."), say("{Who} fails to clear the pit.")),
    "chasm": (say("{Who} leaps the chasm."), say("{Who} fails to clear the chasm.")),
    "hold-rope": (say("{Who} holds the rope."), say("{Who} cannot hold the rope.")),
    "climb": (say("{Who} climbs out of the pit."), say("{Who} cannot climb out of the pit.")),
    "dodge": (
        say("{Who} dodges the worst of the blocks."),
        say("{Who} is caught under the blocks."),
    ),
    "gas": (say("{Who} resists the gas."), say("{Who} breathes in the gas.")),
    "pit": (say("{Who} lands badly."), say("{Who} lands unhurt.")),
    "lift": (say("{Who} gets the portcullis moving."), say("{Who} cannot shift the portcullis.")),
    "hack": (say("{Who} hacks through the bars."), say("{Who} hacks at the bars in vain.")),
    "bravery": (say("{Who} stands firm."), say("{Who} quails.")),
    "cast": (
        say("{Who} gives the spell its full force."),
        say("{Who} cannot give the spell its full force."),
    ),
    "revive": (say("{Who} calls the dead back."), say("{Who} fails to call the dead back.")),
    "ward": (
        say("{Who} is shielded from the spell."),
        say("{Who} is not shielded from the spell."),
    ),
    "recover": (say("{Who} recovers {missile}."), say("{Who} loses {missile}.")),
    "venom": (
        say("{Who} finds that the spike is poisoned."),
        say("{Who} finds that the spike is clean."),
    ),
    "key": (
        say("{Who} finds a way through the wall."),
        say("{Who} finds only rock behind the wall."),
    ),
    "secret-door": (say("{Who} finds a secret door."), say("{Who} finds no secret door.")),
    "test": (say("{Who} passes the test."), say("{Who} fails the test.")),
    "counter": (say("{Who} earns a dungeon counter."), say("{Who} earns no counter.")),
}
# A hit, a miss, a critical hit and a fumble.
_STRIKES: dict[str, tuple[Message, Message, Message, Message]] = {
    "blow": (
        say("{Who} hits {target}."),
        say("{Who} misses {target}."),
        say("{Who} hits {target}: a critical hit!"),
        say("{Who} misses {target}: a fumble!"),
    ),
    "free": (
        say("{Who} hits {target} with a free attack."),
        say("{Who} misses {target} with a free attack."),
        say("{Who} hits {target} with a free attack: a critical hit!"),
        say("{Who} misses {target} with a free attack: a fumble!"),
    ),
    "shot": (
        say("{Who} shoots at {target}, and hits."),
        say("{Who} shoots at {target}, and misses."),
        say("{Who} shoots at {target}, and hits: a critical hit!"),
        say("{Who} shoots at {target}, and misses: a fumble!"),
    ),
    "throw": (
        say("{Who} throws {missile} at {target}, and hits."),
        say("{Who} throws {missile} at {target}, and misses."),
        say("{Who} throws {missile} at {target}, and hits: a critical hit!"),
        say("{Who} throws {missile} at {target}, and misses: a fumble!"),
    ),
}
MISHAPS = ("pit", "venom")  # to reach the number is the bad result


def _lit(face: int, is_lit: bool) -> str:
    return f"d12-{face}{'-lit' * is_lit}"


def tested(catalogue: Catalogue, roll: ev.Tested) -> Line:
    dice = ((_lit(roll.face, roll.passed),),)
    if not roll.who:
        text = _OUTCOMES[roll.purpose][not roll.passed].given(who=say("The game master"))
        return Line(text, "quiet", dice, say("Needs 1 or 12.") if roll.passed else "")
    item, cue = catalogue.items.get(roll.thing), None
    if roll.purpose in ("hit", "shoot") and roll.target:
        is_thrown = item and item.kind == "weapon"
        how = (
            ("free" if roll.free else "blow")
            if roll.purpose == "hit"
            else "throw"
            if is_thrown
            else "shot"
        )
        text = _STRIKES[how][(not roll.passed) + 2 * bool(roll.special)]
        text = text.given(target=roll.target.noun(catalogue, "the"))
        cue = Cue("strike", roll.who.id, roll.target.id)
    else:
        text = _OUTCOMES[roll.purpose][not roll.passed]
    if roll.purpose in ("spot", "disarm"):
        text = text.given(trap=catalogue.traps[roll.thing].thing("the"))
    text = text.given(who=roll.who.noun(catalogue, "the"), missile=names.item(item) if item else "")
    return Line(text, _tone(roll), dice, _needs(catalogue, roll), cue)


def _tone(roll: ev.Tested) -> Tone:
    if roll.purpose == "recover":
        return "quiet"
    if roll.target:
        return "plain" if roll.target.role == "monster" else "foe"
    return "good" if roll.passed != (roll.purpose in MISHAPS) else "foe"


def chance_of_mishap(purpose: str, needed: int) -> Text:
    score = names.score(needed)
    return (
        say("Hurt on {score}.", score=score)
        if purpose == "pit"
        else say("Poisoned on {score}.", score=score)
    )


def _needs(catalogue: Catalogue, roll: ev.Tested) -> Text:
    if roll.purpose in MISHAPS:
        return chance_of_mishap(roll.purpose, roll.needed)
    amounts = [each.amount for each in roll.reasons if each.amount]
    if not amounts or (roll.purpose in ("spot", "disarm") and not amounts[1:]):  # the trap's own
        needs = say("Needs {score}.")
    elif sum(amounts) < roll.needed:
        needs = say("Needs {score}: {why}, but never less than {needed}.")
    elif sum(amounts) > roll.needed:
        needs = say("Needs {score}: {why}, but never more than {needed}.")
    else:
        needs = say("Needs {score}: {why}.")
    why = names.reckoning(catalogue, roll.reasons)
    return needs.given(score=names.score(roll.needed, roll.under), why=why, needed=roll.needed)


def counted(catalogue: Catalogue, event: ev.Counted) -> Line:
    who, count = event.who.noun(catalogue, "the") if event.who else "", event.amount
    dice: tuple[tuple[str, ...], ...] = (faces(event.face),)
    match event.what:
        case "run" if count:
            text = say("{Who} runs up to {squares} farther.", squares=names.squares(count))
        case "run":
            text = say("{Who} stumbles, and runs no farther.")
        case "bolts":
            text = say(
                "{Who} is struck by {bolts}.",
                bolts=say_count("a bolt", "{number} bolts", count, number=in_words(count)),
            )
        case "gold":
            text = say("The cache is worth {count} gold.", count=count)
        case "charges":
            text = say_count("It holds {count} charge.", "It holds {count} charges.", count)
        case "mushrooms":
            text = say_count("There is {count} mushroom.", "There are {count} mushrooms.", count)
        case "sleep":
            text = say("The sleep will last {turns}.", turns=names.turns(count))
        case "rats":
            text = say_count(
                "{Who} kills {count} rat: {left} left.",
                "{Who} kills {count} rats: {left} left.",
                event.face,
                left=max(count, 0) or say("none"),
            )
        case "bats":
            text = say("{Who} drives off the bats, at a cost of {wounds}.", wounds=wounds(count))
        case "allies":
            text = say(
                "The wind can carry {allies}.",
                allies=say_count("an ally", "{number} allies", count, number=in_words(count)),
            )
        case "wounds":
            text = say("The flaming hand burns for {wounds}.", wounds=wounds(count))
        case "ability":
            text = say("A D{sides} shows {face}.", sides=count, face=event.face)
            dice = dice if count == len(D12.faces) else ()
    is_deed = event.what in ("bolts", "rats", "bats", "wounds")
    return Line(text.given(who=who), "plain" if is_deed else "quiet", dice)


def damage(catalogue: Catalogue, event: ev.DamageRolled) -> Line:
    needed = min(event.toughness, 12)
    each = say(
        "Each die needs {score}: Toughness {toughness}.",
        score=names.score(needed),
        toughness=event.toughness,
    )
    detail = sentences(each, *only(say("Each 12 adds a die."), 12 in event.dice))
    target = event.target.noun(catalogue, "the")
    result = wounds(event.wounds) if event.wounds else say("none")
    dice = (tuple(_lit(face, face >= needed) for face in event.dice),) if event.dice else ()
    return Line(
        say("Damage to {target}: {result}.", target=target, result=result), "plain", dice, detail
    )


def surprise(catalogue: Catalogue, event: ev.SurpriseRolled) -> Line:
    if not event.heroes or not event.master:
        return Line(say("The monsters strike by surprise: the Heroes miss their phase."), "foe")
    why = listed(
        say("+{amount} ({cause})", amount=each.amount, cause=names.cause(catalogue, each))
        for each in event.reasons
    )
    scores = (
        say("{Who} scores {ours} against {theirs}, counting {why}.")
        if why
        else say("{Who} scores {ours} against {theirs}.")
    )
    ours, theirs = sum(event.heroes), sum(event.master)
    scores = scores.given(
        who=event.leader.noun(catalogue, "the"), ours=ours, theirs=theirs, why=why
    )
    detail = sentences(scores, *only(say("The Heroes win a tie."), ours == theirs))
    dice = faces(event.heroes[0]), faces(event.master[0])
    if event.heroes_won:
        return Line(say("The Heroes surprise the monsters."), "good", dice, detail)
    return Line(say("The monsters surprise the Heroes, who miss their phase."), "foe", dice, detail)
