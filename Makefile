# Tools that scripts/setup.sh installs live outside the checkout, where they outlast `cargo clean`.
export CLSCOPE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/clscope
export PATH := $(CLSCOPE_CACHE)/bin:$(PATH)

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
VIEWER := probe/assets/viewer.html
FRESH_VIEWER := $(TARGET)/viewer.html
BROWSER := cd tests/browser && VIEWER=$(FRESH_VIEWER)
# Runs a command with a Rust that has the WebAssembly, Windows and macOS targets.
CROSS := scripts/with-targets.sh
WINDOWS := x86_64-pc-windows-gnu

.PHONY: demo quick test native-lint lint current-viewer viewer fresh-viewer windows dist bench residuals docs snapshots
.NOTPARALLEL:

demo:
	scripts/setup.sh demo
	cargo build --release --locked -p clscope-probe
	scripts/demo.sh $(TARGET)/release/probe $(TARGET)/demo-report.json

quick: native-lint
	cargo test --locked --workspace --exclude clscope-mock-driver --lib --bins --test import --test snapshots --test differences --test circles

test: current-viewer lint fresh-viewer
	scripts/setup.sh test
	cargo test --locked --workspace
	$(BROWSER) PROBE=$(TARGET)/debug/probe npm test

current-viewer:
	scripts/setup.sh hash
	@grep -q "name=\"clscope-sources\" content=\"$$(scripts/build-viewer.sh --hash)\"" $(VIEWER) \
		|| { echo "$(VIEWER) was made from other sources: run 'make viewer' and commit it" >&2; exit 1; }

native-lint:
	scripts/setup.sh lint
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

lint: native-lint
	scripts/setup.sh targets
	$(CROSS) cargo clippy --locked -p clscope-viewer --all-targets --target wasm32-unknown-unknown -- -D warnings
	$(CROSS) cargo clippy --locked -p clscope-probe -p clscope-mock-driver --target $(WINDOWS) --all-targets -- -D warnings
	$(CROSS) cargo clippy --locked -p clscope-probe --target aarch64-apple-darwin --all-targets -- -D warnings

fresh-viewer:
	scripts/setup.sh viewer
	mkdir -p $(TARGET)
	$(CROSS) scripts/build-viewer.sh $(FRESH_VIEWER)

viewer: fresh-viewer
	cp $(FRESH_VIEWER) $(VIEWER)

windows:
	scripts/setup.sh targets
	$(CROSS) cargo build --release --locked -p clscope-probe --target $(WINDOWS) --target-dir $(TARGET)
	@echo "Wrote $(TARGET)/$(WINDOWS)/release/probe.exe"

# For this machine, or with FOR=windows for Windows.
dist:
ifeq ($(FOR),windows)
	scripts/setup.sh dist-windows
	$(CROSS) scripts/dist.sh $(WINDOWS)
else
	scripts/setup.sh dist
	scripts/dist.sh
endif

bench: fresh-viewer
	scripts/setup.sh bench
	cargo bench --locked -p clscope-tests
	$(BROWSER) PROBE=$(TARGET)/release/probe npm run bench

residuals:
	scripts/setup.sh lint
	cargo run --locked -p clscope-mpfr -- probe/assets/residuals.bin.gz

docs:
	UPDATE_DOCS=1 cargo test --locked --workspace --test e2e documents

snapshots:
	UPDATE_EXPECT=1 cargo test --locked --workspace --test snapshots
