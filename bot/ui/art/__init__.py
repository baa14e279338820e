"""Our own drawing: cards, chips and the table.

Each piece is drawn large, shrunk for smooth edges, reduced to one shared palette and cached. A
table is then only copying bytes, and a palette PNG encodes many times faster than an RGB one.
"""
