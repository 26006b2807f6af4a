-- Reads the JSON of a simulation back, and refuses whatever craps did not write that way.
local craps = require "craps"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local internal = require "craps.internal"
local json = require "craps.report.json"
local schema = require "craps.report.schema"
local shards = require "craps.cli.shards"

local check, data, limits = internal.check, internal.data, internal.limits

local result_file = {}

local MEBIBYTES = 1024

--- The type of each setting that a report shows; "?" marks those that may be absent.
local SETTINGS = {
  strategy = "table",
  seed = "number",
  bankroll = "number",
  win_goal = "number?",
  stop_loss = "number?",
  rolls = "number?",
  shooters = "number?",
  runout = "boolean",
  variant = "string",
  rules = "table",
  strict = "table",
}
local STRATEGY = { name = "string?", params = "table?", hash = "string" }
local RULES = { min = "number", max = "number", chip = "number" }

---@param map any
---@param name string
---@param types table<string, string>
local function check_types(map, name, types)
  check.type(map, name, "table")
  for _, key in ipairs(check.keys(types)) do
    if map[key] ~= nil or not types[key]:find "?" then
      check.type(map[key], name .. "." .. key, types[key]:match "%a+")
    end
  end
end

--- JSON has turned keys such as the 12 of `field` into strings.
---@param map table
---@return table
local function with_number_keys(map)
  local copy = {}
  for key, value in pairs(map) do
    local number = type(key) == "string" and key:find "^%d+$" and math.tointeger(tonumber(key))
    copy[number or key] = type(value) == "table" and with_number_keys(value) or value
  end
  return copy
end

---@param whole any
---@param ranges { first: integer, last: integer }[]
local function check_whole(whole, ranges)
  check.type(whole, "part_of", "table")
  whole.first = check.integer(whole.first, "part_of.first", 1, ranges[1].first)
  local least = ranges[#ranges].last - whole.first + 1
  whole.sessions = check.integer(whole.sessions, "part_of.sessions", least, limits.sessions)
  local most = math.min(shards.LIMIT, whole.sessions)
  whole.shards = check.integer(whole.shards, "part_of.shards", 1, most)
end

--- The tally has a checksum, and the other figures are worked out from it again.
---@param r table
local function check_contents(r)
  check_types(r.settings, "settings", SETTINGS)
  check_types(r.settings.strategy, "settings.strategy", STRATEGY)
  check_types(r.settings.rules, "settings.rules", RULES)
  craps.dice { seed = 1, weights = r.settings.weights }
  check.choice(r.engine, "engine", { "compiled", "direct" })
  local tally <close> = check.call(internal.tally, check.type(r.tally, "tally", "string"))
  local figures = check.call(tally.figures, tally)
  if
    r.sessions ~= figures.sessions or data.canonical(r.totals) ~= data.canonical(figures.totals)
  then
    check.fail "its figures do not agree with its tally"
  end
  if r.part_of ~= nil then
    check_whole(r.part_of, (tally:ranges()))
  end
  r.settings = with_number_keys(r.settings)
end

--- Why a file's JSON is no result to merge, if it is not.
---@param r any
---@return string?
local function objection(r)
  if type(r) ~= "table" or type(r.format) ~= "number" then
    return "is not a result of 'craps sim --format json'"
  elseif r.format > schema.FORMAT then
    local text = "is in format %s, from a newer release of craps; this one reads format %d"
    return text:format(r.format, schema.FORMAT)
  elseif r.format ~= schema.FORMAT then
    return ("is damaged: there is no format %s"):format(r.format)
  elseif r.kind ~= nil and r.kind ~= "result" then
    return ("is a report of the kind %s, not a result of 'craps sim'"):format(check.show(r.kind))
  elseif r.engine == "exact" then
    return "is an exact result, which has no sessions to merge"
  end
  local ok, problem = pcall(check_contents, r)
  return not ok and ("cannot be used: %s"):format(problem) or nil
end

--- The parts of a result that merging needs.
---@param path string
---@return table
function result_file.read(path)
  local text = files.read(path, MEBIBYTES)
  local name = files.name(path)
  local r, problem = json.decode(text)
  if not text:find "%S" then
    errors.fail("%s is empty", name)
  elseif problem then
    errors.fail("%s is truncated, damaged or not JSON: %s", name, problem)
  end
  problem = objection(r)
  if problem then
    errors.fail("%s %s", name, problem)
  end
  r.distribution, r.survival = nil, nil -- large, and worked out again from the tally
  return r
end

return result_file
