-- Usage: layers.lua FILE...
-- Fails unless includes and requires point to the same layer or an earlier one, with no circle.
local C_LAYERS = "base rules sim compiled analysis evaluator bind"
local LUA_LAYERS = "core base game table bots rolls experiments init internal report cli"

-- Only these see lua.h; and these reach the library only through its two faces.
local KNOWS_LUA = { evaluator = true, bind = true }
local OUTSIDE = { report = true, cli = true }
local FACES = { init = true, internal = true }

local faults = {}

--- What each unit uses. A unit is a Lua module, or a C file together with its header.
---@type table<string, string[]>
local uses = {}

---@param format string
---@param ... any
local function fault(format, ...)
  faults[#faults + 1] = format:format(...)
end

---@param layers string
---@param layer string
---@param path string
---@return integer
local function rank(layers, layer, path)
  local at = (" %s "):format(layers):find((" %s "):format(layer), 1, true)
  return at or error(("%s: '%s' is not among the layers: %s"):format(path, layer, layers), 0)
end

---@param path string
---@param text string
local function read_c(path, text)
  local unit, layer = path:match "^src/((%w+)/.*)%.[ch]$"
  uses[unit] = uses[unit] or {}
  for used, used_layer in text:gmatch '#include "((%w+)/[^"]*)%.h"' do
    table.insert(uses[unit], used ~= unit and used or nil)
    if rank(C_LAYERS, used_layer, path) > rank(C_LAYERS, layer, path) then
      fault("%s includes %s.h, of a later layer", path, used)
    end
  end
  if
    (text:find "#include <lua%a*%.h>" or text:find "#include <lauxlib%.h>") and not KNOWS_LUA[layer]
  then
    fault("%s includes Lua's headers", path)
  elseif text:find 'lua_getglobal%(L, "require"%)' then
    fault("%s requires a Lua module", path)
  end
end

---@param path string
---@param text string
local function read_lua(path, text)
  local unit = path:match "^lua/(.*)%.lua$":gsub("/init$", ""):gsub("/", ".")
  local layer = unit:match "^craps%.(%w+)" or "init"
  uses[unit] = {}
  for used in text:gmatch 'require[ (]%(?"(craps[%w_.]*)' do
    local used_layer = used:match "^craps%.(%w+)" or "init"
    table.insert(uses[unit], used)
    if rank(LUA_LAYERS, used_layer, path) > rank(LUA_LAYERS, layer, path) then
      fault("%s requires %s, of a later layer", path, used)
    elseif OUTSIDE[layer] and not OUTSIDE[used_layer] and not FACES[used_layer] then
      fault("%s requires %s, and not craps or craps.internal", path, used)
    end
  end
end

--- A depth-first walk. `trail` is the way to a unit while it is being walked, and true afterwards.
---@type table<string, string|true>
local trail = {}

---@param unit string
---@param way string
local function walk(unit, way)
  if type(trail[unit]) == "string" then
    fault("a circle: %s%s", way:sub(#trail[unit] + 1), unit)
  elseif not trail[unit] then
    trail[unit] = way
    for _, used in ipairs(uses[unit] or {}) do
      walk(used, way .. unit .. " -> ")
    end
    trail[unit] = true
  end
end

for _, path in ipairs(arg) do
  local file <close> = assert(io.open(path))
  local read = path:find "%.lua$" and read_lua or read_c
  read(path, file:read "a")
end
-- A name that is made at run time, as in "craps.report.kinds." .. kind, may be any in that folder.
for unit, list in pairs(uses) do
  for _, used in ipairs(list) do
    for other in pairs(used:sub(-1) == "." and uses or {}) do
      list[#list + 1] = other ~= unit and other:match "^.*%." == used and other or nil
    end
  end
end
for unit in pairs(uses) do
  walk(unit, "")
end
for _, each in ipairs(faults) do
  print(each)
end
os.exit(#faults == 0)
