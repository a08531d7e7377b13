"""The service's requests, replies and operations, free of HTTP."""
