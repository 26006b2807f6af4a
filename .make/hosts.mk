# C programs that embed Lua and load the module: the two hosts, and the fuzzer.

LUA_LIBS ?= -llua5.4
FUZZ_SECONDS ?= 600
FUZZ_LIMIT = -max_total_time=$(FUZZ_SECONDS)
FUZZ_TARGETS := rolls results tables calls
# Leaks are looked for at exit: after each input, a live Lua state would pass for one.
FUZZ_FLAGS := -max_len=512 -timeout=60 -detect_leaks=0 -print_final_stats=1

.PHONY: hosts host-threads host-allocator fuzz fuzz-quick fuzz-programs fuzzed-programs $(FUZZ_TARGETS:%=fuzzed-%)

build_host = $(CC) $(C_DIALECT) $(CFLAGS) -I"$(LUA_INCDIR)" -o $@ $< $(LUA_LIBS)

hosts: ## run the module on two threads, and with an allocator that fails
	@$(SETUP) $(BUILD_PACKAGES)
	@$(MAKE) host-threads CC=gcc BUILD=$(BUILD)/threads CFLAGS='$(DEBUG) -fsanitize=thread'
	@$(MAKE) host-allocator CC=gcc BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

host-threads host-allocator: host-%: $(BUILD)/hosts/% $(MODULE)
	$<

$(BUILD)/hosts/%: spec/hosts/%.c $(wildcard spec/hosts/*.h) $(BUILD)/commands
	@mkdir -p $(@D)
	$(build_host) -pthread

fuzz: ## fuzz roll files, result files, saved tables and API calls, for FUZZ_SECONDS each
	@$(SETUP) $(RUN_PACKAGES) clang libclang-rt-dev
	@$(MAKE) $(FUZZ_TARGETS:%=fuzzed-%) CC=clang BUILD=$(BUILD)/fuzz \
	  CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'
	@$(MAKE) fuzz-programs

fuzz-quick: ## the same, briefly and from a fixed seed
	@$(MAKE) fuzz PROGRAMS=500 FUZZ_LIMIT='-seed=1 -runs=$$(QUICK_RUNS) -verbosity=0 -print_funcs=0'

FIRST_PROGRAM ?= 1
PROGRAMS ?= 50000

fuzz-programs: ## play PROGRAMS generated strategies on both engines, under the sanitizers
	@$(SETUP) $(BUILD_PACKAGES)
	@$(MAKE) fuzzed-programs CC=gcc BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

fuzzed-programs: $(MODULE)
	ASAN_OPTIONS=malloc_context_size=0 LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) \
	  $(LUA) spec/fuzz/programs.lua $(FIRST_PROGRAM) $(PROGRAMS)

fuzzed-rolls fuzzed-results fuzzed-tables: QUICK_RUNS := 5000
fuzzed-calls: QUICK_RUNS := 1000
fuzzed-rolls: MORE_SEEDS := spec/fixtures/rolls
fuzzed-tables: MORE_SEEDS := spec/fixtures/tables
fuzzed-tables: FUZZ_FLAGS += -max_len=2048
$(FUZZ_TARGETS:%=fuzzed-%): fuzzed-%: $(BUILD)/fuzzer $(MODULE)
	@mkdir -p $(BUILD)/corpus/$*
	CRAPS_FUZZ=$* $< $(FUZZ_LIMIT) $(FUZZ_FLAGS) -artifact_prefix=$(BUILD)/$*- \
	  $(BUILD)/corpus/$* spec/fuzz/seeds/$* $(MORE_SEEDS)

$(BUILD)/fuzzer: spec/fuzz/driver.c $(wildcard spec/hosts/*.h) $(BUILD)/commands
	$(build_host) -fsanitize=fuzzer
