"""The e-Gov spiders."""
