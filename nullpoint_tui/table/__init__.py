"""The campaign in play: its state, commands, rights, views and undo."""
