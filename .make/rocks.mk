# The two rocks: what each installs, and packing them.

VERSION = $(shell sed -n 's/^ *version = "\(.*\)",$$/\1/p' lua/craps/init.lua)
RELEASE = craps-$(VERSION)

# LuaRocks sets the last three.
PREFIX ?= /usr/local
LUADIR ?= $(PREFIX)/share/lua/5.4
LIBDIR ?= $(PREFIX)/lib/lua/5.4
BINDIR ?= $(PREFIX)/bin

ALL_MODULES = $(patsubst lua/%,%,$(sort $(shell find lua/craps -name '*.lua')))
CLI_MODULES = $(filter craps/cli/% craps/report/%,$(ALL_MODULES))

install_modules = for file in $(1); do \
  install -d "$(DESTDIR)$(LUADIR)/$${file%/*}" && \
  install -m 644 lua/$$file "$(DESTDIR)$(LUADIR)/$$file" || exit; done

.PHONY: install install-module install-cli rockspecs current-rockspecs dist test-rocks windows arm

install: install-module install-cli ## install the module and the command under PREFIX

# Built outside the checkout, where an install by root would leave files that only root can remove.
install-module:
	@build=$$(mktemp -d) && trap 'rm -rf "$$build"' EXIT && $(MAKE) all BUILD="$$build" && \
	  install -d "$(DESTDIR)$(LIBDIR)/craps" && \
	  install "$$build/craps/core.so" "$(DESTDIR)$(LIBDIR)/craps/core.so"
	@$(call install_modules,$(filter-out $(CLI_MODULES),$(ALL_MODULES)))

install-cli:
	@$(call install_modules,$(CLI_MODULES))
	@install -d "$(DESTDIR)$(BINDIR)"
	@sed '1s|lua5.4|$(LUA)|' lua/bin/craps > "$(DESTDIR)$(BINDIR)/craps"
	@chmod 755 "$(DESTDIR)$(BINDIR)/craps"

write_rockspecs = $(LUA) .make/rockspecs.lua $(1) $(VERSION) '$(C_DIALECT)' $(SOURCES) \
  $(addprefix lua/,$(ALL_MODULES))

rockspecs: ## write the rockspecs again, for a new version or a new file
	@rm -f rockspec/*.rockspec && $(call write_rockspecs,rockspec)

current-rockspecs:
	@rm -rf $(BUILD)/rockspec && mkdir -p $(BUILD)/rockspec
	@$(call write_rockspecs,$(BUILD)/rockspec)
	@diff -r rockspec $(BUILD)/rockspec || { echo "run 'make rockspecs'" >&2; exit 1; }

# A source rock is a zip of a rockspec and its archive. `luarocks pack` would need the archive's
# full path in the rockspec, and so would put this machine's directories into the rock.
dist: ## make dist/ a rock server, with both source rocks
	@$(SETUP) lua5.4 luarocks zip
	@rm -rf dist && mkdir -p dist/$(RELEASE)/rockspec
	@cp -R Makefile .make README.md LICENSE docs lua src dist/$(RELEASE)
	@$(call write_rockspecs,dist) && cp dist/*.rockspec dist/$(RELEASE)/rockspec
	@cd dist && tar --owner=0 --group=0 -czf $(RELEASE).tar.gz $(RELEASE) && rm -r $(RELEASE)
	@cd dist && for rock in $(RELEASE)-1 craps-cli-$(VERSION)-1; do echo "pack dist/$$rock.src.rock"; \
	  zip -qX $$rock.src.rock $$rock.rockspec $(RELEASE).tar.gz || exit; done
	@mkdir dist/rockspec && mv dist/*.rockspec dist/rockspec
	@luarocks-admin make-manifest dist

test-rocks: ## install the rocks in each way that a user can, and run them
	@$(SETUP) $(RUN_PACKAGES) git luarocks
	@bash .ci/rocks $(VERSION)

windows: ## cross-compile the rocks with MinGW, and compare their results under Wine
	@$(SETUP) $(RUN_PACKAGES) git luarocks dpkg-dev gcc-mingw-w64-x86-64 wine wine64
	@$(MAKE) all && LUA='$(LUA)' bash .ci/platform windows "$(BUILD_PATH)"

arm: ## cross-compile for aarch64, and compare the results under qemu
	@$(SETUP) $(RUN_PACKAGES) dpkg-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	@$(MAKE) all && LUA='$(LUA)' bash .ci/platform arm "$(BUILD_PATH)"
