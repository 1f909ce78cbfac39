"""The built notebooks as a static site and as slides, with pre-rendered slider frames."""
