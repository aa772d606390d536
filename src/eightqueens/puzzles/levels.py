"""The puzzle levels, easiest first. This imports nothing, so a classic game can afford it."""

from typing import Literal, get_args

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
