"""What one frame says about a face. Deciding is left to `behavior`."""
