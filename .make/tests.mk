# The tests, run plainly, under sanitizers and for coverage; and the benchmark.

TEST_PACKAGES := $(RUN_PACKAGES) lua-busted parallel procps
BUSTED = $(LUA) spec/support/busted.lua $(SPEC)

.PHONY: test sanitize sanitized-tests coverage counted-tests smoke lua55 bench browser

test: ## install what is missing, then run the tests (or only SPEC=spec/FOLDER)
	@$(SETUP) $(TEST_PACKAGES)
	@$(MAKE) all
	@$(BUSTED)

DEBUG := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all
SANITIZE := $(DEBUG) -fsanitize=address,undefined
REPORTS := $(BUILD_PATH)/reports

sanitize: ## run the tests under AddressSanitizer and UBSan
	@$(SETUP) $(TEST_PACKAGES)
	@$(MAKE) sanitized-tests CC=gcc BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

# Every program that a test starts inherits the sanitizer, so only Lua is checked for leaks. Reports
# go to files, because a test may hide a child's output or expect it to fail.
sanitized-tests: export ASAN_OPTIONS := detect_leaks=0:allocator_may_return_null=1:\
  log_path='$(REPORTS)/asan':include_if_exists='$(BUILD_PATH)/%b.options'
sanitized-tests: export UBSAN_OPTIONS := print_stacktrace=1
sanitized-tests: $(MODULE)
	@rm -rf "$(REPORTS)" && mkdir "$(REPORTS)"
	@echo detect_leaks=1 > $(BUILD)/$(notdir $(LUA)).options
	@LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) $(BUSTED); status=$$?; \
	  ! grep -rl ERROR "$(REPORTS)" >/dev/null || { cat "$(REPORTS)"/*; exit 1; }; exit $$status

LEAST_COVERAGE := 95
WRAPPED := --wrap=send,--wrap=kill,--wrap=_exit,--wrap=__gcov_exit

coverage: ## report the share of C lines that the tests run
	@$(SETUP) $(TEST_PACKAGES)
	@$(MAKE) counted-tests CC=gcc BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage' \
	  LDFLAGS=-Wl,$(WRAPPED) LDLIBS='-fPIC spec/support/coverage.c'

counted-tests: export CRAPS_COVERAGE_LOCK := $(BUILD_PATH)/commands
counted-tests: $(MODULE)
	@find $(BUILD) -name '*.gcda' -delete
	@$(BUSTED)
	@gcov --stdout --relative-only $(OBJECTS) > $(BUILD)/lines.txt
	@$(LUA) spec/support/coverage.lua $(BUILD)/lines.txt $(LEAST_COVERAGE)

smoke: $(MODULE)
	@$(LUA) spec/smoke.lua $$(find lua -name '*.lua') lua/bin/craps

lua55: $(LUA55) ## build for Lua 5.5, and run the smoke script and generated programs there
	@$(MAKE) smoke BUILD=$(BUILD)/lua55 LUA=$< LUA_INCDIR=$(dir $<)../include
	@LUA_CPATH='$(BUILD_PATH)/lua55/?.so' $< spec/fuzz/programs.lua 1 2000

bench: ## time the engines against C written by hand (options in BENCH)
	@$(SETUP) $(RUN_PACKAGES)
	@$(MAKE) --silent all $(BUILD)/baseline
	@$(LUA) spec/bench/run.lua $(BUILD)/baseline $(BENCH)

$(BUILD)/baseline: spec/bench/baseline.c $(BUILD)/commands
	$(CC) -O2 -o $@ $<

browser: ## check the HTML reports in headless Chromium
	@$(SETUP) $(RUN_PACKAGES) chromium
	@$(MAKE) all
	$(LUA) spec/browser/check.lua
