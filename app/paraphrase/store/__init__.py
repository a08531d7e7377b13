"""Standing collections. The database is the record; vectors and indexes are derived from its texts."""
