"""Holds the chronicle, log and ledger pages."""
