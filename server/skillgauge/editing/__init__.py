"""Changes and navigation as plain data, built on the audit's own facts."""
