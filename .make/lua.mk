# Finds Lua 5.4, under whatever name the system gives it, and points it at this checkout.

LUA := $(shell for lua in lua5.4 lua54 lua-5.4 lua; do \
  case $$($$lua -E -v 2>&1) in ("Lua 5.4"*) echo $$lua; exit ;; esac; done; echo lua5.4)

ifndef LUA_INCDIR
INCLUDE_ROOTS := /usr/include /usr/local/include /opt/local/include \
  /opt/homebrew/opt/lua@5.4/include /usr/local/opt/lua@5.4/include \
  $(abspath $(dir $(shell command -v $(LUA)))../include)
LUA_HEADERS := $(foreach root,$(INCLUDE_ROOTS),$(wildcard $(root)/lua*/lua.h $(root)/lua.h))
LUA_INCDIR := $(patsubst %/lua.h,%,$(firstword \
  $(shell grep -l 'define LUA_VERSION_NUM.*504' $(LUA_HEADERS) /dev/null)))
endif

NO_HEADERS := cannot find Lua 5.4's lua.h: install liblua5.4-dev ('make run' does), \
  or set LUA_INCDIR to its directory

# The user's own paths come after Lua's default ones, since they may be meant for another version.
unexport LUA_INIT LUA_INIT_5_4 LUA_PATH_5_4 LUA_CPATH_5_4
BUILD_PATH := $(if $(filter /%,$(BUILD)),,$(CURDIR)/)$(BUILD)
export LUA_PATH := $(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;$(CURDIR)/?.lua;;$(LUA_PATH)
export LUA_CPATH := $(BUILD_PATH)/?.so;;$(LUA_CPATH)
export CRAPS_BUILD := $(BUILD)
