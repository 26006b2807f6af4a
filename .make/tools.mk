# Programs that Debian 12 lacks, at fixed versions. Each is fetched on first use, unless its
# variable names a copy that is already installed.

TOOLS := $(BUILD)/tools
STYLUA ?= $(TOOLS)/stylua-2.5.2/node_modules/.bin/stylua
LANGUAGE_SERVER ?= $(TOOLS)/lua-language-server-3.17.1/bin/lua-language-server
LUA55 ?= $(TOOLS)/lua-5.5.0/bin/lua

from_conda = micromamba create --quiet --yes --prefix "$(BUILD_PATH)/tools/$(1)-$*" \
  --override-channels --channel conda-forge $(1)=$*

$(TOOLS)/stylua-%/node_modules/.bin/stylua:
	@$(SETUP) npm
	npm install --silent --no-audit --prefix $(TOOLS)/stylua-$* @johnnymorganz/stylua-bin@$*

$(TOOLS)/lua-language-server-%/bin/lua-language-server:
	$(call from_conda,lua-language-server)

$(TOOLS)/lua-%/bin/lua:
	$(call from_conda,lua)
