"""The figure engine: the shared style, scene rendering, widgets and notebook output."""
