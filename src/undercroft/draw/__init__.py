"""Private: a scene's shapes as SVG or as letters, and the art that the games share."""
