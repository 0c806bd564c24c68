"""Campaigns on disk, as TOML. docs/saves.md describes every file."""
