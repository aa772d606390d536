"""Deductions, hints and proofs."""
