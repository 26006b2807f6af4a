-- A hash of a function's code and of all that it can reach, so that results of different strategies
-- are not merged. It is the same in every process, for it takes nothing in the order of `next`.
local core = require "craps.core"
local old_fingerprint = require "craps.experiments.machinery.old_fingerprint"
local origin = require "craps.bots.origin"
local stock_hashes = require "craps.experiments.machinery.stock_hashes"

local fingerprint = {}

local LIBRARIES = { "coroutine", "debug", "io", "math", "os", "string", "table", "utf8" }

local BASIC_FUNCTIONS = "assert error ipairs next pairs pcall print select tonumber tostring type"

--- For a strategy that has changed itself in play, by its present hash: those that it began with.
---@type table<string, string[]>
local first_hashes = {}

--- One walk over all that a strategy reaches, breadth first.
---@class craps.Walk
---@field parts (string|integer)[]
---@field names table<any, string|integer> each object that has been met, or that needs no visit
---@field queue any[]
---@field known table for core.digest
local Walk = {}
Walk.__index = Walk

--- Remembered: asking makes a table each time, which a long sweep would be slow to collect.
local IS_C = setmetatable({}, {
  __mode = "k",
  __index = function(known, f)
    known[f] = debug.getinfo(f, "S").what == "C"
    return known[f]
  end,
})

--- Lua's libraries and our own modules count by their names, and so do their C functions.
---@return table<any, string>
local function well_known()
  local names = { [package] = "package", [_G] = "_G" }
  for name, module in next, package.loaded do
    if type(name) == "string" and (name .. "."):find "^craps%." then
      names[module] = "craps"
    end
  end
  for name in BASIC_FUNCTIONS:gmatch "%S+" do
    names[rawget(_G, name) or names] = name
  end
  for _, library in ipairs(LIBRARIES) do
    for name, f in next, package.loaded[library] or {} do
      if type(f) == "function" and IS_C[f] then
        local full = library .. "." .. name
        names[f] = names[f] and core.precedes(names[f], full) and names[f] or full
      end
    end
    names[package.loaded[library] or names] = library
  end
  return names
end

---@param value any
function Walk:add(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then
    self.parts[#self.parts + 1] = core.digest({ value }, self.known)
    return
  elseif not self.names[value] then
    self.queue[#self.queue + 1] = value
    self.names[value] = #self.queue
  end
  self.parts[#self.parts + 1] = self.names[value]
end

--- Globals may be inherited, or strict: reading one that is not there may be an error.
---@param environment any
---@param name string
---@return any
local function index(environment, name)
  return environment[name]
end

--- Of the globals, only those count that the code names: the rest belong to the program around it.
--- So too for functions added to Lua's libraries. A string constant is dumped as a tag, 4 or 20,
--- its length plus one in seven bits, and its text.
---@param code string
---@param environments table[]
function Walk:add_named(code, environments)
  for at in code:gmatch "[\4\20]()" do
    ---@cast at +integer, -string
    local name = code:sub(at + 1, at + ((code:byte(at) or 0) & 0x7F) - 1)
    for _, environment in ipairs(name:find "^[%a_][%w_]*$" and environments or {}) do
      local ok, value = pcall(index, environment, name)
      if ok and value ~= nil then
        self:add(name)
        self:add(value)
      end
    end
  end
end

---@param f function
function Walk:visit_function(f)
  local stock_name, parameters = origin.of(f)
  local parts = origin.parts(f)
  if stock_name then
    self:add(stock_name)
    return self:add(parameters)
  elseif parts then
    return self:add(parts)
  elseif IS_C[f] then
    return
  end
  local code, environments = string.dump(f, true), { math, string, table }
  self:add(code)
  for i = 1, debug.getinfo(f, "u").nups do
    local name, value = debug.getupvalue(f, i)
    if name == "_ENV" or rawequal(value, _G) then
      table.insert(environments, value)
    else
      self:add(value)
    end
  end
  self:add_named(code, environments)
end

--- As much of a value as can be hashed with no walk.
---@param value any
---@return integer
function Walk:outline(value)
  local code = type(value) == "function" and not IS_C[value] and string.dump(value, true)
  return (core.digest(type(value) == "table" and value or { code or value }, self.known))
end

--- Objects have no order of their own, so such keys go by what is plain in their entries.
---@param t table
---@param keys any[]
function Walk:sort_keys(t, keys)
  local ranks = {}
  for _, key in ipairs(keys) do
    local is_object = type(key) == "table" or type(key) == "function"
    ranks[key] =
      self:outline(is_object and { self:outline(key), self:outline(rawget(t, key)) } or key)
  end
  table.sort(keys, function(a, b)
    return ranks[a] < ranks[b]
  end)
end

local COLLECTED = { table = true, ["function"] = true, userdata = true, thread = true }

--- A weak table without the entries that depend on what the collector has left.
---@param t table
---@param mode string
---@return table
local function lasting_entries(t, mode)
  local entries = {}
  for key, value in next, t do
    local may_go = mode:find "k" and COLLECTED[type(key)]
      or mode:find "v" and COLLECTED[type(value)]
    if not may_go then
      entries[key] = value
    end
  end
  return entries
end

---@param t table
function Walk:visit_table(t)
  local metatable = debug.getmetatable(t)
  local mode = metatable and rawget(metatable, "__mode")
  t = type(mode) == "string" and lasting_entries(t, mode) or t
  local digest, keys = core.digest(t, self.known)
  self.parts[#self.parts + 1] = digest
  if metatable then
    self:add(metatable)
  end
  if keys then
    self:sort_keys(t, keys)
    for _, key in ipairs(keys) do
      self:add(key)
      self:add(rawget(t, key))
    end
  end
end

---@param strategy function
---@return string
local function hash(strategy)
  local walk = setmetatable({ parts = {}, names = well_known(), queue = {}, known = {} }, Walk)
  walk:add(strategy)
  for _, object in ipairs(walk.queue) do
    if type(object) == "table" then
      walk:visit_table(object)
    else
      walk:visit_function(object)
    end
  end
  return ("%016x"):format(walk:outline(walk.parts))
end

---@param strategy function
---@return string hash
---@return string old_hash as release 0.1.0 would have made it
function fingerprint.of(strategy)
  local now = hash(strategy)
  if first_hashes[now] then
    return first_hashes[now][1], first_hashes[now][2]
  end
  local name, parameters = origin.of(strategy)
  local known = name and not next(parameters or {}) and stock_hashes.of_plain_function(name)
  return now, known or old_fingerprint(strategy)
end

--- Lets a strategy, for as long as it stays as it is now, keep the hashes that it had before.
---@param strategy function
---@param before string
---@param old_before? string
function fingerprint.keep(strategy, before, old_before)
  local now = hash(strategy)
  first_hashes[now] = now ~= before and { before, old_before } or nil
end

return fingerprint
