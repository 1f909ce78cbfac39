import ast
from types import SimpleNamespace

import pytest
from jupyter_client.manager import run_kernel

from course_utils.figures import syntax_hints
from course_utils.language import translate

DECIMAL_COMMA, QUOTES = "mistakes.decimal_comma", "record.id_needs_quotes"
HINT_CASES = [
    ("pooled_rate = 0,088", DECIMAL_COMMA),
    ("import math\nstudent = 2023/0123", QUOTES),
    ("student = 012345687  # מספר", QUOTES),
]
UNRELATED_SOURCES = ["x = = 1", "x = 010", "if 1:\nx", "return", "eval('0,088')", "1 / 0"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *HINT_CASES,
        ('point = {"w": -1,05, "b": 2}', DECIMAL_COMMA),
        ("x = 0, 088", DECIMAL_COMMA),
        ("x = [0,05,0,08]", DECIMAL_COMMA),
        ("שיעור = 0,088", DECIMAL_COMMA),
        ('hw = Homework("hw1",012345687)', QUOTES),
        ('hw = Homework("hw1", student=2023/0123)', QUOTES),
        ("x = 010", None),
        ("x = 2023/0123", None),
        ("f(x1,05)", None),
        ("f(0.1,05)", None),
        ("date(2024, 01, 05)", None),
        ("date(2024,01,05)", None),
        ("student = = 1", None),
    ],
)
def test_hint_key_matches_cause(source, expected):
    with pytest.raises(SyntaxError) as error_info:
        ast.parse(source)
    assert syntax_hints.find_hint_key(error_info.value) == expected


@pytest.mark.parametrize(
    "attributes",
    [{"custom_exceptions": ()}, {"kernel": object(), "custom_exceptions": (KeyError,)}],
    ids=["no_kernel", "existing_handler"],
)
def test_handler_is_not_installed(monkeypatch, attributes):
    calls = []
    shell = SimpleNamespace(**attributes, set_custom_exc=lambda *args: calls.append(args))
    monkeypatch.setattr(syntax_hints, "get_ipython", lambda: shell)
    syntax_hints.install_syntax_hints()
    assert not calls


def execute_cell(kernel, source):
    """Return the reply's status and the contents of the cell's outputs."""
    messages = []
    reply = kernel.execute_interactive(
        source, output_hook=messages.append, store_history=False, stop_on_error=False, timeout=60
    )
    output_types = {"error", "display_data", "stream"}
    outputs = [message["content"] for message in messages if message["msg_type"] in output_types]
    return reply["content"]["status"], outputs


@pytest.mark.notebook
class TestInKernel:
    @pytest.fixture(scope="class")
    @classmethod
    def session(cls):
        with run_kernel() as kernel:
            baseline = {source: execute_cell(kernel, source) for source in UNRELATED_SOURCES}
            setup = "import course_utils as c; c.use_language('sr'); c.use_language('he')"
            kernel.execute_interactive(setup, store_history=False, timeout=60)
            yield SimpleNamespace(kernel=kernel, baseline=baseline)

    @pytest.mark.parametrize(("source", "key"), HINT_CASES)
    def test_hint_follows_error_once(self, session, source, key):
        _, (error, hint) = execute_cell(session.kernel, source)
        assert error["ename"] == "SyntaxError"
        assert hint["data"]["text/plain"] == translate(key, "he")

    def test_octal_advice_is_removed(self, session):
        assert "octal" not in str(execute_cell(session.kernel, "x = 0,088"))

    def test_cell_fails(self, session):
        assert execute_cell(session.kernel, "x = 0,088")[0] == "error"

    @pytest.mark.parametrize("source", UNRELATED_SOURCES)
    def test_unrelated_error_is_unchanged(self, session, source):
        assert execute_cell(session.kernel, source) == session.baseline[source]
