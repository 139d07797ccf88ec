"""A sheet for each kind of record. Each kind's `sheet` module names its PLAY and EDIT classes."""
