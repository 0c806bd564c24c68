"""The console. It holds no rules: it draws a seat's view and sends table commands."""
