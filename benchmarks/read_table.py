"""Time `read_table` against `pandas.read_csv` with explicit format options, on a million rows.

python -m benchmarks.read_table
"""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_utils import read_table

ROW_COUNT = 1_000_000
REPEAT_COUNT = 7


class BenchmarkCase(NamedTuple):
    """A CSV file, and the keyword arguments that `pandas.read_csv` needs to parse it."""

    label: str
    text: str
    pandas_options: dict[str, object]


def generate_cases() -> Iterator[BenchmarkCase]:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 10, (ROW_COUNT, 4)).round(2), columns=list("abcd"))
    table["income"] = rng.integers(500, 200_000, ROW_COUNT)
    table["y"] = rng.integers(0, 2, ROW_COUNT)
    yield BenchmarkCase("numbers", table.to_csv(index=False), {})

    serbian_format = {"sep": ";", "decimal": ","}
    text_table = table.assign(
        y=np.where(table.y, "да", "не"), town=rng.choice(["Niš", "Bor"], ROW_COUNT)
    )
    text = "\ufeffSurvey\r\n\r\n" + text_table.to_csv(
        index=False, lineterminator="\r\n", **serbian_format
    )
    yield BenchmarkCase("title, semicolons, words", text, {**serbian_format, "skiprows": 2})

    text = table.to_csv(index=False, **serbian_format)
    yield BenchmarkCase("decimal commas", text, serbian_format)

    unrounded_table = table.assign(a=rng.normal(size=ROW_COUNT), b=rng.exponential(1000, ROW_COUNT))
    yield BenchmarkCase("17 digits", unrounded_table.to_csv(index=False), {})
    yield BenchmarkCase("every cell quoted", table.to_csv(index=False, quoting=csv.QUOTE_ALL), {})

    incomplete_table = table.mask(rng.random(table.shape) < 0.05)
    yield BenchmarkCase("gaps", incomplete_table.to_csv(index=False), {})

    code_points = rng.integers(ord("a"), ord("z"), (ROW_COUNT, 8), np.uint32)
    text = table.assign(name=code_points.view("U8").ravel()).to_csv(index=False)
    yield BenchmarkCase("a million distinct names", text, {})

    text = table.assign(income=table.income.map("{:,}".format)).to_csv(index=False)
    yield BenchmarkCase("thousands marks", text, {"thousands": ","})


def main() -> None:
    print("| File | read_table, s | read_csv, s | Ratio |\n| --- | --: | --: | --: |")
    with TemporaryDirectory() as directory:
        path = Path(directory) / "table.csv"
        for case in generate_cases():
            path.write_bytes(case.text.encode())
            readers = partial(read_table, path), partial(pd.read_csv, path, **case.pandas_options)
            timings = [
                [timeit(reader, number=1) for reader in readers] for _ in range(REPEAT_COUNT)
            ]
            read_table_seconds, read_csv_seconds = map(median, zip(*timings, strict=True))
            print(
                f"| {case.label} | {read_table_seconds:.2f} | {read_csv_seconds:.2f} "
                f"| {read_table_seconds / read_csv_seconds:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
