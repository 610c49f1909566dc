"""Controls. Each paints itself and registers where it can be clicked, afresh every frame."""
