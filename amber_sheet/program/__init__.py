"""The program itself: its version, bundled files, licences and garbage collection."""
