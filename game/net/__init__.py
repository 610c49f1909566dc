"""Games across a network: the server, and the client that a window or a terminal uses."""
