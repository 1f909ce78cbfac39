"""Create submissions for hw1, run `course grade`, and read its output."""

import csv
import json
from functools import cache

from click.testing import CliRunner

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.cli import course
from course_utils.homework.exercises.base import load_exercises
from course_utils.publish.source import create_edition

WRITTEN_ANSWER_CODE = 'hw.model_answer("independence")'  # in the solved notebook


@cache
def create_solved_json(set_name, language):
    source_path = NOTEBOOKS_DIRECTORY / "source" / "homework" / f"{set_name}.md"
    return json.dumps(create_edition(source_path, language, with_solutions=True))


def create_solved_notebook(student, *replacements, language="sr"):
    """Create a notebook with the correct answers for `student`, then apply each (old, new) pair."""
    notebook = json.loads(create_solved_json("hw1_likelihood", language))
    options = load_exercises("hw1_likelihood")["comparison"].get_options(student)
    correct_number = next(number for number, key in options.items() if key.endswith("right"))
    for cell in notebook["cells"]:
        if 'hw.check("comparison")' in cell["source"]:
            cell["source"] = f'comparison = {correct_number}\nhw.check("comparison")'
    for old, new in [('student = ""', f"student = {student!r}"), *replacements]:
        cell = next(cell for cell in notebook["cells"] if old in cell["source"])
        cell["source"] = cell["source"].replace(old, new)
    return notebook


def insert_cell(notebook, code):
    notebook["cells"].insert(5, {"cell_type": "code", "source": code})
    return notebook


def write_submission(batch_directory, name, content, file_name="hw1_likelihood.ipynb"):
    """Write bytes or a notebook in the layout of a Moodle export."""
    path = batch_directory / f"{name}_1_assignsubmission_file" / file_name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def run_grade_command(batch_path, output_directory, *options, set_name="hw1"):
    arguments = ["grade", set_name, str(batch_path), "--out", str(output_directory), *options]
    return CliRunner().invoke(course, arguments)


def read_grades(output_directory):
    """Return the rows of grades.csv, by the `name` passed to `write_submission`."""
    with (output_directory / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["file"].split("_1_")[0]: row for row in csv.DictReader(file)}


def read_feedback_page(output_directory, name):
    path = next(output_directory.glob(f"feedback/{name}_1_assignsubmission_file/*.html"))
    return path.read_text(encoding="utf-8")
