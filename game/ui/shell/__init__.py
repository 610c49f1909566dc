"""The window itself, and the router that knows every screen."""
