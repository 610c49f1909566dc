"""Events: a Swiss or a round robin, whose players all join by one link."""
