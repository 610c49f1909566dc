"""The Abalone board: marbles that roll, push, and drop into the gutter."""
