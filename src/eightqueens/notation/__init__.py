"""Squares, boards and puzzle IDs, to and from text."""
