"""The window. Each frame a screen paints itself afresh from its state, onto a `Canvas`."""

import pyglet

# Else importing arcade opens a hidden window, before `desktop` can mend what that trips over.
pyglet.options.shadow_window = False
