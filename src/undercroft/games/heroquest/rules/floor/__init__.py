"""What a pack or a quest may lay on the map (HQ-X-18 to HQ-X-23).

`footing`, `plans` and `darkness` read only what the heroes know, and so serve screens and bots too.
"""
