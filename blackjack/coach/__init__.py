"""The exact value of every move, and the house edge. The method is in docs/engine.md.

Here a card is its points, from 1 for an ace to 10, and a shoe is a count of each.
"""
