"""The code that the lesson shows. A test runs it, and gets the steps of `trace`."""

from eightqueens.lesson.trace import Kind, Strategy

PROGRAMS: dict[Strategy, str] = {
    "plain": """\
def search():
    row = first_open_row()
    if row is None:
        return found_solution()
    for col in range(1, size + 1):
        if is_safe(col, row):
            push(col, row)
            if search():
                return True
            pop()
    return False
""",
    "forward": """\
def search():
    row = first_open_row()
    if row is None:
        return found_solution()
    if some_line_is_empty():
        return False
    for col in free_columns(row):
        push(col, row)
        if search():
            return True
        pop()
    return False
""",
}

_CALLS: dict[Kind, tuple[str, ...]] = {
    "start": ("def search",),
    "safe": ("is_safe", "free_columns"),
    "attacked": ("is_safe",),
    "blocked": ("is_safe",),
    "place": ("push",),
    "dead_end": ("some_line_is_empty",),
    "backtrack": ("pop",),
    "solution": ("found_solution",),
    "end": ("return False",),
}


def line_number(strategy: Strategy, kind: Kind) -> int:
    """The line of the program, from 1, on which a step of this kind happens."""
    lines = enumerate(PROGRAMS[strategy].splitlines(), 1)
    return max(number for number, line in lines if any(call in line for call in _CALLS[kind]))
