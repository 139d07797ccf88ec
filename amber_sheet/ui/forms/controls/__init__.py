"""The controls, each of which shows one row of a model."""
