"""The Universal Game Interface (UGI): our engine's server, and the client of any engine."""
