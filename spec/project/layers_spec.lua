-- The check behind `make lint` must catch each way of breaking the layers.
local command = require "spec.support.command"

describe("the check of the layers", function()
  local function faults_in(files)
    local folder <close> = command.folder()
    local paths = {}
    for path, text in pairs(files) do
      folder:shell("mkdir -p " .. path:match ".*/")
      folder:write(path, text)
      paths[#paths + 1] = path
    end
    local script = command.quote(command.ROOT .. "/.make/layers.lua")
    local ran = folder:shell(("%s %s %s"):format(command.LUA, script, table.concat(paths, " ")))
    assert.equal(ran.out == "" and 0 or 1, ran.status)
    return ran.out
  end

  it("passes what points one way", function()
    local files = {
      ["src/sim/a.c"] = '#include "sim/a.h"\n#include "rules/b.h"',
      ["lua/craps/cli/a.lua"] = 'require "craps.internal" require("craps.report")',
    }
    assert.equal("", faults_in(files))
  end)

  for words, files in pairs {
    ["includes sim/b.h, of a later"] = { ["src/rules/a.c"] = '#include "sim/b.h"' },
    ["includes Lua's headers"] = { ["src/sim/a.c"] = "#include <lua.h>" },
    ["requires a Lua module"] = { ["src/bind/a.c"] = 'lua_getglobal(L, "require");' },
    ["requires craps, of a later"] = { ["lua/craps/game/a.lua"] = 'require "craps"' },
    ["not craps or craps.internal"] = { ["lua/craps/cli/a.lua"] = 'require "craps.game.dice"' },
    ["a circle: craps.game"] = {
      ["lua/craps/game/bets/init.lua"] = 'require("craps.game.bets." .. part)',
      ["lua/craps/game/bets/a.lua"] = 'require "craps.game.bets"',
    },
    ["a circle: sim/"] = {
      ["src/sim/a.c"] = '#include "sim/b.h"',
      ["src/sim/b.c"] = '#include "sim/a.h"',
    },
  } do
    it("says that something " .. words, function()
      assert.matches(words, faults_in(files), 1, true)
    end)
  end
end)
