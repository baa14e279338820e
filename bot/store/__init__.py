"""The database: its schema, the ledger and the queries."""
