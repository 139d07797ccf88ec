"""The program's own facts: its version, its bundled files, its licences and its memory."""
