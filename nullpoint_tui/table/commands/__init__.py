"""Every table command. Importing a module registers its commands."""
