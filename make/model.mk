# Review, eval and optimize against a real llama.cpp server on loopback. It needs micromamba and about 2 GB.
# LLAMA_SERVER may name an existing llama-server.
LLAMA_SERVER ?= .tools/llama/bin/llama-server
SMALL_MODEL := .tools/model/smollm2-135m-instruct.gguf

.PHONY: test-model

.tools/llama/bin/llama-server:
	@command -v micromamba > /dev/null || { echo "Install micromamba, or set LLAMA_SERVER to a llama-server."; exit 1; }
	micromamba create --yes --quiet --prefix $(abspath .tools/llama) --override-channels --channel conda-forge 'llama.cpp=*=cpu*'

$(SMALL_MODEL): tests/lab/real_model/convert.py
	$(PYTHON) -m venv .tools/model/venv
	.tools/model/venv/bin/pip install --quiet --disable-pip-version-check gguf huggingface_hub ml_dtypes safetensors
	.tools/model/venv/bin/python $< HuggingFaceTB/SmolLM2-135M-Instruct $@

test-model: $(READY) $(LLAMA_SERVER) $(SMALL_MODEL)
	LLAMA_SERVER=$(abspath $(LLAMA_SERVER)) SMALL_MODEL=$(abspath $(SMALL_MODEL)) $(BIN)/pytest --verbose --durations 0 tests/lab/real_model/protocol.py
