# Builds the C module. `make help` lists the other targets, and docs/building.md explains them.

BUILD := build
CFLAGS ?= -O2
LIBFLAG ?= $(if $(filter Darwin,$(shell uname -s)),-bundle -undefined dynamic_lookup,-shared)

include .make/lua.mk

MODULE := $(BUILD)/craps/core.so
SOURCES := $(sort $(wildcard src/*/*.c))
OBJECTS := $(SOURCES:src/%.c=$(BUILD)/obj/%.o)

# No fused multiply-add: see src/base/exactness.h.
C_DIALECT := -std=c11 -Isrc -ffp-contract=off -Wall -Wextra
COMPILE := $(CC) $(C_DIALECT) -fPIC -fvisibility=hidden -fno-plt $(CPPFLAGS) $(CFLAGS) \
  -I"$(LUA_INCDIR)"
LINK := $(CC) $(CFLAGS) $(LDFLAGS) $(LIBFLAG)

# Installs whichever of the named Debian packages are missing. A target that calls it builds in a
# second make, which can see what was installed.
SETUP := CC='$(CC)' LUA='$(LUA)' LUA_INCDIR='$(LUA_INCDIR)' sh .make/setup
BUILD_PACKAGES := gcc libc6-dev lua5.4 liblua5.4-dev
RUN_PACKAGES := $(BUILD_PACKAGES) lua-argparse lua-dkjson

MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all run clean help FORCE

all: $(MODULE) ## build the C module
	@:

run: ## install what is missing, then play a strategy for a million sessions
	@$(SETUP) $(RUN_PACKAGES)
	@$(MAKE) all
	$(LUA) lua/bin/craps sim lua/examples/bot.lua --sessions 1000000

# Renamed into place, since a running program may have the old one mapped.
$(MODULE): $(OBJECTS) $(filter %.c,$(LDLIBS))
	@mkdir -p $(@D)
	@echo "link $@"
	@$(LINK) -o $@.new $(OBJECTS) $(LDLIBS) -lm && mv $@.new $@

$(BUILD)/obj/%.o: src/%.c $(BUILD)/commands
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

# Rewritten only when it would differ: a change of compiler, flags or sources rebuilds everything.
$(BUILD)/commands: export COMMANDS := $(COMPILE); $(LINK) $(SOURCES) $(LDLIBS)
$(BUILD)/commands: FORCE
	@test -f "$(LUA_INCDIR)/lua.h" || { echo "$(NO_HEADERS)" >&2; exit 1; }
	@mkdir -p $(@D)
	@echo "$$COMMANDS" | cmp -s - $@ || echo "$$COMMANDS" > $@

include .make/tools.mk .make/tests.mk .make/hosts.mk .make/lint.mk .make/rocks.mk

clean: ## remove all that was built
	rm -rf $(BUILD) dist

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile .make/*.mk

-include $(OBJECTS:.o=.d)
