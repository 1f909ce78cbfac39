"""The README's test command, once it has installed what it needs.

python -m benchmarks.suite
"""

import subprocess
import sys
from time import perf_counter

from course_utils._utils.paths import ROOT_DIRECTORY


def main() -> None:
    command = [sys.executable, str(ROOT_DIRECTORY / "run.py"), "test"]
    subprocess.run([*command, "--version"], check=True, capture_output=True)
    start = perf_counter()
    summary = subprocess.check_output(command, encoding="utf-8").splitlines()[-1]
    print(f"python run.py test: {perf_counter() - start:.0f} s ({summary})")


if __name__ == "__main__":
    main()
