"""Panes, dialogs and keys, drawn as lines on one Textual widget.

A tree of stock widgets costs milliseconds of layout and styling for each change, and one process draws
every seat. Lines of (text, role) spans can be cached, compared and sent as a difference, and users' text
is never parsed as markup. Nothing here knows the games.
"""
