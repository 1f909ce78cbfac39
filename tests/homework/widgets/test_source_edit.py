import pytest

from course_utils.homework.widgets.source_edit import EditFailure, assign_answer

CHECK = 'hw.check("rate")'


@pytest.mark.parametrize(
    ("before_check", "expected"),
    [
        ("rate=None  # a guess\n", "rate = 0.2  # a guess\n"),
        ("rate = 1\nrate = 2\nprint(rate)\n", "rate = 1\nrate = 0.2\nprint(rate)\n"),
        ('rate = {  # w\n  "#": 1,  # b\n}  # end\n', "# w\n# b\nrate = 0.2  # end\n"),
        ("rate = 1 + \\\n  2\n", "rate = 0.2\n"),
        ('x = "šש😀"; rate = "ž"; ', 'x = "šש😀"; rate = 0.2; '),
        ("x = 1; rate = (  # a\n1)\n", "x = 1; \n# a\nrate = 0.2\n"),
        ('rate = 1\nx = """\nrate = 2\n"""\n', 'rate = 0.2\nx = """\nrate = 2\n"""\n'),
        ("rate = 1\ndef f():\n  rate = 2\n", "rate = 0.2\ndef f():\n  rate = 2\n"),
        ("%time x = 1\nnp.log?\nrate = 1\n", "%time x = 1\nnp.log?\nrate = 0.2\n"),
        ("rate = \n", "rate = 0.2 \n"),
        ("rate = 0,088  # a guess\n", "rate = 0.2  # a guess\n"),
    ],
)
def test_last_assignment_is_replaced(before_check, expected):
    assert assign_answer(before_check + CHECK, "rate", "0.2") == expected + CHECK


@pytest.mark.parametrize(
    "before_check",
    [
        "",
        "# rate = 1\n",
        "rate_2 = 1\n",
        "rate, x = 1, 2\n",
        "x = rate = 1\n",
        "rate = 1\nrate += 1\n",
        "rate = {}\nrate['w'] = 1\n",
        "rate = {}\nrate.update(w=1)\n",
        "rate = 1\nif x:\n  rate = 2\n",
    ],
)
def test_assignment_is_inserted_if_none_is_replaceable(before_check):
    expected = f"{before_check}rate = 0.2\n{CHECK}"
    assert assign_answer(before_check + CHECK, "rate", "0.2") == expected


@pytest.mark.parametrize("check", ["hw.check(name='rate')", "for x in names:\n  hw.check(x)"])
def test_check_is_found_in_other_forms(check):
    assert assign_answer(check, "rate", "0.2") == f"rate = 0.2\n{check}"


@pytest.mark.parametrize(
    ("source", "later_source", "expected"),
    [
        (f"x = (\n{CHECK}", "", EditFailure.INVALID_SYNTAX),
        ("", "", EditFailure.NO_CHECK),
        ('rate = 1\nhw.check("other")', "", EditFailure.NO_CHECK),
        (f"{CHECK}\nrate = 1", "", EditFailure.ASSIGNED_LATER),
        (CHECK, "rate = 1", EditFailure.ASSIGNED_LATER),
    ],
)
def test_failure_names_its_cause(source, later_source, expected):
    assert assign_answer(source, "rate", "0.2", [later_source]) is expected


@pytest.mark.parametrize("later_source", ["x = rate", "[rate for rate in x]", "f(rate=1)", "rate("])
def test_later_cell_without_assignment_is_allowed(later_source):
    assert assign_answer(CHECK, "rate", "0.2", [later_source]) == f"rate = 0.2\n{CHECK}"
