"""A seat's half-made character: reading it, changing it, and listing what can be chosen next."""
