-- Puts the library's messages, which speak to a programmer, in the words of the command line.
local flags = require "craps.cli.flags"

local wording = {}

local LIBRARY = debug.getinfo(1, "S").source:match "^(@.*)craps/cli/wording%.lua$" or "@"

local TERMS = {
  { "craps%.simulate%f[^%w_]", "'craps sim'" },
  { "craps%.exact%f[^%w_]", "'craps exact'" },
  { "%f[%w_-]max_memory%f[^%w_]", "--max-memory" },
  { "set 'rolls'", "set --rolls" },
  { "set layout to", "set --layout to" },
  { "left out of strict", "left out of --strict" },
}

--- The flag for an option of the API.
---@param key string
---@return string
function wording.flag(key)
  return "--" .. key:gsub("_", "-")
end

---@param rule string
---@param rest string such as "[12]"
---@return string
local function rule_flag(rule, rest)
  local has_own = flags.NAMED["--" .. rule] and rest == ""
  return (has_own and "--" or "--rule ") .. rule .. rest:gsub("%[(%d+)%]", ".%1")
end

--- A complaint about an option, as one about the flag that gave it.
---@param message string
---@param args table
---@return string
function wording.of_usage(message, args)
  local key = message:match "^([%l_]+) must " or message:match "^(weights)%["
  if key and flags.NAMED[wording.flag(key)] then
    local is_varied = args[key] == nil and args.vary
    return is_varied and "--vary " .. message or wording.flag(key) .. message:sub(#key + 1)
  elseif message:find "^unknown house rule" or message:find "^unknown commission" then
    return "--rule: " .. message
  elseif message:find "cannot be varied" or message:find "^vary " then
    return "--vary: " .. message
  end
  return (message:gsub("%f[%w_.]rules%.(%l+)(%S*)", rule_flag))
end

--- A line of the library's own code tells the user nothing.
---@param message string
---@return string
local function without_own_lines(message)
  for module in message:gmatch ".*(craps/[%w_/]+%.lua):%d+: " do
    local chunk = load("", LIBRARY .. module) --[[@as function]]
    local place = debug.getinfo(chunk, "S").short_src:gsub("%p", "%%%0")
    message = message:gsub(place .. ":%d+: ", "")
  end
  return message
end

--- A replay of the whole session would stop with the same error, and show nothing.
---@param message string
---@return string
local function replay_hint(message)
  local session, roll, seed = message:match "^session (%d+), roll (%d+) %(seed (%d+)%)[^\n]*$"
  if not session or roll == "1" then
    return ""
  end
  local hint =
    "\n'craps replay' shows what led to it: --seed %s --session %s --rolls %d --no-runout"
  return hint:format(seed, session, tonumber(roll) - 1)
end

--- Any error, in at most two lines.
---@param message string
---@return string
function wording.of_error(message)
  local brief = without_own_lines(message:match "^[^\n]*\n?[^\n]*")
  for _, term in ipairs(TERMS) do
    brief = brief:gsub(term[1], term[2])
  end
  brief = brief:gsub("\n$", "")
  return brief .. replay_hint(brief)
end

return wording
