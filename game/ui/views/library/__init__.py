"""The screen that searches the library, or lists the games of a file."""
