"""/casino: settings, rules, balances, bars and the admin log."""
