"""A seat for everyone: overflow tables, the queue, sitting out, leaving and the table's pace."""
