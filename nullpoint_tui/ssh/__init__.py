"""The built-in SSH server: logins, one console for each seat, and line mode."""
