"""Use an installed copy of the course, outside the checkout, with a non-ASCII path and locale.

Run it with the Python that the course was installed into, under a locale that is not UTF-8:

    LC_ALL=he_IL.CP1255 python .ci/installed.py
"""

import json
import locale
import os
import subprocess
import sys
import time
import zipfile
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import nbformat
from nbclient import NotebookClient

from course_utils._utils.paths import PACKAGE_DIRECTORY

CHECKOUT = Path(__file__).resolve().parents[1]
COURSE = Path(sys.executable).with_name("course")


def run_course(*arguments: str) -> None:
    subprocess.run([COURSE, *arguments], check=True)


def list_served_files(working_copy: Path, runtime_directory: Path) -> set[str]:
    environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(runtime_directory)}
    command = [COURSE, "lab", working_copy, "--lang", "he", "--no-browser"]
    with (log := Path("lab.log")).open("wb") as log_file:
        process = subprocess.Popen(command, env=environment, stderr=log_file)
    try:
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(StopIteration, OSError, ValueError):
                server = json.loads(next(runtime_directory.glob("jpserver-*.json")).read_bytes())
                url = f"{server['url']}api/contents?token={server['token']}"
                listing = json.load(build_opener(ProxyHandler({})).open(url))
                return {entry["name"] for entry in listing["content"]}
            time.sleep(0.1)
        raise RuntimeError(f"course lab did not start:\n{log.read_text('utf-8', 'replace')}")
    finally:
        process.terminate()
        process.wait()


def main(directory: Path) -> None:
    assert not PACKAGE_DIRECTORY.is_relative_to(CHECKOUT), (
        "this is the checkout, not an installed copy"
    )
    assert locale.getencoding().lower() not in ("utf-8", "ansi_x3.4-1968"), __doc__

    (working_copy := directory / "moj kurs קורס אחד").mkdir()
    (working_copy / "Đorđe.txt").touch()
    lectures = {f"{path.stem}.ipynb" for path in (CHECKOUT / "notebooks/source").glob("*.md")}
    served = list_served_files(working_copy, directory / "runtime")
    assert served == {*lectures, "homework", "Đorđe.txt"}, served

    # Lecture 00 reads all the data.
    for name in ("00_start_here", "16_project", "homework/hw1_likelihood"):
        notebook = nbformat.read(working_copy / f"{name}.ipynb", 4)
        NotebookClient(notebook).execute(cwd=str(working_copy))

    blank = (working_copy / "homework/hw1_likelihood.ipynb").read_text(encoding="utf-8")
    answer = blank.replace("  raise NotImplementedError", "  return np.prod(np.abs(1 - y - p))", 1)
    with zipfile.ZipFile("הגשות 1.zip", "w") as submissions:
        submissions.writestr("Đorđe נועה.ipynb", answer)
    run_course("grade", "hw1", "הגשות 1.zip", "--out", "ציונים")
    assert "Đorđe נועה.ipynb,,1," in Path("ציונים/grades.csv").read_text(encoding="utf-8-sig")
    run_course("exam", "בחינה", "--variants", "1")
    print("The installed course opens, runs and grades.")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary, chdir(temporary):
        main(Path(temporary))
