"""A terminal console for Null_Point() and Netghosts campaigns."""

__version__ = "0.1.0"
