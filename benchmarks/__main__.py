"""Run the benchmarks. docs/performance.md has their methods and results.

python -m benchmarks [PART ...] [--nbgrader PATH]
"""

import subprocess
import sys
from statistics import median
from timeit import repeat

import click

PARTS = [
    "startup",
    "notebooks",
    "frames",
    "key_to_paint",
    "reruns",
    "feedback",
    "diagnosis",
    "fit",
    "read_table",
    "grading",
    "publishing",
    "suite",
]


def time_reference_loop() -> float:
    """Return the milliseconds that a fixed loop takes, as a measure of current CPU speed."""
    return 1000 * median(repeat("sum(i * i for i in range(2_000_000))", number=1, repeat=9))


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--nbgrader", type=click.Path(exists=True), help="Its command, to time it as well.")
def main(parts: tuple[str, ...], nbgrader: str | None) -> None:
    failed = []
    for part in parts or PARTS:
        print(f"\n## {part} (the fixed loop takes {time_reference_loop():.0f} ms)\n", flush=True)
        options = [nbgrader] if part == "grading" and nbgrader else []
        # One process per part isolates its threads and memory.
        if subprocess.call([sys.executable, "-m", f"benchmarks.{part}", *options]):
            failed.append(part)
    if failed:
        raise click.ClickException(f"These parts failed: {', '.join(failed)}")


main()
