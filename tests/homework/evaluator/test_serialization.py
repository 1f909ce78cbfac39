import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_utils.homework.diagnosis.values import OpaqueValue, normalize_value
from course_utils.homework.evaluator.serialization import decode_value, encode_value

VALUES = [
    None,
    (1, [2.5, "3", True], {"w": float("inf")}),
    1 + 5j,
    np.float32(0.1),
    np.longdouble(0.25),
    np.array(3),
    np.arange(6, dtype="i2").reshape(2, 3).T,
    np.array([1.5], dtype=">f8"),
    np.array(["0.5"]),
    np.array([[1], [2, 3]], dtype=object),
    np.ma.array([1.0, 2.0], mask=[0, 1]),
    np.empty((0, 2)),
    pd.Series([0.5, None]),
    Fraction(1, 3),
    Decimal("0.1"),
    10**5000,
    {1, 2},
    iter([]),
]


@pytest.mark.parametrize("index", range(len(VALUES)))
def test_normalised_value_survives_json_with_its_types(index):
    value = normalize_value(VALUES[index])
    assert repr(decode_value(json.loads(json.dumps(encode_value(value))))) == repr(value)


def test_self_referential_value_becomes_opaque():
    (value := []).append(value)
    assert normalize_value(value) == OpaqueValue("<list>")


def test_object_array_is_not_decoded():
    with pytest.raises(ValueError, match="unknown encoding"):
        decode_value({"array": ["O", [1], "AAAAAAAAAAA="]})
