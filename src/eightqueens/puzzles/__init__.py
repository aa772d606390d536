"""Puzzles: their levels, the generator and the daily puzzle."""
