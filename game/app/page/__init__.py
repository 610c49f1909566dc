"""What a web page is given, by the server or by the browser edition."""
