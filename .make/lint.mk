# Formatting and static checks.

C_FILES = $(sort $(shell find src spec -name '*.[ch]'))
LUA_FILES := lua lua/bin/craps spec
TIDY = $(filter %.c,$(C_FILES))

.PHONY: lint lint-lua lint-c lint-types format

lint: lint-lua lint-c lint-types ## run every static check

lint-lua:
	luacheck --quiet $(LUA_FILES) rockspec/*.rockspec
	stylua --check $(LUA_FILES)

lint-c:
	@echo clang-format && clang-format --dry-run --Werror $(C_FILES)
	@echo clang-tidy && clang-tidy --quiet $(TIDY) -- $(C_DIALECT) -Isrc -isystem "$(LUA_INCDIR)"

lint-types:
	lua-language-server --check . --checklevel=Warning --logpath=$(BUILD)/types \
	  --metapath=$(BUILD)/types/meta

format: ## format the C and the Lua
	stylua $(LUA_FILES)
	@echo clang-format && clang-format -i $(C_FILES)
