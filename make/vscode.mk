.PHONY: vsix lint-client test-vscode test-editors screenshot vscode-tools

CLIENT_READY := vscode-client/node_modules/.ready
VSIX_PYTHON := .tools/vsix-venv/bin/python
# CODE_SERVER may name a conda environment that holds code-server, and CHROMIUM a browser's executable.
CODE_SERVER_VERSION ?= 4.114.0
CODE_SERVER ?= .tools/code-server-$(CODE_SERVER_VERSION)
CHROMIUM ?= chromium
PLAYWRIGHT = cd vscode-client && CODE_SERVER="$(abspath $(CODE_SERVER))" CHROMIUM="$$(command -v "$(CHROMIUM)")" \
	npx --no-install playwright test

$(CLIENT_READY): vscode-client/package.json vscode-client/package-lock.json
	cd vscode-client && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(VSIX_PYTHON):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "skillgauge needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .tools/vsix-venv

vsix: $(CLIENT_READY) | $(VSIX_PYTHON)
	$(VSIX_PYTHON) vscode-client/scripts/bundle_server.py
	cd vscode-client && node scripts/package.mjs

lint-client: $(CLIENT_READY)
	cd vscode-client && npm run --silent lint

vscode-tools:
	vscode-client/scripts/install-test-tools.sh "$(CODE_SERVER)" "$(CODE_SERVER_VERSION)" "$(CHROMIUM)"

test-vscode: $(READY) vsix vscode-tools
	$(PLAYWRIGHT) --project tests

test-editors: test-vscode

screenshot: export FONTCONFIG_FILE := $(CURDIR)/vscode-client/test/support/fonts.conf
screenshot: vsix vscode-tools
	$(PLAYWRIGHT) --project screenshots
