"""How provisions and guidance have changed, and will."""
