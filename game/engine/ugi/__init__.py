"""Both ends of the Universal Game Interface."""
