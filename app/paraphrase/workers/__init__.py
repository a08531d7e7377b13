"""The processes that hold the models, and the pool that feeds them from the front process."""
