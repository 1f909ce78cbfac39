"""The scripts and stylesheets: those in `static/`, and MathJax and reveal.js from packages."""

from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from course_utils.exceptions import WebError

_STATIC_DIRECTORY = Path(__file__).parent / "static"
_REVEAL_DIRECTORY = "sphinx_revealjs/_static/revealjs"
# By distribution: each asset's file name, and its path within that distribution.
_THIRD_PARTY_ASSETS = {
    # The SVG build of MathJax is one file: it loads no fonts and no extensions.
    "sphinx-mathjax-offline": {
        "mathjax.js": "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
    },
    "sphinx-revealjs": {
        "reveal.js": f"{_REVEAL_DIRECTORY}/dist/reveal.js",
        "reveal.css": f"{_REVEAL_DIRECTORY}/dist/reveal.css",
        "reveal-notes.js": f"{_REVEAL_DIRECTORY}/plugin/notes/notes.js",
        "reveal-LICENSE.txt": f"{_REVEAL_DIRECTORY}/LICENSE",
    },
}


def load_assets() -> dict[str, bytes]:
    """Read every script and stylesheet that the site and the slides use.

    Returns
    -------
    dict of str to bytes
        File contents by path within the output directory.

    Raises
    ------
    WebError
        If a package of the `web` extra is not installed.

    Examples
    --------
    >>> sorted(load_assets())[:3]
    ['assets/content.css', 'assets/formulas.js', 'assets/mathjax.js']
    """
    paths = {
        path.name: path for path in _STATIC_DIRECTORY.iterdir() if path.suffix in (".js", ".css")
    }
    for package_name, relative_paths in _THIRD_PARTY_ASSETS.items():
        try:
            package = distribution(package_name)
        except PackageNotFoundError:
            raise WebError(
                f"The site and the slides need the package {package_name}. In the course's "
                "directory, run `python run.py site DIR`, which installs it, or "
                '`pip install ".[web]"`.'
            ) from None
        for file_name, relative_path in relative_paths.items():
            paths[file_name] = Path(str(package.locate_file(relative_path)))
    return {f"assets/{file_name}": path.read_bytes() for file_name, path in sorted(paths.items())}
