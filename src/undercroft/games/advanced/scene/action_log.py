"""The small things that models do, in the dungeon and in town, in words."""

from undercroft.core.screen.message import Message, Text, say
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import told
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.vocabulary.terms import NAMES, Tone

# By what was done, or by that and whatever changes its sense.
_DEEDS: dict[str, tuple[Message, Tone]] = {
    "wields": (say("{Who} takes up {thing}."), "quiet"),
    "wields:": (say("{Who} is now bare-handed."), "quiet"),
    "dons": (say("{Who} puts on {thing}."), "plain"),
    "doffs": (say("{Who} takes off {thing}."), "plain"),
    "drinks": (say("{Who} drinks {item}."), "plain"),
    "doses": (say("{Who} gives {other} {item} to drink."), "plain"),
    "reloads": (say("{Who} reloads the crossbow."), "plain"),
    "drops": (say("{Who} drops {item}."), "plain"),
    "leaves-behind": (say("{Who} leaves on the floor what nobody can carry."), "plain"),
    "carries": (say("{Who} picks up {other}."), "plain"),
    "sets-down": (say("{Who} sets {other} down."), "plain"),
    "searches": (say("{Who} searches the {wall} wall for a secret door."), "quiet"),
    "searches:treasure": (say("{Who} searches for treasure."), "quiet"),
    "opens-chest": (say("{Who} opens the chest."), "plain"),
    "uses": (say("{Who} tries {thing}."), "plain"),
    "uses:": (say("{Who} tries the rope."), "plain"),
    "uses:statue": (say("{Who} prises at {thing}'s {prize}."), "plain"),
    "uses:mushrooms": (say("{Who} eats a mushroom."), "plain"),
    "uses:pool": (say("{Who} drinks from {thing}."), "plain"),
    "uses:magic-circle": (say("{Who} steps into {thing}."), "plain"),
    "uses:trapdoor": (say("{Who} lifts {thing}."), "plain"),
    "uses:rats": (say("{Who} wades into {thing}."), "plain"),
    "uses:bats": (say("{Who} beats at {thing}."), "plain"),
    "spends": (say("{Who} parts with {item}."), "quiet"),
    "ties-rope": (say("{Who} ties a rope, and lets it down."), "plain"),
    "descends": (say("{Who} climbs down the rope."), "plain"),
    "ascends": (say("{Who} climbs up the rope."), "plain"),
    "bridges": (say("{Who} rigs a safe crossing over the chasm."), "good"),
    "clears": (say("{Who} clears the room of {name}."), "good"),
    "lifts": (say("{Who} holds the portcullis up until the turn ends."), "good"),
    "destroys": (say("{Who} destroys the portcullis."), "good"),
    "gains-knack": (say("{Who} gets the knack of it: +{amount} to disarm from now on."), "good"),
    "restrained": (say("{Who} is held back by the others."), "plain"),
    "stray-shot": (say("{Who} hits {other} by mistake."), "foe"),
    "pushed": (say("{Who} is pushed back {squares}."), "plain"),
    "joins": (say("{Who} joins the party."), "good"),
    "leaves": (say("{Who} leaves the party."), "plain"),
    "leaves:unpaid": (say("{Who} is not paid, and leaves the party."), "foe"),
    "leads": (say("{Who} is now the Leader."), "plain"),
    "shut-in": (say("{Who} is shut in, and vanishes empty-handed."), "good"),
    "steals": (say("{Who} makes off with {gold}."), "foe"),
    "revived": (say("{Who} lives again."), "good"),
    "gains-fate": (say("{Who} gains {fate} for this expedition."), "good"),
    "gains-fate:for-good": (say("{Who} gains {fate} for good."), "good"),
    "loses-fate": (say("{Who} loses {fate}."), "foe"),
    "loses-fate:for-good": (say("{Who} loses {fate} for good."), "foe"),
    "left-out": (say("{Who} finds no room, and stays out of the fight."), "quiet"),
    "rolled-up": (say("{Who} is rolled up: {item}."), "plain"),
    "chooses": (say("{Who} will be {item}."), "plain"),
    "buys": (say("{Who} buys {item} for {gold}."), "plain"),
    "buys:free": (say("{Who} takes {item}, free."), "quiet"),
    "sells": (say("{Who} sells {thing} for {gold}."), "plain"),
    "trains": (say("{Who} trains in {name} for {gold}."), "good"),
    "learns": (say("{Who} learns {name} for {gold}."), "good"),
    "cured": (say("{Who} is cured of {item} for {gold}."), "good"),
    "raises": (say("{Who} has {other} raised from the dead for {gold}."), "good"),
    "hires": (say("{Who} hires {item} for {gold}."), "good"),
    "pays-living": (say("{Who} pays {gold} for bed and board."), "quiet"),
    "cannot-pay": (
        say("{Who} cannot find {gold} for bed and board, and will set out a Wound short."),
        "foe",
    ),
    "pays-upkeep": (say("{Who} pays {other} {gold}."), "quiet"),
    "loses-gold": (say("{Who} loses {gold} to thieves."), "foe"),
    "loses-gold:tax": (say("{Who} pays {gold} in tax."), "foe"),
    "falls-ill": (say("{Who} falls ill, and will set out a Wound short."), "foe"),
    "rewarded": (say("{Who} is rewarded with {gold}."), "good"),
    "rewarded:follower": (say("{Who} is safely home, and her family pays {gold}."), "good"),
}


_WITH_ITEMS = ("wields", "dons", "doffs", "drinks", "doses", "drops", "spends", "buys", "sells")


def line(catalogue: Catalogue, event: ev.Did) -> Line:
    if event.what == "spends" and event.other:
        return Line()  # a missile: the shot itself is told
    if event.what == "uses" and event.thing and (tried := catalogue.hazards[event.thing].tried):
        return Line(told(tried, event.who.noun(catalogue, "the")))
    deed, tone = _DEEDS.get(f"{event.what}:{_sense(catalogue, event)}") or _DEEDS[event.what]
    text = deed.given(
        who=event.who.noun(catalogue, "the"),
        other=event.other.noun(catalogue, "the") if event.other else "",
        amount=event.amount,
        squares=names.squares(event.amount),
        gold=names.gold(event.amount) if event.amount else say("nothing"),
        fate=names.fate(event.amount),
        **(_nouns(catalogue, event) if event.thing else {}),
    )
    return Line(
        text, tone, cue=Cue("heal", target=event.who.id) if event.what == "revived" else None
    )


def _sense(catalogue: Catalogue, event: ev.Did) -> str:
    match event.what:
        case "uses" if event.thing:
            return catalogue.hazards[event.thing].works
        case "rewarded":
            return event.who.role
        case "buys":
            return "paid" if event.amount else "free"
    return event.thing


def _nouns(catalogue: Catalogue, event: ev.Did) -> dict[str, Text]:
    thing = event.thing
    match event.what:
        case what if what in _WITH_ITEMS:
            item = catalogue.items[thing]
            count = {"spends": event.amount or 1, "buys": item.bundle}.get(what, 1)
            return {"thing": item.thing("the"), "item": names.item(item, count)}
        case "uses" | "clears":
            hazard = catalogue.hazards[thing]
            prize = catalogue.items[hazard.item].thing() if hazard.item else ""
            return {"thing": hazard.thing("the"), "name": hazard.thing(), "prize": prize}
        case "searches":
            return {"wall": names.FACINGS.get(thing, "")}
        case "rolled-up":
            return {"item": catalogue.races[thing].noun("a")}
        case "chooses":
            return {"item": catalogue.callings[thing].noun("a")}
        case "trains":
            return {"name": NAMES[thing]}
        case "learns":
            return {"name": catalogue.spells[thing].noun()}
        case "cured":
            return {"item": catalogue.statuses[thing].thing("a")}
        case "hires":
            return {"item": catalogue.followers[thing].thing("a")}
    return {}
