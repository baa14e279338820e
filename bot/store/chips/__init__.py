"""Where chips are kept and moved: the ledger, wallets, allowances and the audit."""
