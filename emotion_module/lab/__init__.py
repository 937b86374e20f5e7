"""The lab tools: recording people, the live trial, and checking a set-up."""
