"""A list of gold and items, understood whole or not at all."""

import re
from dataclasses import dataclass, field

from undercroft.core.files.text import slug
from undercroft.formats.notes.wording import NUMBER, THEY, form, key, number, split
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import Thing

HEALING = "potion-of-healing"
MOST = 20  # items in one place

_ITEMS = {key(item.name): item.id for item in BASE.items.values()} | {
    **dict.fromkeys(("healingpotion", "healthpotion"), HEALING),
    "strengthpotion": "potion-of-strength",
    "speedpotion": "potion-of-speed",
    **dict.fromkeys(("defensepotion", "defencepotion", "potionofdefence"), "potion-of-defense"),
    "borinsarmour": "borins-armor",
    "platearmor": "plate-mail",
    "platearmour": "plate-mail",
}
_SUM = r"([0-9]{1,3}[,.][0-9]{3}|[0-9]{1,6}|" + NUMBER + ")"
_COINS = r" ?(?:gold(?: coins?| pieces?)?|gp|gc|coins|pieces of gold)"
_GOLD = form(
    rf"(?:an? (?:\w+ )?(?:bag|pouch|purse|sack) (?:of|with|containing|holding) )?{_SUM}{_COINS}"
)
_GEM = form(
    r"(?:an? |some )?(?:large |small )?(?:gem(?:stone)?|jewel|ruby|rubie|diamond|emerald"
    rf"|sapphire)s? worth {_SUM}{_COINS}"
)
_ITEM = form(
    rf"(?:(?:an?|the|some|(?P<count>{NUMBER})(?: ?x)?) )?"
    r"(?:(?:magic(?:al)? )?art[ie]fact(?: called| known as| named|,|:)? (?:the )?)?"
    r"(?:(?:suit|set|bottle|flask|vial|pair)s? of )?(?:(?:fine|new|sturdy|good|usable) )?"
    r"(?P<name>[a-z' -]+?)(?: weapon| art[ie]fact)?"
)
_KEY = form(r"(?:an?|the|one) ((?:(?!no |fake |false |broken )[a-z]+ ){0,2}key)")
RESTORES = (
    rf"(?:will |can )?(?:restores?|heals?) (?:up to )?(?P<heals>{NUMBER}) (?:lost )?"
    r"(?:body points?|bp)(?: when (?:consumed|drunk))?"
)
_STRENGTH = form(rf"(?<=healing|.potion|potions),? (?:which|that) {RESTORES}")
_REMARK = form(
    rf",? (?:that|which) {THEY} (?:may|can) (?:keep|take|use|add to \w+ character sheet)"
    r"(?: or (?:may )?(?:sell|give to another hero))?$"
    r"|,? (?:exactly |just )?like the one (?:described )?in the armou?ry$"
)


@dataclass
class Goods:
    gold: int = 0
    items: list[str] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)  # those of the items that are not printed

    def add(self, more: "Goods") -> None:
        self.gold += more.gold
        self.items += more.items
        self.things += more.things

    def healing(self, points: int) -> bool:
        """A note's potion often heals a fixed number, where the printed one rolls a die."""
        if HEALING not in self.items or not 0 < points <= 20:
            return False
        name, text = BASE.items[HEALING].name, f"Restores up to {points} Body Points."
        potion = Thing(id=f"{HEALING}-{points}", name=name, text=text, like=HEALING, heals=points)
        self.items = [potion.id if item == HEALING else item for item in self.items]
        self.things.append(potion)
        return True


def printed(name: str) -> str:
    """The id of the printed item of that name, in the singular or the plural; else blank."""
    singular = re.sub(r"(?i)(potion|bottle|elixir)s\b", r"\1", name)
    return _ITEMS.get(key(singular)) or _ITEMS.get(key(name).removesuffix("s"), "")


def read(listing: str) -> Goods | None:
    strength = _STRENGTH.search(listing)
    found = Goods()
    for part in split(_REMARK.sub("", _STRENGTH.sub("", listing, 1))):
        if not (one := _one(part)):
            return None
        found.add(one)
    return None if strength and not found.healing(number(strength["heals"])) else found


def _one(text: str) -> Goods | None:
    if gold := _GOLD.fullmatch(text) or _GEM.fullmatch(text):
        return Goods(gold=number(gold[1]))
    if found := _KEY.fullmatch(text):
        thing = Thing(id=slug(found[1]), name=found[1].title())
        return Goods(items=[thing.id], things=[thing])
    if (found := _ITEM.fullmatch(text)) and (item := printed(found["name"])):
        is_plural = key(found["name"]) not in _ITEMS
        if found["count"] or not is_plural:
            return Goods(items=[item] * number(found["count"] or "1"))
    return None
