"""What the rules of `foes.lark` mean."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes import goods
from undercroft.formats.notes.meanings import Meaning, Ware
from undercroft.formats.notes.naming import figure_of, is_
from undercroft.formats.parsing.lexicon import Word
from undercroft.formats.parsing.parser import Parts, Unclear
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL

ANY_WEAPON = "weapons"
_SQUARES_A_DIE = 3.5
_MOST_TIMES = 6
_ARMS = ("weapon", "armour")


def foe_noun(parts: Parts) -> m.Figure:
    if not (figure := figure_of(parts.words)):
        raise Unclear
    return figure


def foe(parts: Parts) -> m.Figure:
    if not (nouns := parts.all(m.Figure)):
        return m.Figure()
    first, last = nouns[0], nouns[-1]
    if len({each.kind for each in nouns} - {"", m.SORCERER}) > 1:
        raise Unclear
    is_alias = (last.is_proper and not first.is_proper) or not first.name
    named = last if is_alias and not last.is_new else first
    return replace(
        named,
        kind=first.kind or last.kind,
        words=first.words | last.words,
        count=parts.number(0),
        is_many=first.is_many or parts.has("ALL", "EACH") or parts.number() > 1,
        is_new=named.is_new or (parts.has("NUMBER") and not parts.words[0].after),
        is_friend=first.is_friend or last.is_friend,
        spot=parts.one(m.Position),
    )


def foe_spot(parts: Parts) -> m.Position:
    return m.Position(parts.value("LETTER"), parts.has("ROOM", "LAIR"), parts.has("QUEST"))


def foe_is(parts: Parts) -> list[Meaning]:
    figure = parts.the(m.Figure)
    return [figure, m.Stands()] if "this" in parts.words[0].after else [m.Is(figure)]


def foe_stands(parts: Parts) -> m.Stands:
    return m.Stands(parts.one(m.Position) or m.Position(is_room=True))


def foe_lair(parts: Parts) -> list[Meaning]:
    figure, is_room = parts.the(m.Figure), parts.has("ROOM", "LAIR", "THERE")
    spot = parts.one(m.Position) or figure.spot or m.Position(is_room=is_room)
    return [figure, m.Stands(spot, parts.has("ROOM", "LAIR") and not parts.has("HOUSES"))]


def foe_titled(parts: Parts) -> list[Meaning]:
    """A name and a kind, with no verb."""
    named, kind = parts.all(m.Figure)
    if not (named.name and kind.is_new and kind.kind) or named.kind:
        raise Unclear
    return [foe(parts), m.Stands()]


def foe_placed(parts: Parts) -> list[Meaning]:
    later = [m.Waits("appear", cue) for cue in parts.all(m.Cue)]
    return [parts.one(m.Figure) or m.Figure(), m.Stands(parts.the(m.Position)), *later]


def foe_model(parts: Parts) -> m.Looks:
    words = [each for each in parts.words if "FOE_WORD" in each.senses]
    return m.Looks(figure_of(words) or m.Figure())


def foe_looks(parts: Parts) -> list[Meaning]:
    return [parts.the(m.Figure), parts.the(m.Looks)]


def foe_befriends(parts: Parts) -> m.Befriends:
    return m.Befriends()


def foe_announces(parts: Parts) -> m.Announces:
    return m.Announces()


def foe_usually(parts: Parts) -> None:
    return None


def foe_number(parts: Parts) -> list[Meaning]:
    sign, amount = int(parts.value("MORE_OR_LESS") or 0), parts.number()
    found: list[Meaning] = []
    for leaf in parts.leaves("STAT"):
        is_counted = parts.items.index(leaf) > 0 and not parts.has("DICE")
        if "BLOWS" in leaf.word.senses and is_counted and parts.has("HAVE", "WITH", "ROLL"):
            before = parts.items[parts.items.index(leaf) - 1]
            if before.terminal in ("NUMBER", "MORE_OR_LESS"):
                return [_blows(amount + sign)]
        is_rolled = leaf.value == "move" and (parts.has("DICE") or "DICE" in leaf.word.senses)
        value = int(amount * _SQUARES_A_DIE + 0.5) if is_rolled else amount
        found.append(m.Number(leaf.value, value * (sign or 1), bool(sign)))
    return found


def foe_like(parts: Parts) -> m.Like:
    return m.Like(parts.one(m.Figure) or m.Figure(spot=parts.the(m.Position)))


def foe_treated(parts: Parts) -> list[Meaning]:
    it, other = parts.all(m.Figure)
    return [it, m.Like(other), *parts.all(m.Number), *parts.all(m.Power)]


def foe_means(parts: Parts) -> m.Means:
    words = [each.word for each in parts.leaves("LISTED")]
    named = [each for each in words if not is_(each, "SPELLS")]
    if not named:
        return m.Means((ANY_SPELL,))
    if all(is_(each, "WEAPONS", "ATTACK", "USUAL") for each in named):
        return m.Means((ANY_WEAPON,))
    if len(named) == 1 and (spell := named[0].senses.get("SPELL")):
        return m.Means((spell,))
    if len(named) == 1 and (element := named[0].senses.get("ELEMENT")):
        return m.Means(tuple(BASE.groups[element].spells))
    for start in range(min(2, len(named))):  # after a word such as "magical"
        if item := goods.printed(" ".join(each.text for each in named[start:])):
            return m.Means((item,))
    if not any(each.text[0].isupper() for each in named):
        raise Unclear
    return m.Means()


def foe_repeated(parts: Parts) -> list[m.Means]:
    return [parts.the(m.Means)] * _times(parts)


def foe_once(parts: Parts) -> None:
    if parts.value("OFTEN") != "1":
        raise Unclear


def foe_casts(parts: Parts) -> m.Casts:
    spells = tuple(each for each in parts.all(m.Means) if each.ids != (ANY_SPELL,))
    is_known = (id_ in BASE.spells or id_ in BASE.chaos_spells for it in spells for id_ in it.ids)
    if not all(is_known):
        raise Unclear
    return m.Casts(spells)


def foe_recasts(parts: Parts) -> m.Casts:
    return m.Casts(times=_times(parts))


def foe_refuge(parts: Parts) -> m.Casts:
    """Where the Escape spell leads is told by the map's XX."""
    if parts.value("SPELL") != "escape" or not any("XX" in each.text for each in parts.words):
        raise Unclear
    return m.Casts((m.Means(("escape",)),))


def foe_bane(parts: Parts) -> m.Bane:
    return m.Bane(tuple(parts.all(m.Means)))


def foe_only(parts: Parts) -> list[Meaning]:
    return [parts.the(m.Figure), foe_bane(parts)]


def foe_but(parts: Parts) -> m.Bane:
    return foe_bane(parts)


def foe_immune(parts: Parts) -> m.Immune:
    but = parts.one(m.Bane)
    return m.Immune(tuple(parts.all(m.Means)), but.means if but else ())


def foe_useless(parts: Parts) -> list[Meaning]:
    return [parts.the(m.Figure), foe_immune(parts)]


def foe_diagonal(parts: Parts) -> m.Power:
    return m.Power("strikes-diagonally")


def foe_blows(parts: Parts) -> m.Power:
    return _blows(_times(parts))


def foe_shoots(parts: Parts) -> list[Meaning]:
    return [m.Power("shoots"), *[m.Number("attack", parts.number())] * parts.has("NUMBER")]


def foe_passes(parts: Parts) -> list[m.Power]:
    return [m.Power(f"passes-{each.lower()}") for each in ("WALLS", "HEROES") if parts.has(each)]


def foe_bound(parts: Parts) -> m.Power:
    return m.Power("bound")


def foe_idle(parts: Parts) -> list[Meaning]:
    cue, found = parts.one(m.Cue), list[Meaning]()
    is_proof = parts.has("HARM", "INVULNERABLE")
    if parts.has("BE") and not is_proof:
        raise Unclear  # it cannot be attacked
    if cue and parts.has("MOVE", "ATTACK"):
        found.append(m.Waits("wake", cue))
    elif not cue:
        found += [m.Power("rooted")] * parts.has("MOVE") + [m.Power("meek")] * parts.has("ATTACK")
    return found + [m.Waits("be-harmed", cue)] * is_proof


def foe_regains(parts: Parts) -> m.Power:
    if parts.value("POINTS") != "body":
        raise Unclear
    return m.Power("regains", parts.number())


def foe_summons(parts: Parts) -> m.Power:
    figure = parts.the(m.Figure)
    if figure.kind not in BASE.monsters or (figure.is_many and not figure.count):
        raise Unclear
    return m.Power("summons", figure.count or 1, figure)


def foe_flees(parts: Parts) -> m.Power:
    return m.Power("flees")


def foe_waits(parts: Parts) -> list[Meaning]:
    stands = [m.Stands(spot) for spot in parts.all(m.Position)]
    return [*stands, m.Waits("appear" if parts.has("APPEAR") else "wake", parts.one(m.Cue))]


def foe_upon(parts: Parts) -> list[Meaning]:
    waits = replace(parts.the(m.Waits), cue=parts.the(m.Cue))
    return [parts.the(m.Figure), *parts.all(m.Stands), waits]


def foe_cue(parts: Parts) -> m.Cue:
    """Told by the one deed in it, in whatever order a language has its words."""
    words = parts.words

    def has(*terminals: str) -> bool:
        return any(is_(each, *terminals) for each in words)

    is_done_to_it = has("BE", "HERO", "HEROES", "ANYONE") and not has("MOVE")
    kinds: dict[Any, bool] = {
        "open": has("CUE_OPEN") and has("CUE_DOOR"),
        "enter": has("CUE_ENTER") and has("ROOM", "LETTER") and not has("ONWARD"),
        "search": has("CUE_SEARCH", "CUE_OPEN") and not has("CUE_DOOR", "CUE_TRAP", "SECRET"),
        "trap": has("CUE_TRAP") and has("CUE_SPRING"),
        "attacked": has("ATTACK", "DISTURB") and is_done_to_it,
        "acts": has("MOVE") and has("ATTACK") and not has("BE"),
        "death": has("DEAD") and has("USUAL", "ALL") and not has("HERO", "HEROES"),
    }
    kinds["search"] &= has("CUE_SEARCH") or has("FURNITURE")
    found = [kind for kind, fits in kinds.items() if fits]
    is_hedged = has("NOT", "CANNOT", "DICE", "CLASS", "TURN", "WITHOUT") or _is_timed(words)
    if len(found) != 1 or is_hedged or (has("ALL") and found != ["death"]):
        return m.Cue()
    letter = next((each.senses["LETTER"] for each in words if "LETTER" in each.senses), "")
    return m.Cue(found[0], letter, has("ONWARD"))


def foe_carries(parts: Parts) -> m.Carries:
    wares = parts.all(Ware)
    if not wares or (parts.has("HAVE") and any(goods.sort_of(it) in _ARMS for it in wares)):
        raise Unclear  # it may fight with that, and not drop it
    return m.Carries(tuple(wares))


def foe_prize(parts: Parts) -> Ware:
    if item := goods.printed(parts.text):
        return Ware("item", item=item)
    name = " ".join(
        f"{'the ' * (n > 0 and 'the' in it.after)}{it.text}" for n, it in enumerate(parts.words)
    )
    return Ware("thing", name=name, sort="keepsake")


def foe_in_hand(parts: Parts) -> list[Meaning]:
    return [parts.the(m.Figure), foe_carries(parts)]


def _is_timed(words: Sequence[Word]) -> bool:
    return any(is_(each, "BEFORE", "AFTER", "UNTIL", "UNLESS", "WHILE") for each in words)


def _times(parts: Parts) -> int:
    times = int(parts.value("OFTEN") or parts.number())
    if not 0 < times <= _MOST_TIMES:
        raise Unclear
    return times


def _blows(count: int) -> m.Power:
    if not 1 < count <= _MOST_TIMES:
        raise Unclear
    return m.Power("attacks", count)
