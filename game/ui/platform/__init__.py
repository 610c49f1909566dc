"""What depends on the operating system: the window, the clipboard, sound and the launcher."""
