-- The public surface is exactly spec/fixtures/surface.txt: a removal fails, and so does a leak.
local check = require "craps.base.check"
local command = require "spec.support.command"
local run_lua = require "spec.support.run_lua"
local surface = require "spec.support.surface"

local read = command.read_file

--- The names by part and topic. An indented line continues the one before.
local function promised()
  local parts, text = {}, read("spec/fixtures/surface.txt"):gsub("\n +", " ")
  for part, topic, names in text:gmatch "\n(%a+) ([%w_]+):([^\n]*)" do
    parts[part] = parts[part] or {}
    parts[part][topic] = {}
    for name in names:gmatch "%S+" do
      table.insert(parts[part][topic], name)
    end
  end
  return parts
end

--- Each "topic name" that the first has and the second lacks.
local function only_in(first, second)
  local lacking = {}
  for _, topic in ipairs(check.keys(first)) do
    local others = (" %s "):format(table.concat(second[topic] or {}, " "))
    for _, name in ipairs(first[topic]) do
      lacking[#lacking + 1] = not others:find(" " .. name .. " ", 1, true) and topic .. " " .. name
        or nil
    end
  end
  return lacking
end

describe("the public surface", function()
  local parts = promised()

  for _, part in ipairs(check.keys(surface)) do
    it("has the promised " .. part .. ", and no others", function()
      local found = surface[part]()
      local changes =
        { removed = only_in(parts[part], found), leaked = only_in(found, parts[part]) }
      assert.same({ removed = {}, leaked = {} }, changes)
    end)
  end

  it("has no globals", function()
    local ran = run_lua [[
      setmetatable(_G, { __newindex = function(_, name) error(name .. " is global") end })
      local craps = require "craps"
      craps.simulate { strategy = craps.strategies.iron_cross(), sessions = 2 }
      craps.fairness((craps.parse_rolls "3-4"))]]
    assert.same({ status = 0, out = "", err = "" }, ran)
  end)

  --- The names of the Lua API that a text never mentions.
  local function unmentioned(text)
    local lacking = {}
    for _, part in ipairs { "objects", "options", "results" } do
      for _, topic in ipairs(check.keys(parts[part])) do
        for name in table.concat(parts[part][topic], " "):gmatch "[%w_]+" do
          lacking[#lacking + 1] = not text:find("%f[%w_]" .. name .. "%f[^%w_]")
              and topic .. " " .. name
            or nil
        end
      end
    end
    return lacking
  end

  it("is all in the reference", function()
    assert.same({}, unmentioned(read "docs/api.md" .. read "docs/roll-files.md"))
  end)
end)
