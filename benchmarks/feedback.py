"""Latency of `hw.check` for every answer in the tests' tables.

python -m benchmarks.feedback
"""

from contextlib import redirect_stdout
from io import StringIO
from statistics import median
from time import perf_counter

from course_utils.homework import Homework
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.widgets.feedback import render_verdict
from tests.support.exercises import EXERCISES, get_answer_rows


def time_check_ms(exercise, answer) -> float:
    """Time `hw.check`; for a slider only the verdict, which is displayed before the figure."""
    with redirect_stdout(StringIO()):
        hw = Homework(exercise.key.split(".")[0], "2024/0001")
        if not isinstance(exercise, FunctionExercise):
            answer = answer(hw.given(exercise.name))
        hw.variables, durations = {exercise.name: answer}, []
        for _ in range(3):
            start = perf_counter()
            if isinstance(exercise, SliderExercise):
                render_verdict(exercise.check(answer, hw.student))
            else:
                hw.check(exercise.name)
            durations.append(1000 * (perf_counter() - start))
    return median(durations)


def main() -> None:
    durations = sorted(
        (time_check_ms(exercise, answer), exercise.key, expected)
        for exercise in EXERCISES
        for expected, answer in get_answer_rows(exercise)
    )
    print(
        f"{len(durations)} answers: median {durations[len(durations) // 2][0]:.1f} ms. The slowest:"
    )
    for duration, key, expected in durations[-5:]:
        print(f"{duration:.0f} ms  {key}  {expected}")


if __name__ == "__main__":
    main()
