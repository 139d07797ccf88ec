"""Making and changing sheets: characters, features, places, and who may do so."""
