"""An exercise's sliders or options, with the button that records them in the cell."""

from functools import partial
from typing import Any

from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.widgets.quiz import QuestionWidget
from course_utils.homework.widgets.recorder import AnswerRecorder
lazy from course_utils.figures.explorable import Explorable
lazy from course_utils.figures.output import show_scene


def show_sliders(exercise: SliderExercise, answer: Any, student: str) -> None:
    """Display an exercise's scene, with its sliders at the recorded answer.

    Parameters
    ----------
    exercise : SliderExercise
    answer : object
        The value of its variable.
    student : str
        A normalised id.

    Examples
    --------
    >>> from course_utils.figures.capture import capture_scenes
    >>> from course_utils.homework.exercises.base import load_exercises
    >>> with capture_scenes() as scene_factories:
    ...     show_sliders(load_exercises("hw1_likelihood")["pooled_rate"], 0.1, "")
    >>> scene_factories[0]().get_start_values()
    {'p': 0.1}
    """
    recorded_values = exercise.parse_slider_values(answer)
    recorded_answer = recorded_values and exercise.create_answer(recorded_values)

    def create_footer(explorable: Explorable) -> Any:
        recorder = AnswerRecorder(exercise.name, recorded_answer)

        def update_recorder(*_: Any) -> None:
            recorder.update_status(exercise.create_answer(explorable.get_values()))

        for row in explorable.rows.values():
            row.input.observe(update_recorder, "value")
        update_recorder()
        return recorder.widget

    show_scene(partial(exercise.create_scene, answer, student), create_footer)


def show_options(exercise: ChoiceExercise, answer: Any, student: str) -> None:
    """Display an exercise's options, with the recorded one highlighted.

    Parameters
    ----------
    exercise : ChoiceExercise
    answer : object
        The value of its variable.
    student : str
        A normalised id.

    Examples
    --------
    >>> show_options(ChoiceExercise(key="hw1_likelihood.comparison", points=1), 2, "")
    {'text/plain': '', ...<ol>...}
    """
    recorded_number = exercise.parse_option_number(answer)
    recorder = AnswerRecorder(exercise.name, recorded_number)
    question = QuestionWidget(exercise, student, recorder.update_status)
    question.highlight_option(recorded_number)
    recorder.update_status(recorded_number)
    question.show(recorder.widget)
