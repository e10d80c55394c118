"""What one provision does to another: overriding, applying and 読替え."""
