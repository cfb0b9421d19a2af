# The oldest Neovim that the plugin supports, and the newest release. NVIMS names copies that you already have.
NVIMS ?= .tools/nvim-0.11/bin/nvim .tools/nvim-0.12/bin/nvim

.PHONY: test-editors test-neovim

test-editors: test-neovim

.tools/nvim-%/bin/nvim:
	@command -v micromamba > /dev/null || { echo "Install micromamba, or name a Neovim: make NVIMS=nvim test-neovim" >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.tools/nvim-$*" --override-channels --channel conda-forge 'nvim=$*'

# CASE keeps the tests whose names hold that text.
test-neovim: $(READY) $(filter .tools/%,$(NVIMS))
	for nvim in $(NVIMS); do \
	  PATH="$(CURDIR)/$(BIN):$$PATH" "$$nvim" --headless --clean -n -l neovim-client/tests/run.lua "$(CASE)" || exit 1; \
	done
