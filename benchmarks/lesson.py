"""The memory of a streamed trace, and the cost of a late step against an early one."""

import json
from functools import partial

from harness import QUEENS, medians, peak_megabytes, report, seconds
from web import Client, running

small, large = (peak_megabytes([*QUEENS, "trace", size, "--all"]) for size in ("6", "10"))
report(
    "trace --all, memory: size 10 against 6",
    large / small,
    "x",
    at_most=1.2,
    note=f"{large:.0f} MB",
)

with running([*QUEENS, "web", "--no-browser", "--port", "0"]) as (port, _):
    client = Client(port)

    def fetch(index: int) -> bytes:
        return client.fetch("/api/lesson/steps", {"size": 8, "index": index})

    report("the first request, which records the search", seconds(partial(fetch, 0)) * 1000, "ms")
    steps = {"start": 100, "end": json.loads(fetch(0))["total"] - 100}
    times = medians({name: partial(seconds, partial(fetch, i)) for name, i in steps.items()}, 100)
    note = f"{times['end'] * 1000:.1f} ms"
    report(
        "a step near the end against the start",
        times["end"] / times["start"],
        "x",
        at_most=2,
        note=note,
    )
