"""Exercises whose answer is a set of slider values that satisfies a condition."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import floor, isclose, log10
from typing import Any

import numpy as np

from course_utils.homework.exercises.base import Exercise, Given
from course_utils.homework.exercises.number import diagnose_non_numeric_answer, parse_number
from course_utils.homework.verdict import Status, Verdict
lazy from course_utils.figures.scene import Scene, Slider

# `type` aliases are evaluated lazily, so `dataclass` does not trigger the import of matplotlib.
type _SliderFactory = Callable[[], dict[str, Slider]]
type _SceneFactory = Callable[..., Scene]

_STEP_TOLERANCE = 2e-7  # relative; covers the float32 representation of a slider step
_OVERSHOOT_FRACTION = 0.05  # of a slider's range; this near the goal, a step needs no explanation


@dataclass(frozen=True, kw_only=True)
class SliderExercise(Exercise):
    """An exercise that is solved with sliders. It also takes the parameters of `Exercise`.

    With one slider, the answer is a number. With several, it is a dict of numbers by slider name,
    or a tuple or list in the sliders' order.

    Parameters
    ----------
    create_sliders : callable
        Returns the `Slider` objects by name.
    draw_scene : callable
        Takes the sliders, then the attributes of `Given` as keywords, and returns a `Scene`.
    is_goal_reached : callable
        Takes the `Given`, then the slider values as keywords, and tests whether they are correct.
    solve : callable
        Takes the `Given` and returns values by slider name. They are still correct after rounding
        to the nearest slider steps.
    mistakes : mapping of str to callable, optional
        Predicates by message key, with the signature of `is_goal_reached`. The first match is
        used. With one slider, a predicate that holds only in a narrow interval is skipped if the
        answer may be a guess: a step near the goal, a round step, or the initial one.

    Examples
    --------
    >>> from course_utils.homework.exercises.base import load_exercises
    >>> exercise = load_exercises("hw1_likelihood")["pooled_rate"]
    >>> answer = exercise.create_answer(exercise.solve(exercise.given("")))
    >>> exercise.check(answer, student="").status.name
    'RIGHT'
    """

    create_sliders: _SliderFactory
    draw_scene: _SceneFactory
    is_goal_reached: Callable[..., bool]
    solve: Callable[..., dict[str, float]]
    mistakes: Mapping[str, Callable[..., bool]] = field(default_factory=dict)

    def evaluate_answer(self, answer: Any, student: str) -> Verdict:
        """Validate the answer's format and range, then test the goal and the known mistakes.

        Parameters
        ----------
        answer : object
            A number for each slider.
        student : str
            A normalised student id.

        Returns
        -------
        Verdict
        """
        if (numbers := self._parse_numbers(answer)) is None:
            return self._diagnose_invalid_format(answer)
        given = self.given(student)
        if (values := self.parse_slider_values(numbers)) is None:
            return self._diagnose_out_of_range(numbers, given)
        if self.is_goal_reached(given, **values):
            return Verdict(Status.RIGHT)
        if message := self._find_known_mistake(values, given):
            return Verdict(Status.MISTAKE, message)
        return Verdict(Status.WRONG, "homework.goal_not_reached")

    def parse_slider_values(self, answer: Any) -> dict[str, float] | None:
        """Convert an answer to slider values.

        Parameters
        ----------
        answer : object
            The value of the answer variable.

        Returns
        -------
        dict of str to float, or None
            None if the format is invalid, a value is out of range, or an integer slider's value
            is not one of its steps.
        """
        if (numbers := self._parse_numbers(answer)) is None:
            return None
        values = {}
        for name, slider in self.create_sliders().items():
            number = numbers[name]
            step_value = _find_step_value(slider, number)
            if step_value is None and (
                isinstance(slider.values[0], int)
                or not min(slider.values) <= number <= max(slider.values)
            ):
                return None
            values[name] = number if step_value is None else step_value
        return values

    def find_solution_values(self, given: Given) -> dict[str, Any]:
        """Find the slider steps nearest to the result of `solve`.

        Parameters
        ----------
        given : Given
            The student's input data.

        Returns
        -------
        dict of str to number
            By slider name.
        """
        sliders = self.create_sliders()
        return {
            name: min(sliders[name].values, key=lambda step_value: abs(step_value - value))
            for name, value in self.solve(given).items()
        }

    def create_answer(self, values: dict[str, Any]) -> Any:
        """Convert slider values to the answer that a student would type.

        Parameters
        ----------
        values : dict of str to number
            By slider name.

        Returns
        -------
        int, float or dict
            Built-in numbers, in a dict only if there are several sliders.
        """
        numbers = {
            name: value if isinstance(value, int) else float(value)
            for name, value in values.items()
        }
        return numbers if len(numbers) > 1 else next(iter(numbers.values()))

    def create_scene(self, answer: Any, student: str) -> Scene:
        """Create the exercise's scene.

        Parameters
        ----------
        answer : object
            If it is valid, the sliders start at its values.
        student : str
            A normalised student id.

        Returns
        -------
        Scene
        """
        sliders = self.create_sliders()
        for name, value in (self.parse_slider_values(answer) or {}).items():
            step_values = sorted({*sliders[name].values, value})  # `value` may be between steps
            sliders[name] = replace(sliders[name], values=step_values, start=value)
        return self.draw_scene(sliders, **vars(self.given(student)))

    def _parse_numbers(self, answer: Any) -> dict[str, float] | None:
        """Return a number for each slider, or None if `answer` has an invalid format."""
        names = list(self.create_sliders())
        if not isinstance(answer, dict):
            items = answer.tolist() if isinstance(answer, np.ndarray) else answer
            is_sequence = isinstance(items, tuple | list) and len(items) == len(names) > 1
            answer = dict(zip(names, items if is_sequence else [answer], strict=False))
        numbers = {
            name: number for name in names if (number := parse_number(answer.get(name))) is not None
        }
        return numbers if len(numbers) == len(names) else None

    def _find_known_mistake(self, values: dict[str, float], given: Given) -> str | None:
        for key, predicate in self.mistakes.items():
            if predicate(given, **values) and not self._is_coincidence(predicate, values, given):
                return key
        return None

    def _is_coincidence(
        self, predicate: Callable[..., bool], values: dict[str, float], given: Given
    ) -> bool:
        """Test whether a guess may lie by chance in the narrow interval where `predicate` holds."""
        if len(values) > 1:  # several values rarely match by chance
            return False
        [(name, value)] = values.items()
        slider = self.create_sliders()[name]
        if value not in slider.values:  # a value between steps was computed
            return False
        low, high = min(slider.values), max(slider.values)
        overshoot = _OVERSHOOT_FRACTION * (high - low)

        def holds_at_distance(distance: float) -> bool:
            neighbors = max(value - distance, low), min(value + distance, high)
            return any(predicate(given, **{name: neighbor}) for neighbor in neighbors)

        # A predicate on a wide interval, or on one exact value, states a fact about the answer.
        if holds_at_distance(overshoot) or not holds_at_distance(overshoot * 1e-6):
            return False
        multiple = value / 10 ** floor(log10(high - low))
        is_arbitrary_step = value == slider.start or isclose(multiple, round(multiple))
        return is_arbitrary_step or abs(value - self.solve(given)[name]) <= overshoot

    def _diagnose_invalid_format(self, answer: Any) -> Verdict:
        if len(sliders := self.create_sliders()) == 1:
            return diagnose_non_numeric_answer(answer)
        entries = ", ".join(f'"{name}": ...' for name in sliders)
        snippets = {"homework.slider_form": f"{self.name} = {{{entries}}}"}
        return Verdict(Status.WRONG, "homework.one_for_each_slider", code_snippets=snippets)

    def _diagnose_out_of_range(self, numbers: dict[str, float], given: Given) -> Verdict:
        bounds = {
            name: (min(slider.values), max(slider.values))
            for name, slider in self.create_sliders().items()
        }
        lines = [f"{low:g} ≤ {name} ≤ {high:g}" for name, (low, high) in bounds.items()]
        snippets = {"homework.slider_ranges": "\n".join(lines)}
        range_message = "homework.not_on_the_sliders"
        is_unit_interval = all(low >= 0 and high <= 1 for low, high in bounds.values())
        fractions = {name: number / 100 for name, number in numbers.items() if number > 1}
        if is_unit_interval and self.parse_slider_values(fractions):
            return Verdict(Status.MISTAKE, "mistakes.percent_on_a_slider", code_snippets=snippets)
        # The predicates in `mistakes` may raise outside the sliders' range.
        with (
            suppress(ArithmeticError, LookupError, TypeError, ValueError),
            np.errstate(all="raise"),
        ):
            if message := self._find_known_mistake(numbers, given):
                return Verdict(
                    Status.MISTAKE,
                    message,
                    code_snippets=snippets,
                    additional_messages=[range_message],
                )
        return Verdict(Status.WRONG, range_message, code_snippets=snippets)


def _find_step_value(slider: Slider, number: float) -> Any:
    """Return the item of `slider.values` that equals `number` up to rounding error, or None."""
    return next(
        (
            value
            for value in slider.values
            if isclose(value, number, rel_tol=_STEP_TOLERANCE, abs_tol=1e-12)
        ),
        None,
    )
