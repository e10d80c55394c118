"""What the spiders of guidance and rulings share, whichever site they read."""
