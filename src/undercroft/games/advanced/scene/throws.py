"""Rolls in words, each with what it needed and why."""

from undercroft.core.files.text import amount
from undercroft.core.screen import english
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import ITEMS, TRAPS
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.scene.names import Tone, the, wounds
from undercroft.games.advanced.scene.results import faces

# What the roller does on reaching the number, and on missing it.
_OUTCOMES: dict[ev.Purpose, tuple[str, str]] = {
    "hit": ("hits {target}", "misses {target}"),
    "shoot": ("{shoots} {target}, and hits", "{shoots} {target}, and misses"),
    "spot": ("spots the {trap} in time", "does not spot the {trap}"),
    "disarm": ("disarms the {trap}", "fails to disarm the {trap}"),
    "leap": ("leaps the pit", "fails to clear the pit"),
    "chasm": ("leaps the chasm", "fails to clear the chasm"),
    "hold-rope": ("holds the rope", "cannot hold the rope"),
    "climb": ("climbs out of the pit", "cannot climb out of the pit"),
    "dodge": ("dodges the worst of the blocks", "is caught under the blocks"),
    "gas": ("resists the gas", "breathes in the gas"),
    "pit": ("lands badly", "lands unhurt"),
    "lift": ("gets the portcullis moving", "cannot shift the portcullis"),
    "hack": ("hacks through the bars", "hacks at the bars in vain"),
    "bravery": ("stands firm", "quails"),
    "cast": ("gives the spell its full force", "cannot give the spell its full force"),
    "revive": ("calls the dead back", "fails to call the dead back"),
    "ward": ("is shielded from the spell", "is not shielded from the spell"),
    "recover": ("recovers {missile}", "loses {missile}"),
    "venom": ("finds that the spike is poisoned", "finds that the spike is clean"),
    "key": ("finds a way through the wall", "finds only rock behind the wall"),
    "secret-door": ("finds a secret door", "finds no secret door"),
    "counter": ("earns a dungeon counter", "earns no counter"),
}
_MISHAPS = ("pit", "venom")  # to reach the number is the bad result


def _lit(face: int, is_lit: bool) -> str:
    return f"d12-{face}{'-lit' * is_lit}"


def tested(roll: ev.Tested) -> Line:
    dice = ((_lit(roll.face, roll.passed),),)
    if not roll.who:
        text = f"The game master {_OUTCOMES[roll.purpose][not roll.passed]}."
        return Line(text, "quiet", dice, "Needs 1 or 12." * roll.passed)
    is_thrown = roll.thing in ITEMS and ITEMS[roll.thing].kind == "weapon"
    deed = _OUTCOMES[roll.purpose][not roll.passed].format(
        target=the(roll.target) if roll.target else "",
        trap=names.trap(roll.thing) if roll.thing in TRAPS else "trap",
        missile=names.item(roll.thing) if roll.thing in ITEMS else "a missile",
        shoots=f"throws {names.item(roll.thing)} at" if is_thrown else "shoots at",
    )
    text = f"{the(roll.who, True)} {deed}{' with a free attack' * roll.free}"
    text += {"critical": ": a critical hit!", "fumble": ": a fumble!", None: "."}[roll.special]
    cue = None
    if roll.target and roll.purpose in ("hit", "shoot"):
        cue = Cue("strike", roll.who.id, roll.target.id)
    return Line(text, _tone(roll), dice, _needs(roll), cue)


def _tone(roll: ev.Tested) -> Tone:
    if roll.purpose == "recover":
        return "quiet"
    if roll.target:
        return "plain" if roll.target.role == "monster" else "foe"
    return "good" if roll.passed != (roll.purpose in _MISHAPS) else "foe"


def _needs(roll: ev.Tested) -> str:
    bound = " or less" if roll.under else " or more" * (roll.needed < 12)
    if roll.purpose in _MISHAPS:
        return f"{'Hurt' if roll.purpose == 'pit' else 'Poisoned'} on {roll.needed}{bound}."
    why = names.reckoning(roll.reasons)
    if roll.purpose in ("spot", "disarm") and sum(value != 0 for _, value in roll.reasons) == 1:
        why = ""  # the trap's own number
    total = sum(value for _, value in roll.reasons)
    if why and total != roll.needed:
        why += f", but never {'less' if total < roll.needed else 'more'} than {roll.needed}"
    return f"Needs {roll.needed}{bound}{f': {why}' * bool(why)}."


def counted(event: ev.Counted) -> Line:
    who, count = the(event.who, True) if event.who else "", event.amount
    text = {
        "run": f"{who} runs up to {names.squares(count)} farther."
        if count
        else f"{who} stumbles, and runs no farther.",
        "bolts": f"{who} is struck by {english.counted(count, 'bolt')}.",
        "gold": f"The cache is worth {count:,} gold.",
        "charges": f"It holds {amount(count, 'charge')}.",
        "mushrooms": f"There {'is' if count == 1 else 'are'} {amount(count, 'mushroom')}.",
        "sleep": f"The sleep will last {amount(count, 'turn')}.",
        "rats": f"{who} kills {amount(event.face, 'rat')}: {max(count, 0) or 'none'} left.",
        "bats": f"{who} drives off the bats, at a cost of {wounds(count)}.",
        "allies": f"The wind can carry {english.counted(count, 'ally')}.",
        "wounds": f"The flaming hand burns for {wounds(count)}.",
    }[event.what]
    is_deed = event.what in ("bolts", "rats", "bats", "wounds")
    return Line(text, "plain" if is_deed else "quiet", (faces(event.face),))


def damage(event: ev.DamageRolled) -> Line:
    needed, extra = min(event.toughness, 12), event.dice.count(12)
    detail = f"Each die needs {needed}{' or more' * (needed < 12)}: Toughness {event.toughness}."
    detail += " Each 12 adds a die." * (extra > 0)
    result = wounds(event.wounds) if event.wounds else "none"
    dice = (tuple(_lit(face, face >= needed) for face in event.dice),) if event.dice else ()
    return Line(f"Damage to {the(event.target)}: {result}.", "plain", dice, detail)


def surprise(event: ev.SurpriseRolled) -> Line:
    if not event.heroes or not event.master:
        return Line("The monsters strike by surprise: the Heroes miss their phase.", "foe")
    why = english.listed([f"+{value} ({name})" for name, value in event.reasons])
    detail = f"{the(event.leader, True)} scores {sum(event.heroes)} against {sum(event.master)}"
    detail += f", counting {why}" * bool(why) + "."
    detail += " The Heroes win a tie." * (sum(event.heroes) == sum(event.master))
    dice = faces(event.heroes[0]), faces(event.master[0])
    if event.heroes_won:
        return Line("The Heroes surprise the monsters.", "good", dice, detail)
    return Line("The monsters surprise the Heroes, who miss their phase.", "foe", dice, detail)
