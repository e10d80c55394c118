"""Reading a law by its name and numbers, as the statute tools ask."""
