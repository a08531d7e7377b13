"""The HTTP service. Workers import its schemas and operations, so this file imports nothing."""
