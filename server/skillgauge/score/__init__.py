"""The 30 items, a module for each dimension. No item may depend on the target hosts."""
