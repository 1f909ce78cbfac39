"""The current-language setting."""

import pytest

from course_utils.language import set_language


def test_set_language_raises_on_unsupported_language():
    with pytest.raises(ValueError, match="'en'"):
        set_language("en")
