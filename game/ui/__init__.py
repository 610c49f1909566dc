"""The window. Each frame a screen paints itself afresh from its state, onto a `Canvas`."""
