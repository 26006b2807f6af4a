# The two rocks: what each installs, and packing them.

VERSION = $(shell sed -n 's/^ *version = "\(.*\)",$$/\1/p' lua/craps/init.lua)
RELEASE = craps-$(VERSION)

# LuaRocks sets the last three.
PREFIX ?= /usr/local
LUADIR ?= $(PREFIX)/share/lua/5.4
LIBDIR ?= $(PREFIX)/lib/lua/5.4
BINDIR ?= $(PREFIX)/bin

ALL_MODULES = $(patsubst lua/%,%,$(shell find lua/craps -type f))
CLI_MODULES = $(filter craps/cli/% craps/report/%,$(ALL_MODULES))

install_modules = for file in $(1); do \
  install -d "$(DESTDIR)$(LUADIR)/$${file%/*}" && \
  install -m 644 lua/$$file "$(DESTDIR)$(LUADIR)/$$file" || exit; done

.PHONY: install install-module install-cli dist test-rocks

install: install-module install-cli ## install the module and the command under PREFIX

# Built outside the checkout, where an install by root would leave files that only root can remove.
install-module:
	@build=$$(mktemp -d) && trap 'rm -rf "$$build"' EXIT && $(MAKE) all BUILD="$$build" && \
	  install -d "$(DESTDIR)$(LIBDIR)/craps" && \
	  install "$$build/craps/core.so" "$(DESTDIR)$(LIBDIR)/craps/core.so"
	@$(call install_modules,$(filter-out $(CLI_MODULES),$(ALL_MODULES)))

install-cli:
	@$(call install_modules,$(CLI_MODULES))
	@install -d "$(DESTDIR)$(BINDIR)" && install lua/bin/craps "$(DESTDIR)$(BINDIR)/craps"

# A source rock is a zip of a rockspec and its archive. `luarocks pack` would need the archive's
# full path in the rockspec, and so would put this machine's directories into the rock.
dist: ## pack the source rocks into dist/
	@$(SETUP) zip
	@rm -rf dist && mkdir -p dist/$(RELEASE)
	@cp -R Makefile .make README.md LICENSE docs lua rockspec src dist/$(RELEASE)
	@cd dist && tar --owner=0 --group=0 -czf $(RELEASE).tar.gz $(RELEASE) && rm -r $(RELEASE)
	@for rock in $(RELEASE)-1 craps-cli-$(VERSION)-1; do echo "pack dist/$$rock.src.rock"; \
	  zip -qjX dist/$$rock.src.rock rockspec/$$rock.rockspec dist/$(RELEASE).tar.gz || exit; done

test-rocks: ## install the rocks in each way that a user can, and run them
	@$(SETUP) $(RUN_PACKAGES) git luarocks
	@bash .ci/rocks $(VERSION)
