"""Programs that build, measure or make assets. They are not part of the installed game."""
