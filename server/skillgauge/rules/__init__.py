"""The rules, a package for each dimension. A module's rules and checks are found by being here."""
