"""One package per lecture, with its scenes.py and messages.toml."""
