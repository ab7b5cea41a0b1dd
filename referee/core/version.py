"""The release that this is."""

VERSION = "3.0.0"
