"""The controller of a study: a review, plus editing, live analysis and the explorer."""
