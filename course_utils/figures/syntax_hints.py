"""Replace Python's advice on octal literals when the cause is a decimal comma or an unquoted id."""

import re
from types import TracebackType
from typing import Any

lazy from IPython.core.getipython import get_ipython
lazy from IPython.display import display

from course_utils.language import format_message, format_message_html

# Each pattern matches the end of the text that precedes the literal with the leading zero.
_STUDENT_ID_PREFIX = re.compile(r"(\bstudent\s*=|\bHomework\([^(),]*,)\s*(\w+\s*[/-]\s*)*$")
_DECIMAL_COMMA_PREFIX = re.compile(r"(?<![\w.])\d+,$|=\s*-?\d+,\s+$")
# Three integers, as in `date(2024,01,05)`, are a sequence unless the first is 0.
_INTEGER_SEQUENCE = re.compile(r"(?<![\w.])[1-9]\d*,\d+,\d")


def install_syntax_hints() -> None:
    """Register the kernel's handler of `SyntaxError`.

    Does nothing outside a kernel, or if the shell already has a custom exception handler.

    Examples
    --------
    >>> install_syntax_hints()  # outside a kernel
    """
    shell: Any = get_ipython()
    if getattr(shell, "kernel", None) is not None and not shell.custom_exceptions:
        shell.set_custom_exc((SyntaxError,), _show_syntax_error)


def find_hint_key(error: SyntaxError) -> str | None:
    """Select the message that explains an integer literal with a leading zero.

    Parameters
    ----------
    error : SyntaxError
        An error from the parser.

    Returns
    -------
    str or None
        A message key, or None if `error` has another cause.

    Examples
    --------
    >>> try:
    ...     compile("rate = 0,088", "<cell>", "exec")
    ... except SyntaxError as error:
    ...     print(find_hint_key(error))
    mistakes.decimal_comma
    """
    if not (str(error.msg).startswith("leading zeros") and error.text and error.offset):
        return None
    prefix = error.text[: error.offset - 1]
    if _STUDENT_ID_PREFIX.search(prefix):
        return "record.id_needs_quotes"
    if _DECIMAL_COMMA_PREFIX.search(prefix) and not _INTEGER_SEQUENCE.search(error.text):
        return "mistakes.decimal_comma"
    return None


def _show_syntax_error(
    shell: Any,
    error_type: type[SyntaxError],
    error: SyntaxError,
    traceback: TracebackType,
    tb_offset: int | None = None,
) -> None:
    """Show `error` as IPython does, followed by its hint if it has one."""
    # IPython also calls the handler for an error that running code raises, as `eval` does.
    is_runtime_error = traceback.tb_frame.f_code.co_name == "run_code"
    key = None if is_runtime_error else find_hint_key(error)
    if key:
        error.msg = "invalid syntax"
    shell.showtraceback(running_compiled_code=is_runtime_error)
    if key:
        mime_bundle = {"text/html": format_message_html(key), "text/plain": format_message(key)}
        display(mime_bundle, raw=True)
