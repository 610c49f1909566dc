"""Builds the browser edition, a static site: `python -m tools.web`."""
