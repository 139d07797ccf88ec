"""The MC's view of the whole table: Respect, the map, realms and problems."""
