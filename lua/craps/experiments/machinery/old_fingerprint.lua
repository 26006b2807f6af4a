-- A strategy's hash as release 0.1.0 made it, blind spots and all. It serves only to recognise the
-- results of that release, so it must never change.
local check = require "craps.base.check"
local core = require "craps.core"

local BUDGET = 2000 -- values; a strategy with more constants is told apart by the first of them

--- The globals that compiled code may read: those that have the name of one of its constants.
--- A short string is dumped as the byte 4, its length plus one in seven bits, and its text.
---@param code string
---@param environment table
---@return table<string, any>
local function globals_named(code, environment)
  local found = {}
  for size, name in code:gmatch "\4([^\4])([%a_][%w_]*)" do
    if size:byte() & 0x7F == #name + 1 then
      found[name] = rawget(environment, name)
    end
  end
  return found
end

---@param strategy function
---@return string
return function(strategy)
  local parts, seen, queue = {}, {}, {}
  for _, module in pairs(package.loaded) do
    seen[module] = type(module) == "table" and "module" or nil
  end

  local function add(value)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" then
      parts[#parts + 1] = (kind == "userdata" or kind == "thread") and kind or ("%q"):format(value)
      return
    elseif not seen[value] then
      queue[#queue + 1] = value
      seen[value] = "#" .. #queue
    end
    parts[#parts + 1] = seen[value]
  end

  local function add_function(f)
    if debug.getinfo(f, "S").what == "C" then
      return
    end
    local code = string.dump(f, true)
    parts[#parts + 1] = code
    for i = 1, debug.getinfo(f, "u").nups do
      local name, value = debug.getupvalue(f, i)
      add(name == "_ENV" and type(value) == "table" and globals_named(code, value) or value)
    end
  end

  local function add_table(t)
    local plain, count = {}, 0
    for key, value in next, t do
      count = count + 1
      if count > BUDGET then
        return
      elseif type(key) == "string" or type(key) == "number" then
        plain[key] = value
      end
    end
    for _, key in ipairs(check.keys(plain)) do
      add(key)
      add(plain[key])
    end
  end

  add(strategy)
  for _, object in ipairs(queue) do
    if #parts < BUDGET then
      (type(object) == "table" and add_table or add_function)(object)
    end
  end
  return core.hash(table.concat(parts, "\0"))
end
