"""The operating system's side of the window: its frame, clipboard, sound and desktop entry."""
