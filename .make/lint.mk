# Formatting and static checks.

C_FILES = $(sort $(shell find src spec -name '*.[ch]'))
LUA_FILES := lua lua/bin/craps spec .ci .make
TIDY = $(filter %.c,$(C_FILES))
TIDY_JOBS ?= 1

.PHONY: lint lint-lua lint-c lint-types luacheck stylua layers clang-format clang-tidy warnings format

lint: ## run the linters, the format checks and the type checker
	@$(MAKE) --keep-going lint-lua lint-c lint-types

lint-lua: luacheck stylua layers current-rockspecs
lint-c: clang-format clang-tidy

luacheck:
	@$(SETUP) lua-check
	luacheck --quiet $(LUA_FILES) $(wildcard rockspec/*.rockspec)

layers:
	@$(SETUP) lua5.4
	@echo $@ && $(LUA) .make/layers.lua $(filter src/%,$(C_FILES)) \
	  $(addprefix lua/,$(filter-out craps/types/%,$(ALL_MODULES)))

stylua: $(STYLUA)
	$(STYLUA) --check $(LUA_FILES)

clang-format:
	@$(SETUP) $@
	@echo $@ && $@ --dry-run --Werror $(C_FILES)

clang-tidy:
	@$(SETUP) $(BUILD_PACKAGES) $@
	@echo $@ && printf '%s\n' $(TIDY) | xargs -P $(TIDY_JOBS) -I FILE \
	  $@ --quiet FILE -- $(C_DIALECT) -fno-caret-diagnostics -isystem "$(LUA_INCDIR)"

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
