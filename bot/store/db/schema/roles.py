"""The roles that guilds sell or award, and who holds them."""
