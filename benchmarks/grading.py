"""`course grade` beside nbgrader, on the same submissions and the same cores.

nbgrader gets the same students' answers, with simple asserts instead of our checks and with none
of the course's imports. It grades one at a time, so the class is split over one process a core.

python -m benchmarks.grading [PATH_TO_NBGRADER]   (nbgrader needs an environment of its own)
"""

import os
import re
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from course_utils.homework.exercises.base import load_exercises
from course_utils.publish.source import KERNELSPEC
from tests.support.submissions import create_solved_notebook, read_grades, write_submission

MISTAKE_REPLACEMENTS = [
    [],
    [("np.prod(", "np.sum(")],
    [("(s + 1) / 2", "s")],
    [("k > 0", "k >= 0")],
]
NBGRADER_ASSERTS = {
    "likelihood": "assert np.isclose(likelihood(np.array([1, 0]), np.array([0.9, 0.2])), 0.72)",
    "signed_log_likelihood": "assert signed_log_likelihood(np.array([-1]), np.array([0.2])) > -0.3",
    "grouped_log_likelihood": "assert grouped_log_likelihood(*np.array([[0], [3], [0]])) == 0",
}


def create_submission(index: int) -> dict:
    return create_solved_notebook(
        f"2023/{index:04}", *MISTAKE_REPLACEMENTS[index % len(MISTAKE_REPLACEMENTS)]
    )


def time_course_grade(root: Path, submission_count: int) -> tuple[float, float]:
    for index in range(submission_count):
        write_submission(root / "in", f"s{index}", create_submission(index))
    start = perf_counter()
    command = [sys.executable, "-m", "course_utils", "grade", "hw1", "in", "--out", "out"]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    seconds = perf_counter() - start
    assert (
        sum(row["total"] == "14" for row in read_grades(root / "out").values())
        == submission_count // 4
    )
    return seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000


def create_nbgrader_notebook(index: int) -> nbformat.NotebookNode:
    def create_cell(source, name, is_test):
        points = {"points": 1} if is_test else {}
        fields = {
            "grade": is_test,
            "solution": not is_test,
            "locked": is_test,
            "task": False,
            **points,
        }
        metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **fields}}
        return new_code_cell(source, metadata=metadata)

    exercises = load_exercises("hw1_likelihood")
    given = {name: vars(exercise.given(f"2023/{index:04}")) for name, exercise in exercises.items()}
    setup = "import numpy as np\nfrom types import SimpleNamespace as N\n"
    setup += f"hw = N(given=lambda name: N(**{given}[name]), model_answer=str)"
    cells = [create_cell(setup, "setup", is_test=False)]
    sources = [
        cell["source"] for cell in create_submission(index)["cells"] if cell["cell_type"] == "code"
    ]
    for cell_index, source in enumerate(sources):
        if not re.search(r"course_utils|hw\.(try_out|progress)", source):
            cells.append(
                create_cell(re.sub(r"hw\.check.*", "", source), f"cell{cell_index}", is_test=False)
            )
            for name in re.findall(r'hw\.check\("(\w+)"', source):
                cells.append(
                    create_cell(NBGRADER_ASSERTS.get(name, f"assert {name}"), name, is_test=True)
                )
    return new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})


def time_nbgrader(root: Path, submission_count: int, nbgrader: str) -> float:
    course_directories = [root / f"core{core}" for core in range(os.cpu_count() or 1)]
    notebooks = {
        course_directory / "source": create_nbgrader_notebook(0)
        for course_directory in course_directories
    }
    for index in range(submission_count):
        notebooks[
            course_directories[index % len(course_directories)] / "submitted" / f"s{index}"
        ] = create_nbgrader_notebook(index)
    for directory, notebook in notebooks.items():
        (directory / "hw1").mkdir(parents=True)
        nbformat.write(notebook, directory / "hw1" / "hw1.ipynb")
    path = f"{Path(nbgrader).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"env": os.environ | {"PATH": path}, "stderr": subprocess.DEVNULL}
    for course_directory in course_directories:
        subprocess.run(
            [nbgrader, "generate_assignment", "hw1"], cwd=course_directory, check=True, **options
        )
    start = perf_counter()
    processes = [
        subprocess.Popen([nbgrader, "autograde", "hw1"], cwd=directory, **options)
        for directory in course_directories
    ]
    assert not any(process.wait() for process in processes)
    assert len(list(root.glob("*/autograded/*/hw1/*.ipynb"))) == submission_count
    return perf_counter() - start


def main(nbgrader: str | None = None) -> None:
    with TemporaryDirectory() as directory:
        small_seconds, memory_mb = time_course_grade(Path(directory, "small"), 120)
        print(
            f"120 submissions: {small_seconds:.1f} s, largest process {memory_mb:.0f} MB",
            flush=True,
        )
        large_seconds, memory_mb = time_course_grade(Path(directory, "large"), 1200)
        print(
            f"1200 submissions: {large_seconds:.1f} s, largest process {memory_mb:.0f} MB",
            flush=True,
        )
        if nbgrader:
            nbgrader_seconds = time_nbgrader(
                Path(directory, "nbgrader"), 120, str(Path(nbgrader).absolute())
            )
            ratio = nbgrader_seconds / small_seconds
            print(f"nbgrader, 120 submissions: {nbgrader_seconds:.1f} s, {ratio:.1f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
