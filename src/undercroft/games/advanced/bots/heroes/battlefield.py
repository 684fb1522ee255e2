"""The lie of a fight: who belongs in the front rank, which doorway to hold, and what is exposed."""

from undercroft.core.engine.lazy import once
from undercroft.games.advanced import travel
from undercroft.games.advanced.bots.heroes import valuation
from undercroft.games.advanced.bots.heroes.turn import Turn, is_impatient
from undercroft.games.advanced.rules import models, zones
from undercroft.games.advanced.state import Model
from undercroft.space.grid import Mask, Square

WORTH_HOLDING = 3  # monsters


class Battlefield:
    """Masks are in the numbering of `turn.window`."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.known, self.ground = turn, turn.known, turn.ground
        self.foe_squares = [monster.at for monster in turn.known.monsters]
        self.foes = turn.window.mask(self.foe_squares)
        self.friends = turn.window.mask([m.at for m in turn.known.party if m.is_standing])

    @once
    def reach(self) -> Mask:
        """Where he can safely go. Nobody opens up more of the dungeon in mid-fight."""
        way = travel.Slope(self.ground, self.ground.edges, [], is_clear=True)
        return travel.safe_reach(self.known, self.turn.model, way) & ~self.ground.frontier

    @once
    def is_stalled(self) -> bool:
        """Nobody is at grips, and it is time to force matters. Solo monsters come unasked."""
        known = self.known
        awake = self.turn.window.mask(model.at for model in self.turn.party)
        if not is_impatient(known) or self.ground.edges.beside(self.foes) & awake:
            return False
        if any(model.go.acted for model in self.turn.party):
            return False
        return known.has_master or all(m.seated or valuation.is_shooter(m) for m in known.monsters)

    @once
    def fighters(self) -> list[Model]:
        armed = [model for model in self.turn.party if not model.has("helpless")]
        return [model for model in armed if valuation.is_fighter(model)] or armed

    def is_fighter(self, model: Model) -> bool:
        return model.id in [fighter.id for fighter in self.fighters]

    @once
    def mouth(self) -> Mask:
        """The square before a door through which the monsters must come one at a time.

        Left empty, it lets each of them be met by up to three of the party.
        """
        if not self.turn.habits.holds_doorways:
            return 0
        known, ground, bit = self.known, self.ground, self.turn.window.bit
        comers = [m for m in known.monsters if not m.seated and not valuation.is_shooter(m)]
        comers = [m for m in comers if "flies" not in m.derived.traits]
        on_foot = len(comers) >= 2 and 2 * len(comers) > len(known.monsters)
        if not on_foot or self.is_stalled or ground.chasm & ground.edges.beside(self.foes):
            return 0
        dungeon = known.dungeon
        tiles = dict.fromkeys(dungeon.section(fighter.at).id for fighter in self.fighters)
        for door in (way for tile in tiles for way in dungeon.exits_of(dungeon.tiles[tile])):
            if not door.is_door or not door.is_open or door.beyond is None:
                continue
            for near, far in (door.sides[0], door.sides[0][::-1]):
                mouth = bit(near)
                if bit(far) & self.friends or not mouth & ground.footing & ~ground.pits:
                    continue
                if bit(far) & ground.pits and mouth & self.friends:  # nobody can get at him
                    continue
                if not ground.edges.beside(mouth) & self.friends and not mouth & self.friends:
                    continue
                theirs = self._beyond(bit(far), mouth)
                if not theirs & self.friends and not self.foes & ~theirs & ~mouth and self.foes:
                    is_set = not mouth & self.friends
                    return mouth if is_set or len(comers) >= WORTH_HOLDING else 0
        return 0

    def _beyond(self, start: Mask, mouth: Mask) -> Mask:
        return self.ground.edges.within(start, self.ground.ground & ~mouth, 15)

    @once
    def posts(self) -> Mask:
        """The squares round the mouth, on the party's side."""
        if not self.mouth:
            return 0
        window = self.turn.window
        section = self.known.dungeon.section(window.squares(self.mouth)[0])
        return self.ground.edges.beside(self.mouth) & window.cover(section.box)

    @once
    def threatened(self) -> Mask:
        """Where monsters could stand next turn, were he not there to stop them."""
        ground, beside = self.ground, self.ground.edges.beside
        others = self.friends & ~self.turn.here
        guards = [m.at for m in self.turn.party if not m.focus and m is not self.turn.model]
        halts, unseen = beside(ground.window.mask(guards)), ground.ground & ~others & ~self.foes
        reached, ring = self.foes, self.foes & ~beside(others)
        for _ in range(
            max((models.allowance(self.known, m) for m in self.known.monsters), default=0)
        ):
            if not (ring := beside(ring) & unseen):
                break
            reached, unseen, ring = reached | ring, unseen ^ ring, ring & ~halts
        for flier in self.known.monsters:
            if "flies" in flier.derived.traits and ground.window.holds(flier.at):
                speed = models.allowance(self.known, flier)
                reached |= ground.edges.within(ground.bits[flier.at], ground.floor, speed) & ~others
        return reached

    def exposure(self, square: Square) -> int:
        """How many could strike at him there."""
        sides = self.ground.beside[square]
        return min((sides & self.threatened).bit_count(), len(self.known.monsters))

    def stands(self, foe: Model) -> Mask:
        """From where he could strike it."""
        if not self.turn.window.holds(foe.at):
            return 0
        return zones.reach_of(self.ground, foe.at, self.turn.model.has("long-reach"))
