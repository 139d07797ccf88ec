"""The pages of the chronicle, the log and the ledger."""
