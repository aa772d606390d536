"""Solving, counting and marking boards."""
