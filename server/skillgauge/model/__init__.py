"""The plain data that the audit takes and gives."""
