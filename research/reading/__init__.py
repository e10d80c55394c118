"""Reading anything by its cite."""
