"""The manual, the command search and the credits."""
