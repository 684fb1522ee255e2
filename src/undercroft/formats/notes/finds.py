"""What a search for treasure finds, and the trap that guards it."""

from dataclasses import dataclass, field

from undercroft.formats.notes import goods
from undercroft.formats.notes.goods import Goods
from undercroft.formats.notes.wording import DOUBT, NUMBER, THEY, Sentence, form, number, words
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.quest_figures import (
    Give,
    Pay,
)
from undercroft.games.heroquest.vocabulary.verbs import Damage

_SEARCH = words(
    r"search\w* (?:\w+ ){0,3}for treasures?|treasure search|(?:when|if|once|is) searched"
    r"|on a search:? read|search\w* (?:the|this) (?!for)\w+|to search (?:here )?(?:will )?finds?"
    r"|nach schätzen"
)
DOOR_SEARCH = words(r"search\w* (?:\w+ ){0,3}for (?:secret|hidden) doors?")
CHEST = words(r"chests?|(?:schatz)?(?:kiste|truhe)n?")
_HOLDS = words(
    "contains?|holds?|inside|in it|finds?|found|discovers?|hidden|enthält|enthalten|finde[nt]"
)
_STATE = words(r"empty|leer|(?:booby-?)?trap(?:ped)?|\w*falle")
_WEALTH = words(r"[0-9]+ ?(?:gold\w*|gp|gc|coins)|potions?")

_FURNITURE = (
    r"(?:the|this) (?:(?:old|small|large|wooden|iron|stone|dusty) )?(?:(?:treasure )?chest|cupboard"
    r"|bookcase|tomb|table|desk|throne|fireplace|(?:weapons?'? )?rack|(?:alchemist's )?bench)"
    r"(?: in this room| here)?"
)
_HERE = r"(?:here|(?:in )?(?:this|the) (?:room|chamber|corridor))"
_WHERE = (
    rf"(?:(?:hidden |lying )?(?:in|inside|on|under|behind|within) (?:{_FURNITURE}|it)|inside"
    rf"|{_HERE})"
)
_HERO = r"(?:hero|player|character|person|one)"
_SEARCHES = (
    rf"search(?:es|ing)?(?: (?:{_HERE}|{_FURNITURE}))?(?: for treasures?)?"
    rf"(?: (?:{_HERE}|{_WHERE}))?"
)
_FINDS = r"(?:will )?(?:also |then )?(?:finds?|discovers?|uncovers?)"
_SEARCHER = rf"(?:the first {_HERO} (?:to|who|that)|whoever|a {_HERO}(?: who)?) {_SEARCHES}"
_ON_SEARCH = (
    rf"(?:if|when) (?:(?:a {_HERO}|the heroes|someone) {_SEARCHES}"
    rf"|(?:(?:{_HERE}|{_FURNITURE}) is )?searched(?: for treasure)?),?"
)
_FOUND = [
    form(rf"(?:{_ON_SEARCH} )?{each}(?: {_WHERE})?")
    for each in (
        rf"(?:{_FURNITURE}|it) (?:also )?(?:contains|holds|conceals|hides) (?P<goods>.+?)",
        rf"(?:{_WHERE},? )?(?:{_SEARCHER}|{THEY}) (?:also )?{_FINDS} (?P<goods>.+?)",
        rf"a (?:treasure search|search(?: for treasure)?)(?: {_HERE})? (?:will )?"
        r"(?:finds?|reveals?) (?P<goods>.+?)",
        rf"(?!{_HERE}){_WHERE},? (?:there )?(?:is|are|lies?) (?P<goods>.+?)",
        rf"there (?:is|are) (?P<goods>.+?)(?= (?:hidden )?in(?:side)? {_FURNITURE})",
        r"(?P<goods>.+?) (?:is|are|can be|will be) (?:hidden|found)"
        rf"(?= (?:in|inside|under|behind) {_FURNITURE})",
    )
]
_NOTHING = form(r"nothing(?: of (?:any )?(?:value|use|interest))?|no treasure")
_EMPTY = form(rf"(?:{_FURNITURE}|it) (?:is (?:completely |now )?empty|has nothing of value)")
_DEVICE = r"(?:poison(?:ed|ous)? )?(?:needle|gas|darts?|arrow|blade|explosive)"
_TRAPPED = form(
    rf"(?:{_FURNITURE}|it) (?:is (?:(?:booby[- ]?)?trapped|a trap)|"
    rf"(?:has|contains|is protected by) an? (?:{_DEVICE} )?trap)"
    rf"(?: with (?:an? )?{_DEVICE})?(?: (?:in|on) it)?(?P<rest>(?:,? and | ?[:;(-] ?).+)?"
)
_UNWARY = (
    r"(?:before (?:the trap|it) (?:is|has been) disarmed|without (?:first )?"
    r"(?:searching for traps|disarming (?:it|the trap))(?: first)?)"
)
_OPENS = rf"(?:{_SEARCHES}|open(?:s|ing) (?:it|{_FURNITURE}))(?: {_UNWARY})?"
_LOSES = (
    rf"(?:will )?(?:loses?|takes?|suffers?) (?P<harm>{NUMBER}) ?(?:body(?: points?)?|bp|hp)"
    r"(?: of damage)?"
)
_HARM = form(
    rf"(?:(?:if|when) (?:a {_HERO}|anyone) {_OPENS},? {THEY}|if (?:it|the trap) is "
    rf"(?:not disarmed|sprung|triggered),? {THEY}"
    rf"|(?:any(?:one| {_HERO})|(?:a|the(?: first)?) {_HERO})(?: who| that)? {_OPENS}|whoever"
    rf" {_OPENS}|{THEY}) {_LOSES}\)?"
)
_OUR_TRAP = form(rf"a trap: (?P<harm>{NUMBER}) body")
_POTION = form(rf"(?:it|(?:the|this|each) potion) {goods.RESTORES}")
# These add nothing to what the referee does anyway.
IDLE = form(
    r"(?:its|their) use is (?:explained|described) on the (?:matching )?\w+ cards?"
    r"|(?:it|this|the \w+) is an? (?:magical )?art[ie]fact"
    r"|(?:it|(?:this|the) \w+) is (?:exactly |just )?like the one (?:described )?in the armou?ry"
    r"|there is no(?:thing else| other treasure)(?: here| in this room)?"
    r"|\(?(?:see|refer to) the (?:armou?ry[\w ]{0,80}|(?!new)[\w ]{1,30} cards?"
    r"(?: for details)?)\.?\)?"
)
_RETRACTS = words(
    r"fake|false|fool'?s|worthless|illusion\w*|cursed?|vanish\w*|disappears?|crumbles?|turns? "
    r"(?:in)?to"
    r"|really|actually|locked|poison(?:ed)?(?! needle| gas| dart)|rust\w*|broken|useless|belongs?"
    r"|return\w*|restores?|heals?"
)
_HURTS = words(
    r"body|bp|hp|damage|mind|los(?:e|es|t)|springs?|attacks?|explodes?|turns?|\w*trap\w*"
)
_LOSS = form(rf"(?:{THEY} )?{_LOSES}")
_LOSS_OF_ALL = form(rf"(?:(?:each|every) {_HERO}|everyone|all (?:the )?heroes) {_LOSES}")
_SKULLS = form(
    rf"roll (?P<dice>{NUMBER})(?: ?x)? (?:combat|battle|attack) (?:dice|die),? and lose "
    r"(?:a|1|one) ?"
    r"(?:body point|bp|hp) for (?:each|every) skull(?: rolled)?"
)
_RECEIVES = form(r"you (?:receive|gain|are given) (?P<goods>.+)")


@dataclass
class Find:
    goods: Goods = field(default_factory=Goods)
    empty: bool = False
    told: list[Sentence] = field(default_factory=list)  # of the goods, or that there are none
    harm: int = 0  # of the trap; 0 if the note tells of none
    warned: list[Sentence] = field(default_factory=list)  # of the trap


def begins(sentence: Sentence) -> bool:
    """Whether a note, from here on, must wait for a search."""
    text = sentence.said or sentence.text[:2000]
    if CHEST.search(text) and any(each.search(text) for each in (_HOLDS, _STATE, _WEALTH)):
        return True
    if _SEARCH.search(text) or (_HOLDS.search(text) and _WEALTH.search(text)):
        return True
    is_bare = text.lower().startswith("it ")
    forms = (_EMPTY, _TRAPPED, _OUR_TRAP)
    return not is_bare and bool(any(f.fullmatch(text) for f in forms) or _goods(sentence.said))


def _goods(said: str) -> Goods | None:
    for each in _FOUND:
        if found := each.fullmatch(said):
            if _NOTHING.fullmatch(found["goods"]):
                return Goods()
            if listed := goods.read(found["goods"]):
                return listed
    return None


def understand(searched: list[Sentence], before: list[Sentence]) -> Find:
    """Nothing, if a sentence that we cannot read might change what the others mean."""
    find, unread = Find(), []
    for sentence in searched:
        if not (_trap(find, sentence) or _treasure(find, sentence)):
            unread.append(sentence)
    lead_in = [each for each in before[-1:] if not each.ends_paragraph]
    lead_in += [each for each in before if CHEST.search(each.text)]
    is_qualified = any(
        DOUBT.search(s.text) or _RETRACTS.search(s.text) for s in (*lead_in, *unread)
    )
    is_muddled = len(find.goods.items) > goods.MOST or find.goods.gold > 1_000_000
    is_muddled |= find.empty and find.goods != Goods()
    if is_qualified or is_muddled or any(not each.said for each in unread):
        find.goods, find.empty, find.told = Goods(), False, []
    if find.warned and not find.harm and not unread:
        find.harm = 1
    if not 0 < find.harm <= 20 or any(_HURTS.search(each.text) for each in unread):
        find.harm, find.warned = 0, []
    return find


def _trap(find: Find, sentence: Sentence) -> bool:
    said = sentence.said
    harm = _OUR_TRAP.fullmatch(said) or (_HARM.fullmatch(said) if find.warned else None)
    if trapped := _TRAPPED.fullmatch(said):
        if rest := trapped["rest"]:
            harm = _HARM.fullmatch(rest.lstrip(",:;(- ").removeprefix("and "))
        if find.warned or (rest and not harm):
            return False
    elif not harm or find.harm:
        return False
    find.harm = number(harm["harm"]) if harm else 0
    find.warned.append(sentence)
    return True


def _treasure(find: Find, sentence: Sentence) -> bool:
    said = sentence.said
    if listed := Goods() if _EMPTY.fullmatch(said) else _goods(said):
        # A sum or an item that comes twice is more likely retold than doubled.
        if (listed.gold and find.goods.gold) or {*listed.items} & {*find.goods.items}:
            find.empty = True
        find.goods.add(listed)
        find.empty |= listed == Goods()
    elif potion := _POTION.fullmatch(said):
        if not find.goods.healing(number(potion["heals"])):
            return False
    elif not IDLE.fullmatch(said):
        return False
    find.told.append(sentence)
    return True


def handed_out(told: list[Sentence]) -> tuple[AnyEffect, ...]:
    steps: list[AnyEffect] = []
    for sentence in told:
        said = sentence.said
        given = _RECEIVES.fullmatch(said)
        if (listed := goods.read(given["goods"]) if given else _goods(said)) and not listed.things:
            steps += [Pay(amount=listed.gold)] * bool(listed.gold)
            steps += (Give(item=item) for item in listed.items[: goods.MOST])
        elif (loss := _LOSS.fullmatch(said)) and 0 < number(loss["harm"]) <= 20:
            steps.append(Damage(amount=number(loss["harm"])))
        elif (loss := _LOSS_OF_ALL.fullmatch(said)) and 0 < number(loss["harm"]) <= 20:
            steps.append(Damage(amount=number(loss["harm"]), on="party"))
        elif (roll := _SKULLS.fullmatch(said)) and 0 < number(roll["dice"]) <= 20:
            steps.append(Damage(dice=number(roll["dice"])))
        elif not said or DOUBT.search(said) or _RETRACTS.search(said):
            return ()
    return tuple(steps)
