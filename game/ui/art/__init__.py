"""Every picture, drawn once by Pillow at the size in pixels that it is shown at.

A picture is a function of its width and height, and perhaps of more hashable arguments.
"""
