"""The smallest game: copy this folder into src/undercroft/games/ to begin one."""
