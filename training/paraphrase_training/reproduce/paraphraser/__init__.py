"""Pivovarova et al. (2017): the ParaPhraser shared task."""
