"""The controls, most of which show one row of a model."""
