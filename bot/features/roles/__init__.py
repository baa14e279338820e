"""Roles to buy with chips in /shop, and to win as a champion."""
