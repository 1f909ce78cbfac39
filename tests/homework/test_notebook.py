import subprocess
import sys

import pytest
from ipywidgets.widgets.widget import _instances

from course_utils.figures import output, reruns
from course_utils.homework import Homework, quiz
from course_utils.language import set_language


@pytest.fixture
def hw():
    set_language("sr")
    homework = Homework("hw1_likelihood", "2023/0123")
    homework.variables = {}
    return homework


def show_slider(hw, recorded_answer):
    hw.variables["pooled_rate"] = recorded_answer
    hw.check("pooled_rate")
    return output.displayed_scenes[-1].explorable


def test_import_loads_no_display_library():
    code = "import sys; from course_utils.homework import Homework, quiz; print(*sys.modules)"
    module_names = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"IPython", "ipywidgets", "matplotlib"} & set(module_names)


def test_check_raises_after_student_variable_changes(hw):
    hw.variables["student"] = "2023/0124"
    with pytest.raises(ValueError, match="student je promenjena"):
        hw.check("survey_rate")


def test_check_lists_valid_names_for_unknown_exercise(hw):
    with pytest.raises(ValueError, match="survey_rate"):
        hw.check(0.3)


@pytest.mark.parametrize("recorded_answer", [0.12, 0.1234])
def test_slider_starts_at_recorded_answer(hw, recorded_answer):
    explorable = show_slider(hw, recorded_answer)
    assert explorable.get_values() == {"p": recorded_answer}
    assert "upisan u ćeliji" in explorable.box.children[-1].children[0].value


@pytest.mark.parametrize("recorded_answer", [0.12, 0.1234])
def test_slider_change_prompts_to_record_new_value(hw, recorded_answer):
    explorable = show_slider(hw, recorded_answer)
    explorable.rows["p"].input.value = 0.2
    prompt = explorable.box.children[-1].children[0].value
    assert "razlikuje" in prompt
    assert "pooled_rate = 0.2<" in prompt


@pytest.mark.parametrize("name", ["survey_rate", "pooled_rate", "comparison", "review_quiz"])
def test_rerun_closes_only_previous_widgets_of_same_cell(hw, monkeypatch, name):
    monkeypatch.setattr(reruns, "latest_runs", {})

    def run_cell(cell_id, execution_id):
        """Return the ids of the widgets that the execution creates."""
        monkeypatch.setattr(reruns, "get_running_cell", lambda: (cell_id, execution_id))
        existing_ids = set(_instances)
        (quiz if name.endswith("_quiz") else hw.check)(name)
        return set(_instances) - existing_ids

    other_cell_ids, old_ids, new_ids = run_cell("a", "1"), run_cell("b", "2"), run_cell("b", "3")
    assert len(other_cell_ids) == len(old_ids) == len(new_ids) > 0
    assert set(_instances) & (other_cell_ids | old_ids | new_ids) == other_cell_ids | new_ids
