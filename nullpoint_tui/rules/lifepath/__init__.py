"""Making a runner or a Tamer from a player's choices."""
