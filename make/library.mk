.PHONY: bench-library

# SKILLS names a folder of real skills; without it, the examples are copied.
bench-library: $(READY)
	$(BIN)/python -m benchmarks.library $(or $(SKILLS),examples)
