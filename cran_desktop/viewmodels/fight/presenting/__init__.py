"""The GM's say in what the players are shown of the ground: fog, pings, and a TV laid flat."""
