"""Each member's own choices, and the ping that they can ask for when it is their turn."""
