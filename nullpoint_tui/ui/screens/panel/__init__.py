"""The Facilitator panel, which players see as the table."""
