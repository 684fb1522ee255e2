"""The checker's stages."""
