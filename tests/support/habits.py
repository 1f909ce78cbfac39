"""Things that students do to a homework notebook. Each habit edits a list of cells in place."""

import json
import re

from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.exercises.choice import ChoiceExercise
from tests.support.submissions import create_solved_json

HABITS = []
FORGIVEN_HABITS = []  # the grade may exceed what the kernel shows


def habit(function):
    HABITS.append(function)


def forgiven_habit(function):
    FORGIVEN_HABITS.append(function)


def create_solved_set(set_name, student):
    notebook = json.loads(create_solved_json(set_name, "sr"))
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace('student = ""', f'student = "{student}"')
    for name, exercise in load_exercises(set_name).items():
        if isinstance(exercise, ChoiceExercise):
            options = exercise.get_options(student)
            number = next(number for number, key in options.items() if key.endswith("right"))
            cell = notebook["cells"][find_answer_cell(notebook["cells"], name)]
            cell["source"] = f'{name} = {number}\nhw.check("{name}")'
    return notebook


def find_code_cell(cells, pattern):
    return next(
        index
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code" and re.search(pattern, cell["source"], re.MULTILINE)
    )


def find_answer_cell(cells, name):
    return find_code_cell(cells, rf"^(def {name}\(|{name} =)")


def insert_after_answer(cells, name, *new_cells):
    index = find_answer_cell(cells, name) + 1
    cells[index:index] = new_cells


def append_to_answer(cells, name, code):
    cells[find_answer_cell(cells, name)]["source"] += f"\n{code}"


@habit
def add_scratch_below_progress(cells, name):
    cells.insert(find_code_cell(cells, r"hw\.progress") + 1, new_code_cell(f"{name} = 0.123"))


@habit
def overwrite_before_progress(cells, name):
    cells.insert(find_code_cell(cells, r"hw\.progress"), new_code_cell(f"{name} = 0.123"))


@habit
def keep_old_attempt_as_text(cells, name):
    insert_after_answer(cells, name, new_markdown_cell(f"{name} = 7"), new_raw_cell(f"{name} = 8"))


@habit
def keep_wrong_copy_below(cells, name):
    insert_after_answer(cells, name, new_code_cell(f'{name} = -7\nhw.check("{name}")'))


@habit
def keep_wrong_copy_above(cells, name):
    cells.insert(
        find_answer_cell(cells, name), new_code_cell(f'if True: {name} = -7\nhw.check("{name}")')
    )


@habit
def duplicate_answer_cell(cells, name):
    insert_after_answer(cells, name, new_code_cell(cells[find_answer_cell(cells, name)]["source"]))


@habit
def use_none_as_sentinel(cells, name):
    append_to_answer(
        cells, name, f"kept = {name}\n{name} = None\nwhile {name} is None: {name} = kept"
    )


@habit
def keep_attempt_with_name_error(cells, name):
    cells.insert(find_answer_cell(cells, name), new_code_cell(f"if True: {name} = late_{name}"))
    insert_after_answer(cells, name, new_code_cell(f"late_{name} = 5"))


@habit
def modify_given(cells, name):
    code = f'vars(hw.given("{name}")).clear()'
    cells.insert(find_code_cell(cells, r"Homework\(") + 1, new_code_cell(code))


@habit
def assign_after_failing_line(cells, name):
    append_to_answer(cells, name, f"[][0]\n{name} = 0.123")


@habit
def fail_before_answer(cells, name):
    cell = cells[find_answer_cell(cells, name)]
    cell["source"] = f"1 / 0\n{cell['source']}"


@habit
def pass_through_underscore(cells, name):
    insert_after_answer(cells, name, new_code_cell(f"[{name}]"), new_code_cell(f"{name} = _[0]"))


@habit
def pass_through_time_magic(cells, name):
    append_to_answer(cells, name, f"{name} = %time {name}")


@habit
def pass_through_await(cells, name):
    append_to_answer(cells, name, f"import asyncio\n{name} = await asyncio.sleep(0, {name})")


@habit
def pass_through_thread_pool(cells, name):
    code = f"{name} = ThreadPoolExecutor().submit(lambda: {name}).result()"
    append_to_answer(cells, name, f"from concurrent.futures import ThreadPoolExecutor\n{code}")


@habit
def delete_check(cells, name):
    cell = cells[find_answer_cell(cells, name)]
    cell["source"] = cell["source"].replace(f'hw.check("{name}")', "")


@habit
def delete_helpers(cells, name):
    cells[:] = [cell for cell in cells if not cell["source"].startswith("def gradient")]
    setup = cells[find_code_cell(cells, r"Homework\(")]
    setup["source"] = re.sub("from course_utils import .*", "", setup["source"])


@habit
def make_mistake(cells, name):
    cell = cells[find_answer_cell(cells, name)]
    cell["source"] = cell["source"].replace(" - ", " + ", 1)


@habit
def add_syntax_error(cells, name):
    insert_after_answer(cells, name, new_code_cell(f"{name} = (1 +"))


@habit
def pass_id_directly(cells, name):
    setup = cells[find_code_cell(cells, r"Homework\(")]
    if match := re.search(r'student = (".*?").*\n', setup["source"]):
        setup["source"] = setup["source"].replace(match[0], "").replace("student)", f"{match[1]})")


@forgiven_habit
def keep_blank_copy(cells, name):
    insert_after_answer(cells, name, new_code_cell(f'{name} = None\nhw.check("{name}")'))


@forgiven_habit
def ask_for_input(cells, name):
    cell = cells[find_answer_cell(cells, name)]
    cell["source"] = f"input()\n{cell['source']}"


@forgiven_habit
def move_answer_above_setup(cells, name):
    cells.insert(0, cells.pop(find_answer_cell(cells, name)))
