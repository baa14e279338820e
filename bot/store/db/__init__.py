"""The database itself: connections, the writer, the schema, migrations and shards."""
