"""Private: a user's pack, from its one file, its folder or its zip."""
