"""What the abilities in a pack are written with: its stats, traits, moments, targets and verbs."""
