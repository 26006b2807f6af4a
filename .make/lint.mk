# Formatting and static checks.

C_FILES = $(sort $(shell find src spec -name '*.[ch]'))
LUA_FILES := lua lua/bin/craps spec .ci
TIDY = $(filter %.c,$(C_FILES))
TIDY_JOBS ?= 1

.PHONY: lint lint-lua lint-c lint-types warnings format

lint: lint-lua lint-c lint-types ## run the linters, the format checks and the type checker

lint-lua: $(STYLUA)
	@$(SETUP) lua-check
	luacheck --quiet $(LUA_FILES) $(wildcard rockspec/*.rockspec)
	$(STYLUA) --check $(LUA_FILES)

lint-c:
	@$(SETUP) $(BUILD_PACKAGES) clang-format clang-tidy
	@echo clang-format && clang-format --dry-run --Werror $(C_FILES)
	@echo clang-tidy && printf '%s\n' $(TIDY) | xargs -P $(TIDY_JOBS) -I FILE \
	  clang-tidy --quiet FILE -- $(C_DIALECT) -fno-caret-diagnostics -isystem "$(LUA_INCDIR)"

lint-types: $(LANGUAGE_SERVER)
	$(LANGUAGE_SERVER) --check . --checklevel=Warning --logpath="$(BUILD_PATH)/types" \
	  --metapath="$(BUILD_PATH)/types/meta"

warnings: ## build with gcc and with clang, treating warnings as errors
	@$(SETUP) $(BUILD_PACKAGES) clang
	@$(MAKE) smoke CC=gcc BUILD=$(BUILD)/gcc CFLAGS='$(CFLAGS) -Werror'
	@$(MAKE) smoke CC=clang BUILD=$(BUILD)/clang CFLAGS='$(CFLAGS) -Werror'

format: $(STYLUA) ## format the C and the Lua
	@$(SETUP) clang-format
	$(STYLUA) $(LUA_FILES)
	@echo clang-format && clang-format -i $(C_FILES)
