"""Compiling the extension."""
