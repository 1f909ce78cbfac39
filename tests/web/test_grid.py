from math import prod

import pytest

from course_utils.figures.scene import Slider, create_range
from course_utils.web.grid import MAX_FRAME_COUNT, extract_formula_numbers, select_stops

VALUES = create_range(-1, 1, 0.01)


@pytest.fixture(scope="module")
def stops_by_slider():
    sliders = [Slider("", VALUES, 0.33), Slider("", VALUES, 0.5), Slider("", range(3), 0)]
    return select_stops(sliders, extract_formula_numbers("Try ${q = -0.17}$, not 0.91."))


def test_single_slider_keeps_every_value():
    assert select_stops([Slider("", range(1000), 0)]) == [list(range(1000))]


def test_frame_count_is_close_to_limit(stops_by_slider):
    assert MAX_FRAME_COUNT / 2 < prod(map(len, stops_by_slider)) <= MAX_FRAME_COUNT


def test_stops_include_start_values_endpoints_and_formula_numbers(stops_by_slider):
    assert {-1, -0.17, 0.33, 0.5, 1} <= {VALUES[stop] for stop in stops_by_slider[0]}


def test_sliders_with_equal_values_get_equal_stops(stops_by_slider):
    assert stops_by_slider[0] == stops_by_slider[1]


def test_short_slider_keeps_every_value(stops_by_slider):
    assert stops_by_slider[2] == [0, 1, 2]
