"""Solves every position of a Blocus board up to 6×6, on disk. `docs/proofs.md` has the method."""
