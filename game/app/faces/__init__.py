"""The characters' faces, as shapes that the window and the page both draw."""
