"""The workshop, in which a pack is made and changed in forms."""
