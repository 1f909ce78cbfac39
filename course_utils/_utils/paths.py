"""Locations of the package, its data sets and its notebooks."""

from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
# A wheel has both directories inside the package; a checkout has them beside it.
ROOT_DIRECTORY = (
    PACKAGE_DIRECTORY / "shipped"
    if (PACKAGE_DIRECTORY / "shipped").is_dir()
    else PACKAGE_DIRECTORY.parent
)
DATA_DIRECTORY = ROOT_DIRECTORY / "data"
NOTEBOOKS_DIRECTORY = ROOT_DIRECTORY / "notebooks"
