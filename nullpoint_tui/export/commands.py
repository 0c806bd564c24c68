"""The table commands that give documents. Importing this module registers them."""
