"""One class for each screen. It gives a controller's state to the page, as plain data."""
