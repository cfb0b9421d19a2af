.PHONY: test-refactorings

# SKILLS names a folder of real skills. Nothing is written.
test-refactorings: $(READY)
	$(BIN)/python -m tests.editing.on_real_skills $(or $(SKILLS),examples)

.PHONY: bench-editing

bench-editing: $(READY)
	$(BIN)/python -m benchmarks.editing
