"""The server: HTTP and WebSocket routes, rooms, and the store."""
