"""The follower."""
