"""The experiments of the two papers that the project builds on, run again."""
