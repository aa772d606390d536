"""The puzzle levels, easiest first. Apart from the coach, which a classic game never loads."""

from typing import Literal, get_args

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
