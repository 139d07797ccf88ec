"""Rows, their Qt models, and the bindings between rows and controls."""
