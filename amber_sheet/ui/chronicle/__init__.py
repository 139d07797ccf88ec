"""The pages of the log and the ledger."""
