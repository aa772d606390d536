"""Verdicts on what students hand in."""
