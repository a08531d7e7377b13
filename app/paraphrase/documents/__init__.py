"""Texts from the files and folders that hold them."""
