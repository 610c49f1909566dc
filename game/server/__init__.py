"""Games across a network: HTTP and WebSocket round the referee, and the other end of them."""
