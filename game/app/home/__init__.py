"""The controller of the home screen."""
