-- Reads a file of rolls: decodes it, finds which form it has, and hands it to that form's reader.
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local find_preamble = require "craps.rolls.preamble"
local header_role = require("craps.rolls.header").role
local read_columns = require "craps.rolls.columns"
local read_freehand = require "craps.rolls.freehand"
local roll = require "craps.rolls.roll"
local rows = require "craps.rolls.rows"
local text = require "craps.rolls.text"
local transcript = require "craps.rolls.transcript"

local rolls = { MEBIBYTES = 64 }

-- For the command, which reads JSON too.
rolls.attempt, rolls.from_utf16, rolls.split = roll.attempt, text.from_utf16, rows.split
rolls.role = header_role

local MOST_COPIES = 1000000 -- a table for each roll of a longer list would take gigabytes
local SAMPLE_BYTES = 1 << 17 -- enough to hold every line of 36 pairs
local MOST_COLUMNS = 16384 -- as in a spreadsheet

---@alias craps.RollLayout "faces"|"totals"

---@class craps.ParseOptions
---@field layout? craps.RollLayout what bare numbers are, where no header says
---@field columns? (string|integer)[] by heading or number: two of a die each, or one of whole rolls
---@field name? string the file's name, for messages
---@field warn? fun(message: string) is told of each comment that may be a row

---@param throw craps.Throw
---@return craps.Throw
local function read_only(throw)
  return setmetatable({}, {
    __metatable = false,
    __index = throw,
    __pairs = function()
      return next, data.copy(throw)
    end,
    __newindex = errors.worded(function()
      check.fail("in a list of over %d rolls each is read-only: replace it instead", MOST_COPIES)
    end),
  })
end

--- A short cut for what programs export: a long file of the same few dozen lines, each one roll.
--- `read` says what those lines mean at the top of the file, and the rest are looked up.
---@param body string
---@param read fun(part: string, warn: function): craps.Throw[]
---@return craps.Throw[]? nil if the file is not like that
local function look_up(body, read)
  local top = #body > 2 * SAMPLE_BYTES and body:sub(1, SAMPLE_BYTES):match "^[%d%s,;+=-]*\n" or ""
  local list = top ~= "" and roll.attempt(read, top, function() end) or {}
  local meanings, count = {}, 0
  for line in top:gmatch "[^\n]+" do -- one that starts with a digit has a roll, or half of one
    count = count + 1
    meanings[line] = list[count]
    if not line:find "^%d" then
      return nil
    end
  end
  if count ~= #list or #top < SAMPLE_BYTES // 2 then
    return nil
  end
  count = 0
  for line in body:gmatch "[^\n]+" do
    local throw = meanings[line]
    if not throw then
      return nil
    end
    count = count + 1
    list[count] = throw
  end
  return list
end

--- Whether a text is JSON with objects in it. Lists of numbers alone are freehand.
---@param body string
---@return boolean
function rolls.has_records(body)
  return body:find '^[%s[]*{%s*"[^"\n]*"%s*:' ~= nil
end

--- The rolls in a file, for options that have been checked. It raises a craps.rolls.Fault.
---@param bytes string
---@param options craps.ParseOptions
---@param warn fun(line: integer, message: string)
---@return craps.Throw[]
function rolls.read(bytes, options, warn)
  if #bytes > rolls.MEBIBYTES << 20 then
    roll.refuse(nil, "the file is over the limit of %d MiB", rolls.MEBIBYTES)
  end
  local body = text.decode(bytes)
  if rolls.has_records(body) then
    roll.refuse(nil, "the file is JSON: the command reads it, and a program must decode it first")
  end
  local above, header = find_preamble(body, options.columns)
  local function read(part, tell)
    if header == "transcript" then
      return transcript.read(part, above.number + 1)
    elseif type(header) == "table" then
      return read_columns(part, above.number + 1, header, options.layout, tell)
    end
    return read_freehand(part, above.number + 1, { layout = options.layout, warn = tell })
  end
  body = above.stop > 0 and body:sub(above.stop + 1) or body
  local list = look_up(body, read) or read(body, warn)
  if #list == 0 then
    roll.refuse(nil, "the file holds no rolls")
  end
  -- The rolls become the caller's own, so that changing one cannot change another.
  local views = #list > MOST_COPIES and text.memo(read_only)
  for i = 1, #list do
    local throw = list[i]
    list[i] = views and views[throw]
      or throw.a and { a = throw.a, b = throw.b, sum = throw.sum }
      or { sum = throw.sum, hard = throw.hard }
  end
  return list
end

--- How a message about a file starts.
---@param name string?
---@param line integer?
---@return string
function rolls.place(name, line)
  local place = line and (name and name .. ":" or "line ") .. line or name
  return place and place .. ": " or ""
end

---@param options? craps.ParseOptions
---@return craps.ParseOptions
function rolls.check(options)
  local given = check.options(options, { "layout", "columns", "name", "warn" })
  if given.layout ~= nil then
    check.choice(given.layout, "layout", { "faces", "totals" })
  end
  check.type(check.default(given.name, ""), "name", "string")
  check.type(check.default(given.warn, print), "warn", "function")
  if given.columns ~= nil then
    local count, wanted = check.list(given.columns, "columns"), {}
    if count < 1 or count > 2 then
      local cause = "%s must name two columns of a die each, or one of whole rolls, not %d"
      check.fail(cause, errors.option "columns", count)
    end
    for i, column in ipairs(given.columns) do
      local name = ("columns[%d]"):format(i)
      if type(column) == "number" then
        wanted[i] = check.integer(column, name, 1, MOST_COLUMNS)
      elseif type(column) == "string" and column:find "%S" then
        wanted[i] = roll.attempt(text.decode, column) or column -- as the file's headings are
      else
        check.expected(name, "a heading or a column's number", column)
      end
    end
    given.columns = wanted
  end
  return given
end

--- The rolls in the text of a file, or nil and a message if any of it is wrong or doubtful.
---@param bytes string
---@param options? craps.ParseOptions
---@param ... nil
---@return craps.Throw[]? rolls
---@return string? message
function rolls.parse(bytes, options, ...)
  check.type(bytes, "text", "string")
  check.no_more("parse_rolls", ...)
  local given = rolls.check(options)
  local list, fault = roll.attempt(rolls.read, bytes, given, function(line, message)
    return given.warn and given.warn(rolls.place(given.name, line) .. message)
  end)
  if fault then
    return nil, rolls.place(given.name, fault.line) .. errors.word(fault)
  end
  return list
end

return rolls
