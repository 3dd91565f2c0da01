# What OpenBench runs: make -j EXE=NAME [EVALFILE=NET] [CC=cargo]. It needs no C compiler.
EXE ?= chuhe
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
export CHUHE_NET := $(abspath $(EVALFILE))
unexport CC CXX

.PHONY: engine
engine:
	cargo build --release --locked --no-default-features --bin chuhe --target-dir target/engine
	cp target/engine/release/chuhe$(SUFFIX) "$(EXE)$(SUFFIX)"
