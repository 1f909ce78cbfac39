from fractions import Fraction

import pytest

from course_utils.exams.exact import compute_exact_log


@pytest.mark.parametrize("number", [0, -2, 11, Fraction(2, 13)])
def test_exact_log_raises_on_number_outside_log_table(number):
    with pytest.raises(ValueError, match=f"number={number} "):
        compute_exact_log(number)
