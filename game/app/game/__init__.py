"""The controller of a game, whether it is played at this machine or with a friend."""
