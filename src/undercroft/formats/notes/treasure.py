"""What a search finds, and the trap that guards it."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.content.effects import SetFlag
from undercroft.core.content.story import Say
from undercroft.formats.notes import goods, outcomes
from undercroft.formats.notes import happenings as h
from undercroft.formats.notes.episodes import Says
from undercroft.formats.notes.meanings import Check, Meaning, Unplayable
from undercroft.formats.notes.spots import Spot, steps
from undercroft.games.heroquest.scenario.schema import Piece, Trap, Treasure, Trigger
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_map import Block
from undercroft.games.heroquest.vocabulary.verbs import Damage


def hide(given: Sequence[Meaning], spot: Spot) -> list[Meaning]:
    """Lays what every search would find as treasure, and returns the steps that need a trigger."""
    cut = next((n for n, it in enumerate(given) if isinstance(it, Check | h.Rolls | h.Uses)), None)
    finds = [each for each in given[:cut] if isinstance(each, h.Finds) and _is_laid(each)]
    rest = [each for each in given if not any(each is it for it in finds)]
    if spot.site.quest.board.mask(spot.at) & spot.site.survey.blocks:
        raise Unplayable
    _check_retelling([each for each in finds if not isinstance(each, h.Junk)])
    full = [each for each in finds if each.wares]
    for find in full or finds[:1]:
        if find.where.letter not in ("", spot.letter):
            raise Unplayable
        pieces = spot.pieces(find.where.piece) if find.is_in_each else [_holder(find, finds, spot)]
        held = goods.gathered(find.wares)
        for piece in pieces or [None]:
            lies = (
                piece.at if piece and find.wares and spot.site.survey.approach(piece.at) else None
            )
            area, items = None if lies else spot.at, spot.site.items(held, spot.letter)
            _lay(
                Treasure(at=lies, area=area, gold=held.gold, items=items, letter=spot.letter), spot
            )
    return rest


def _is_laid(find: h.Finds) -> bool:
    return all(map(goods.is_plain, find.wares)) and find.who.kind != "party"


def _check_retelling(finds: Sequence[h.Finds]) -> None:
    """A sum or an item that comes twice is more likely retold than doubled."""
    found = [ware for each in finds for ware in {*each.wares}]
    places = [{it.where.piece for it in finds if bool(it.wares) == full} for full in (True, False)]
    is_muddled = all(places) and (places[0] & places[1] or "" in places[0] | places[1])
    if len(found) > len({*found}) or is_muddled:
        raise Unplayable


def _holder(find: h.Finds, finds: Sequence[h.Finds], spot: Spot) -> Piece | None:
    named = find.where.piece or next((it.where.piece for it in finds if it.where.piece), "")
    own = [
        each for each in spot.site.quest.traps if each.letter == spot.letter and spot.holds(each.at)
    ]
    if not named and own:
        return spot.site.survey.piece_at(own[0].at)
    return spot.piece(named or "any")


def _lay(treasure: Treasure, spot: Spot) -> None:
    """With what the note has already put in that place."""
    quest, place = spot.site.quest, (treasure.at, treasure.area, treasure.letter)
    for old in (each for each in quest.treasure if (each.at, each.area, each.letter) == place):
        treasure = replace(old, gold=old.gold + treasure.gold, items=old.items + treasure.items)
        spot.site.quest = replace(
            quest, treasure=tuple(it for it in quest.treasure if it is not old)
        )
    if treasure.gold > goods.MOST_GOLD or len(treasure.items) > goods.MOST:
        raise Unplayable
    spot.add(treasure=[treasure])


def trap(given: Sequence[Meaning], told: str, spot: Spot) -> None:
    """`told` is the sentence that says how it is trapped, if one does."""
    facts = [each for each in given if isinstance(each, h.Trapped)]
    deeds = [each for each in given if not isinstance(each, h.Trapped)]
    effects = outcomes.carried_out([each for each in deeds if not isinstance(each, Says)], spot)
    if not facts and (floor := _on_the_floor(spot)):
        if not effects or any(isinstance(each, h.Hurts) for each in deeds):
            raise Unplayable  # its harm may be meant in place of the trap's own, or on top
        spot.add(
            triggers=[Trigger(when="trap", at=(floor.at,), effects=effects, letter=spot.letter)]
        )
        return
    piece, quest = _trapped_piece(facts, spot), spot.site.quest
    text = " ".join(
        filter(None, [told, *(it.text.strip() for it in deeds if isinstance(it, Says))])
    )
    laid = Trap(kind="furniture", at=piece.at, text=text, letter=spot.letter)
    if effects and isinstance(first := effects[0], Damage) and first.on == "target":
        laid, effects = replace(laid, damage=first.amount or 1, dice=first.dice), effects[1:]
    elif effects:
        laid = replace(laid, damage=0)
    elif deeds and not all(isinstance(each, Says | h.Passes) for each in deeds):
        raise Unplayable
    squares = spot.site.survey.footprint(piece)
    others = (each for each in quest.traps if not quest.board.mask(each.at) & squares)
    spot.site.quest = replace(quest, traps=(*others, laid))
    if any(not isinstance(each, Say) for each in effects):
        spot.add(
            triggers=[Trigger(when="trap", at=(piece.at,), effects=effects, letter=spot.letter)]
        )


def collapse(spot: Spot) -> None:
    """The block falls as the last hero steps off its square, if that leaves a way round."""
    quest, survey = spot.site.quest, spot.site.survey
    if not (block := _on_the_floor(spot)) or block.kind != "falling-block":
        raise Unplayable
    own = quest.board.mask(block.at)
    beside = survey.edges.beside(own) & survey.floor
    if not beside or beside & ~survey.edges.flood(beside & -beside, survey.floor & ~own):
        raise Unplayable
    flag = f"passed-{block.at[0]}-{block.at[1]}"
    passed = Trigger(when="step", at=(block.at,), last=True, effects=(SetFlag(flag=flag),))
    falls = Trigger(
        when="step",
        at=spot.squares(beside),
        if_=(Condition(flag=flag),),
        effects=(Block(at=(block.at,)),),
    )
    spot.site.quest = replace(quest, traps=tuple(it for it in quest.traps if it is not block))
    spot.add(triggers=[replace(each, letter=spot.letter) for each in (passed, falls)])


def _on_the_floor(spot: Spot) -> Trap | None:
    near = [each for each in spot.site.quest.traps if steps(each.at, spot.at) <= 1]
    return near[0] if len(near) == 1 and near[0].kind != "furniture" else None


def _trapped_piece(facts: Sequence[h.Trapped], spot: Spot) -> Piece:
    named = {each.where.piece for each in facts} - {""}
    drawn = [it for it in spot.site.quest.traps if it.kind == "furniture" and spot.holds(it.at)]
    piece = spot.site.survey.piece_at(drawn[0].at) if len(drawn) == 1 else None
    if not piece or not named <= {piece.kind, "any"}:
        piece = spot.piece(min(named, default="chest"))
    if not piece or len(named) > 1:
        raise Unplayable
    return piece
