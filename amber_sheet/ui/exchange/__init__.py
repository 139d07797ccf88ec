"""Hand Out, Take In, and bringing in and exporting notes."""
