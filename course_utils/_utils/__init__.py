"""Infrastructure shared by all packages. Nothing here is specific to a lesson."""
