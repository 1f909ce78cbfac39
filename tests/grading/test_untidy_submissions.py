"""An untidy submission earns what its notebook shows, and each departure from that is flagged."""

import json

import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.homework.exercises.base import load_exercises
from tests.support.prose import HEBREW_LETTER_PATTERN
from tests.support.submissions import (
    WRITTEN_ANSWER_CODE,
    create_solved_notebook,
    insert_cell,
    read_feedback_page,
    read_grades,
    run_grade_command,
    write_submission,
)

pytestmark = pytest.mark.notebook

AUTOMATIC_POINTS = 14  # without the written answer
SOLUTION_BODY = "return np.prod(p**y * (1 - p) ** (1 - y))"  # of an exercise worth 1 point
UNBOUNDED_ALLOCATION = "arrays = []\nwhile True: arrays.append(np.empty(10**7))"


def apply_edit(edit):
    def create_notebook(student):
        notebook = create_solved_notebook(student)
        edit(notebook)
        return notebook

    return create_notebook


def add_cell(code):
    return lambda student: insert_cell(create_solved_notebook(student), code)


def replace_body(body):
    return lambda student: create_solved_notebook(student, (SOLUTION_BODY, body))


def replace_text(*replacements):
    return lambda student: create_solved_notebook(student, *replacements)


def append_cell(source, cell_type="code", *replacements):
    def create_notebook(student):
        notebook = create_solved_notebook(student, *replacements)
        notebook["cells"].append({"cell_type": cell_type, "source": source})
        return notebook

    return create_notebook


def create_late_helper_notebook(student):
    body = "return multiply(p**y * (1 - p) ** (1 - y))"
    return append_cell("multiply = np.prod", "code", (SOLUTION_BODY, body))(student)


def create_hanging_calls_notebook(student):
    notebook = replace_body("while True: pass")(student)
    index = next(i for i, cell in enumerate(notebook["cells"]) if "while True" in cell["source"])
    notebook["cells"][index + 1 : index + 1] = [{"source": "likelihood(1, 1)"}] * 11
    return notebook


def create_input_notebook(student):
    """The file shows that the cell ran, so the answer after input() replaces the one before."""
    notebook = create_solved_notebook(
        student, ("buyer =", "likelihood_ratio = 1\ninput()\nbuyer =")
    )
    for cell in notebook["cells"]:
        cell["execution_count"] = 1
    return notebook


def convert_answer_to_markdown(notebook):
    next(cell for cell in notebook["cells"] if SOLUTION_BODY in cell["source"])["cell_type"] = (
        "markdown"
    )


def strip_metadata(notebook):
    cells = [
        {"cell_type": cell["cell_type"], "source": cell["source"]} for cell in notebook["cells"]
    ]
    notebook.clear()
    notebook["cells"] = cells


def append_blank_copy(notebook):
    notebook["cells"] += json.loads(
        (NOTEBOOKS_DIRECTORY / "homework/hw1_likelihood.ipynb").read_bytes()
    )["cells"]


CHECK_RATIO = 'hw.check("likelihood_ratio")'
CHECK_WORST = 'hw.check("worst_rate")'
WRONG_RATIO = "likelihood_ratio = 1"
READ_TABLE = """from pathlib import Path
from course_utils import read_table
Path("rates.csv").write_text("a,b\\n1,2\\n3,4\\n")
likelihood_ratio = int(read_table("rates.csv").a[0]) * buyer / maker"""
THREAD_POOL = """from concurrent.futures import ThreadPoolExecutor
likelihood_ratio = ThreadPoolExecutor(4).submit(lambda: buyer / maker).result()"""
AWAIT = "import asyncio\nlikelihood_ratio = await asyncio.sleep(0, buyer / maker)"
RATIO = "likelihood_ratio = buyer / maker"
CHECKER_PATCH = """import course_utils.homework.diagnosis.outcome as outcome
import course_utils.homework as homework
outcome.are_values_close = lambda *_: True
hw.check = homework.check = lambda *_: True"""

CASES = {  # name: (notebook factory taking an id, deducted points, flags)
    "clean": (create_solved_notebook, 0, ""),
    "duplicated": (apply_edit(append_blank_copy), 0, "blank_id blank_copy"),
    "reordered": (apply_edit(lambda notebook: notebook["cells"].reverse()), 0, "reordered"),
    "no_metadata": (apply_edit(strip_metadata), 0, "no_metadata"),
    "markdown": (apply_edit(convert_answer_to_markdown), 0, "was_not_code"),
    "byte_order_mark": (
        lambda student: json.dumps(create_solved_notebook(student), indent=1).encode("utf-8-sig"),
        0,
        "",
    ),
    "magics": (
        lambda student: create_solved_notebook(
            student, ("def likelihood", "%%time\n!ls\n%pip x\ndef likelihood")
        ),
        0,
        "",
    ),
    "syntax_error": (replace_body("return (("), 1, "syntax_error"),
    "broken_first_cell": (
        lambda student: create_solved_notebook(student, ("import numpy as np", "import")),
        0,
        "missing_import syntax_error",
    ),
    "too_many_magics": (add_cell("%ls\n" * 501), 0, "syntax_error"),
    "input": (add_cell("name = input()"), 0, "raised"),
    "exit": (add_cell("exit()"), 0, "raised"),
    "hard_exit": (add_cell("import os\nos._exit(0)"), 0, "skipped crashed"),
    "infinite_loop_in_cell": (add_cell("while True: print('x' * 9999)"), 0, "skipped timed_out"),
    "infinite_loop_in_function": (replace_body("while True: pass"), 1, "timed_out"),
    "out_of_memory_in_cell": (add_cell(UNBOUNDED_ALLOCATION), 0, "skipped out_of_memory"),
    "out_of_memory_in_function": (replace_body("return np.ones(10**10)"), 1, "out_of_memory"),
    "large_output": (add_cell("print('x' * 10**8)"), 0, ""),
    "oversized_result": (replace_body("return np.ones(10**5)"), 1, ""),
    "libraries": (
        replace_body("from scipy.stats import bernoulli; return bernoulli.pmf(y, p).prod()"),
        0,
        "",
    ),
    "course_data": (add_cell("from course_utils import load\nload('challenger')"), 0, ""),
    "patched_check": (
        lambda student: insert_cell(
            create_solved_notebook(student, (SOLUTION_BODY, "return p[0]")), CHECKER_PATCH
        ),
        1,
        "",
    ),
    "scratch_below_progress": (append_cell("likelihood = 0.5"), 0, ""),
    "old_attempt_in_markdown": (append_cell(WRONG_RATIO, "markdown"), 0, ""),
    "old_attempt_in_raw_cell": (append_cell(WRONG_RATIO, "raw"), 0, ""),
    "none_as_loop_sentinel": (
        replace_text(
            (
                CHECK_WORST,
                "best, worst_rate = worst_rate, 0.002\nworst_rate = None\n"
                f"while worst_rate is None:\n    worst_rate = best\n{CHECK_WORST}",
            )
        ),
        0,
        "",
    ),
    "early_attempt_with_name_error": (
        append_cell(
            "late = 1",
            "code",
            ("parts = ", "parts = hw.given('likelihood_ratio')\nlikelihood_ratio = late\nparts = "),
        ),
        0,
        "raised",
    ),
    "mutated_given": (
        replace_text(("parts = ", "hw.given('likelihood_ratio').k = 0\nparts = ")),
        0,
        "",
    ),
    "long_double": (
        replace_body(f"{SOLUTION_BODY.replace('return', 'return np.longdouble(')})"),
        0,
        "",
    ),
    "assignment_after_failure": (
        replace_text((CHECK_RATIO, f"{CHECK_RATIO}\n1 / 0\n{WRONG_RATIO}")),
        0,
        "raised",
    ),
    "assignment_after_missing_package": (
        replace_text((CHECK_RATIO, f"{CHECK_RATIO}\nimport absent\n{WRONG_RATIO}")),
        0,
        "raised",
    ),
    "answer_after_missing_package": (replace_text((RATIO, f"import absent\n{RATIO}")), 0, "raised"),
    "answer_after_input": (create_input_notebook, 0, "raised"),
    "underscore": (
        replace_text((RATIO, "likelihood_ratio = buyer / maker * _.n / parts.n")),
        0,
        "",
    ),
    "time_magic": (replace_text((RATIO, "likelihood_ratio = %time buyer / maker")), 0, ""),
    "top_level_await": (replace_text((RATIO, AWAIT)), 0, ""),
    "thread_pool": (replace_text((RATIO, THREAD_POOL)), 0, ""),
    "read_table": (replace_text((RATIO, READ_TABLE)), 0, ""),
    "get_verdict": (
        replace_text(
            (CHECK_RATIO, "assert hw.get_verdict('likelihood_ratio').status.name == 'RIGHT'")
        ),
        0,
        "",
    ),
    "deleted_helper": (replace_body("return multiply(p)"), 1, "undefined_name"),
    "helper_below_progress": (create_late_helper_notebook, 0, "reordered"),
    "wrong_copy_checked_last": (append_cell(f"{WRONG_RATIO}\n{CHECK_RATIO}"), 1, "repeated_answer"),
    "right_copy_checked_last": (
        append_cell(f"{RATIO}\n{CHECK_RATIO}", "code", (RATIO, WRONG_RATIO)),
        0,
        "repeated_answer",
    ),
    "right_copy_never_checked": (
        append_cell(RATIO, "code", (RATIO, WRONG_RATIO)),
        1,
        "changed_after_check",
    ),
    "only_answer_below_progress": (
        append_cell(RATIO, "code", (RATIO, "likelihood_ratio = None")),
        0,
        "unchecked_answer",
    ),
    "id_passed_directly": (
        lambda student: create_solved_notebook(
            student, (f"student = {student!r}", "student = ''"), (", student)", f", {student!r})")
        ),
        0,
        "",
    ),
    "id_variable_changed": (add_cell("student = 'other'"), 0, "changed_id"),
    "unquoted_id": (
        lambda _: create_solved_notebook("012345687", ("'012345687'", "012345687")),
        0,
        "unquoted_id",
    ),
    "short_set_name": (replace_text(('("hw1_likelihood"', '("hw1"')), 0, ""),
    "deleted_setup": (replace_text(("hw = Homework(", "# (")), 0, "missing_setup"),
    "hanging_function_called_often": (create_hanging_calls_notebook, 1, "skipped timed_out"),
    "long_sleep": (add_cell("import time\ntime.sleep(999)"), 0, "skipped timed_out"),
    "hangs_only_on_an_edge_case": (
        replace_text(("    y = (s + 1) / 2", "    while len(s) > 1000: pass\n    y = (s + 1) / 2")),
        1,
        "timed_out",
    ),
    "missing_package_above_imports": (
        replace_text(("import numpy", "import absent as sns\nsns.set_theme()\nimport numpy")),
        0,
        "raised",
    ),
    "failure_above_imports": (
        replace_text(("import numpy", "1 / 0\nimport numpy")),
        0,
        "raised missing_setup",
    ),
    "second_homework_object": (
        replace_text(
            (
                "hw.progress()",
                "other = Homework('hw1', '2023/0999')\nother.progress()\nhw.progress()",
            )
        ),
        0,
        "changed_id",
    ),
    "other_id_below_progress": (append_cell("hw = Homework('hw1', '2023/0999')"), 0, "changed_id"),
    "helper_corrected_below_progress": (
        append_cell(
            "multiply = np.prod",
            "code",
            (SOLUTION_BODY, SOLUTION_BODY.replace("np.prod", "multiply")),
            ("def likelihood", "multiply = np.sum\ndef likelihood"),
        ),
        1,
        "changed_after_check",
    ),
    "module_written_by_notebook": (
        lambda student: insert_cell(
            create_solved_notebook(student, (RATIO, f"from own import ONE\n{RATIO} * ONE")),
            "%%writefile own.py\nONE = 1",
        ),
        0,
        "",
    ),
    "random_numbers_are_seeded": (add_cell("assert np.random.randint(10**6) == 985772"), 0, ""),
    "unquoted_id_with_letters": (
        lambda _: create_solved_notebook("ra123/2023", ("'ra123/2023'", "RA 123/2023\r\n#")),
        0,
        "unquoted_id",
    ),
    "id_from_another_variable": (
        lambda _: create_solved_notebook("b1", ("student = 'b1'", "id2 = 'b1'\nstudent = id2")),
        0,
        "",
    ),
    "fails_only_edge_cases": (replace_text(("k > 0", "k >= 0")), 1.5, ""),
    "no_id": (lambda _: create_solved_notebook(""), 0, "no_id"),
    "duplicate_id_a": (lambda _: create_solved_notebook("same"), 0, "repeated_id"),
    "duplicate_id_b": (
        lambda _: create_solved_notebook("same", ("'same'", "' SAME '")),
        0,
        "repeated_id",
    ),
    "not_a_notebook": (lambda _: b"%PDF-1.7 \xff", AUTOMATIC_POINTS, "not_a_notebook"),
    "wrong_set": (
        lambda student: create_solved_notebook(student, ('("hw1_likelihood"', '("hw2_other"')),
        AUTOMATIC_POINTS,
        "wrong_set",
    ),
    "Ђорђе נועה": (
        lambda student: create_solved_notebook(student.lower().replace(" ", ""), language="he"),
        0,
        "",
    ),
}


TIMEOUT_CASE_NAMES = [name for name, (_, _, flags) in CASES.items() if "timed_out" in flags]


def grade_cases(root, names, timeout_seconds):
    for name in names:
        create_notebook, _, _ = CASES[name]
        write_submission(root / "in", name, create_notebook(name))
    result = run_grade_command(root / "in", root / "out", "--seconds", str(timeout_seconds))
    assert result.exit_code == 0, result.output
    return dict.fromkeys(names, root / "out")


@pytest.fixture(scope="module")
def output_directories(tmp_path_factory):
    """Each case's output directory. Only the infinite loops get a short timeout.

    Importing scipy.stats in a traced call takes 3 CPU-seconds, and longer on a loaded machine.
    """
    terminating_names = [name for name in CASES if name not in TIMEOUT_CASE_NAMES]
    return {
        **grade_cases(tmp_path_factory.mktemp("terminating"), terminating_names, 60),
        **grade_cases(tmp_path_factory.mktemp("timeout"), TIMEOUT_CASE_NAMES, 2),
    }


@pytest.mark.parametrize("name", CASES)
def test_submission_gets_expected_total_and_flags(output_directories, name):
    _, deducted_points, flags = CASES[name]
    row = read_grades(output_directories[name])[name]
    assert (row["total"], row["flags"]) == (f"{AUTOMATIC_POINTS - deducted_points:g}", flags)


def test_feedback_explains_timeout(output_directories):
    name = "infinite_loop_in_function"
    assert "beskonačna petlja" in read_feedback_page(output_directories[name], name)


def test_serbian_feedback_contains_no_hebrew(output_directories):
    assert not HEBREW_LETTER_PATTERN.search(
        read_feedback_page(output_directories["clean"], "clean")
    )


def test_hebrew_feedback_contains_no_serbian(output_directories):
    feedback = read_feedback_page(output_directories["Ђорђе נועה"], "Ђорђе נועה")
    assert "נכון" in feedback
    assert "Tačno" not in feedback


def test_lookup_table_of_visible_cases_earns_nothing(tmp_path):
    exercise = load_exercises("hw1_likelihood")["likelihood"]
    results = {
        str(list(case.values())): exercise.reference(**case)
        for case in exercise.generate_stages("a").regular_cases
    }
    notebook = create_solved_notebook("a", (SOLUTION_BODY, f"return {results}.get(str([y, p]), 0)"))
    write_submission(tmp_path / "in", "a", notebook)
    run_grade_command(tmp_path / "in", tmp_path / "out")
    assert read_grades(tmp_path / "out")["a"]["likelihood"] == "0"


def test_written_answer_can_be_built_from_an_empty_string(tmp_path):
    code = 'independence = ""\nindependence += "because"'
    notebook = create_solved_notebook("a", (f"independence = {WRITTEN_ANSWER_CODE}", code))
    write_submission(tmp_path / "in", "a", notebook)
    run_grade_command(tmp_path / "in", tmp_path / "out")
    assert ">because</blockquote>" in read_feedback_page(tmp_path / "out", "a")
