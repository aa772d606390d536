"""Deductions, proofs, hints, puzzles and the traced search."""
