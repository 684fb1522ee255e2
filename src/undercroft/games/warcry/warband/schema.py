"""A warband, exactly as its TOML file has it, and the vocabulary of abilities."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

VERSION = 1

Count = Annotated[int, Meta(ge=1, le=30)]
Inches = Annotated[int, Meta(ge=0, le=60)]
Amount = Annotated[int, Meta(ge=-30, le=30)] | Literal["value", "half-value"]
Cost = Literal["double", "triple", "quad", "reaction"]
Need = Literal["engaged", "unengaged", "half-down", "wounded", "by-wall", "by-stash", "has-killed"]
Stat = Literal["move", "toughness", "attacks", "strength", "hit", "critical"]
Deed = Literal["move", "attack", "disengage", "ability", "reaction"]
Trait = Literal["fly", "lurk", "float", "wall-run"]
ARTS = (
    *("champion", "brute", "shield", "spear", "blade", "archer", "mage", "ghost", "wraith-lord"),
    *("flier", "beast", "swarm", "axe", "reaper", "minion"),
)
SIZES: dict[Cost, int] = {"double": 2, "triple": 3, "quad": 4}


class _Table(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Effect(_Table, frozen=True, kw_only=True):
    """One step of an ability. It befalls the ability's target, or its user if `on_user`.

    damage: `amount`; or roll `dice`, with `amount` for each of `hits_on` or more, and `critical`
        instead for each 6 if that is given.
    heal: `amount`.
    bonus: an `action` at once; a move goes up to `amount`, if that is given.
    modify: add `amount` to a `stat`; "hit" and "critical" are the weapon's damage.
    forbid: an `action`.
    grant: a `trait`.
    raise: a fallen friend comes back beside the user, with `amount` Wounds left.
    inspire, breach, push: as in WC-ABL-5, WC-DAB-1 and WC-DAB-3.
    """

    verb: Literal[
        "damage", "heal", "bonus", "modify", "forbid", "grant", "raise", "inspire", "breach", "push"
    ]
    amount: Amount = 0
    dice: Amount = 0
    hits_on: Annotated[int, Meta(ge=1, le=6)] = 4
    critical: Amount = 0
    stat: Stat | None = None
    weapons: Literal["all", "melee", "missile"] = "all"
    action: Deed | None = None
    trait: Trait | None = None
    lasts: Literal["action", "activation", "round"] = "activation"  # action: the next of its kind
    if_engaged: bool = False  # a bonus action lapses unless an enemy is then within 1
    on_user: bool = False


class Ability(_Table, frozen=True, kw_only=True):
    name: str
    cost: Cost
    effects: tuple[Effect, ...]
    text: str = ""
    rule: str = ""
    runemarks: tuple[str, ...] = ()  # the user has all of these; a faction's name counts as one
    any_of: tuple[str, ...] = ()
    none_of: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    # One visible fighter, or all within range. A reaction's target is the attacker.
    target: Literal["self", "enemy", "friend", "enemies", "friends", "fallen", "door"] = "self"
    range: Inches = 1
    against: Literal["melee", "missile"] = "melee"  # the attacks that a reaction answers


class Weapon(_Table, frozen=True, kw_only=True):
    name: str = ""
    range: Annotated[int, Meta(ge=1, le=60)]
    min_range: Inches = 0
    attacks: Count
    strength: Count
    damage: tuple[Count, Count]  # of a hit, and of a critical

    @property
    def is_melee(self) -> bool:
        return self.range <= 3


class Profile(_Table, frozen=True, kw_only=True):
    name: str
    points: Annotated[int, Meta(ge=0, le=10_000)]
    move: Annotated[int, Meta(ge=0, le=20)]
    toughness: Count
    wounds: Annotated[int, Meta(ge=1, le=200)]
    weapons: tuple[Weapon, ...]
    runemarks: tuple[str, ...] = ()
    faction: str = ""  # if not the warband's
    alliance: str = ""  # likewise
    base: Annotated[int, Meta(ge=0, le=200)] = 0  # millimetres; 0 goes by Wounds
    art: str = ""
    count: Annotated[int, Meta(ge=0, le=15)] = 1  # 0 keeps it on the list for the builder
    leader: bool = False


class Warband(_Table, frozen=True, kw_only=True):
    version: int
    game: Literal["warcry"]
    kind: Literal["warband", "fighters"]  # the second is only a list to build warbands from
    name: str
    faction: str = ""
    alliance: str = ""
    story: str = ""
    fighters: tuple[Profile, ...]
    abilities: dict[str, Ability] = {}  # for the fighters of its own faction, or that name theirs
