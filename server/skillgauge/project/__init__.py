"""The only code that reads or writes the disk: discovery, snapshots and configuration."""
