"""Shows the whole campaign at a glance: the players, the realms, the map, and the players' screen."""
