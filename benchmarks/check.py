"""Time and memory of `queens check` as a listing grows."""

import subprocess
from pathlib import Path

from harness import QUEENS, SCRATCH, peak_megabytes, process_seconds, report

listing = Path(SCRATCH.name, "listing.txt")
baseline = 0.0
for size, copies in ((11, 1), (12, 1), (12, 10)):
    grids = subprocess.check_output([*QUEENS, "solve", str(size), "--all"]) + b"\n"
    listing.write_bytes(grids * copies)
    # Repeats make `check` exit with 1.
    check = ["sh", "-c", '"$@" || test $? = 1', "sh", *QUEENS, "check", str(listing)]
    megabytes = listing.stat().st_size / 1e6
    seconds = process_seconds(check)
    baseline = baseline or seconds / megabytes
    note = f"{megabytes:.1f} MB file, {seconds:.1f} s, {peak_megabytes(check):.0f} MB of memory"
    report(
        f"size {size} x {copies}: time a byte, against size 11",
        seconds / megabytes / baseline,
        "x",
        note=note,
    )
