"""The whole campaign at a glance: the table, the realms, the map, the family and the players' screen."""
