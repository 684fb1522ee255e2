"""Private: what other programs' icons are to us, and how they are laid on a board."""
