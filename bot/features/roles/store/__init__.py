"""The shop's listings and sales, and the champions' roles."""
