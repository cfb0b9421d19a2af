"""A snapshot and a configuration in, a report out. Nothing here reads a file or runs anything."""
