"""The client: a connection to a server, and the server that a window runs for an invitation."""
