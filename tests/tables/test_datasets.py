"""data/README.md agrees with the bundled datasets."""

import pytest

from course_utils import load
from course_utils._utils.paths import DATA_DIRECTORY

README = (DATA_DIRECTORY / "README.md").read_text(encoding="utf-8")
DATASET_NAMES = sorted(path.stem for path in DATA_DIRECTORY.glob("*.csv"))


@pytest.mark.parametrize("name", DATASET_NAMES)
def test_readme_states_row_count(name):
    assert f"| {name}.csv | {len(load(name)):,}" in README


@pytest.mark.parametrize("name", DATASET_NAMES)
def test_readme_names_target_column(name):
    assert f"`{load(name).columns[-1]}`" in README
