from course_utils.figures.scene import create_range


def test_create_range_values_equal_decimal_literals():
    assert create_range(-0.3, 0.3, 0.1) == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
