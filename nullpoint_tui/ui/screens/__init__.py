"""The screens, and the panes that belong to just one of them."""
