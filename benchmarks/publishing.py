"""`course build`, `exam`, `site` and `slides`, in a copy of the checkout.

python -m benchmarks.publishing
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import site_paint
from course_utils._utils.paths import ROOT_DIRECTORY


def time_command(checkout: Path, label: str, arguments: str) -> None:
    command, start = [sys.executable, "-m", "course_utils", *arguments.split()], perf_counter()
    output = subprocess.check_output(command, cwd=checkout, encoding="utf-8")
    seconds = perf_counter() - start
    if arguments == "build":
        label += f": {output.count('built ')} notebooks run"
    print(f"| `course {arguments}` | {label} | {seconds:.1f} |", flush=True)


def edit_file(path: Path) -> None:
    path.write_bytes(
        path.read_bytes() + b"\nEDITED = True\n"
        if path.suffix == ".py"
        else path.read_bytes() + b"\n"
    )


def main() -> None:
    print("| Command | Case | Seconds |\n| --- | --- | --: |")
    with TemporaryDirectory() as directory:
        checkout = Path(directory)
        for name in ("course_utils", "data", "notebooks"):
            shutil.copytree(ROOT_DIRECTORY / name, checkout / name)
        time_command(checkout, "nothing changed", "build")
        edit_file(checkout / "notebooks/source/09_thresholds.md")
        time_command(checkout, "one lecture edited", "build")
        edit_file(checkout / "course_utils/maths/logistic.py")
        time_command(checkout, "a shared helper edited", "build")
        time_command(checkout, "4 variants", "exam small")
        time_command(checkout, "120 variants", "exam large --variants 120")
        time_command(checkout, "one lecture", "slides deck 02")
        time_command(checkout, "one lecture", "site page 02")
        time_command(checkout, "everything", "site web")
        time_command(checkout, "everything, beside the site", "slides web")
        time_command(checkout, "nothing changed", "site web")
        sizes = [path.stat().st_size for path in (checkout / "web").rglob("*") if path.is_file()]
        print(f"\nSite and slides: {len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB\n")
        site_paint.main(checkout / "web", ["02", "06", "11"])


if __name__ == "__main__":
    main()
