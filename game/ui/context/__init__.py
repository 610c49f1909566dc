"""What every view is given: shared services, and the ways to other screens."""
