-- Reads the text of a saved table into plain data. Whether such a table can be is for restore.lua.
local check = require "craps.base.check"
local core = require "craps.core"
local throws = require "craps.game.throws"
local words = require "craps.table.words"

local reader = {}

--- Money is in cents, and a point that is off is 0.
---@class craps.SavedTable: craps.SavedHand
---@field variant { name: string, hash: string? }
---@field rules table
---@field dice string
---@field seats craps.SavedSeat[]
---@field missing integer how many fewer lines it has than its last one says

---@class craps.SavedSeat: craps.SavedPlace
---@field name? string
---@field saved boolean

--- A rule and its keys: `rule pays replay 6 3 75` is the deepest.
local RULE_WORDS = 6

---@param format string
---@param ... any
---@return any never
function reader.impossible(format, ...)
  return check.fail("the saved table is impossible: " .. format, ...)
end

---@param format string
---@param ... any
function reader.cut(format, ...)
  check.fail("the saved table is cut short: " .. format, ...)
end

---@param word string?
---@return integer?
local function read_count(word)
  local count = word and word:find "^[0-9]+$" and tonumber(word)
  return math.type(count) == "integer" and count or nil --[[@as integer?]]
end

---@param word string?
---@return integer?
local function read_point(word)
  return word == "off" and 0 or read_count(word)
end

---@param word string?
---@return string?
local function read_text(word)
  local text = words.read(word)
  return type(text) == "string" and text or nil
end

--- Takes the words of a line into what it belongs to; false or nil if they make no sense. A line
--- that may be given only once is kept under its first word.
---@alias craps.LineReader fun(line: string[], into: table): any

--- For a line of one value.
---@param read fun(word: string?): any
---@return craps.LineReader
local function single(read)
  return function(line, into)
    into[line[1]] = read(line[2])
    return #line == 2 and into[line[1]]
  end
end

---@type table<string, craps.LineReader>
local OF_TABLE = {
  rolls = single(read_count),
  shooter = single(read_count),
  shooter_rolls = single(read_count),
  point = single(read_point),
}

function OF_TABLE.variant(line, saved)
  saved.variant = { name = read_text(line[2]), hash = line[4] }
  return saved.variant.name and (#line == 2 or #line == 4 and line[3] == "own")
end

function OF_TABLE.rule(line, saved)
  if #line < 3 or #line > RULE_WORDS then
    return false
  end
  local within = saved.rules
  for i = 2, #line - 1 do
    local key, is_last = words.read(line[i]), i == #line - 1
    if key == nil or within[key] ~= nil and (is_last or type(within[key]) ~= "table") then
      return false
    elseif is_last then
      within[key] = words.read(line[#line])
    else
      within[key] = within[key] or {}
    end
    within = within[key]
  end
  return within ~= nil
end

function OF_TABLE.dice(line, saved)
  saved.dice = table.concat(line, " ", 2)
  return true
end

function OF_TABLE.last(line, saved)
  local byte = throws.BYTES[line[2]]
  saved.last = byte and byte:byte()
  saved.last_point = read_point(line[3])
  return #line == 3 and saved.last and saved.last_point
end

function OF_TABLE.seat(line, saved)
  if #saved.seats == core.limits.seats then
    reader.impossible("it has more seats than the limit of %d", core.limits.seats)
  end
  table.insert(saved.seats, { saved = line[2] == "saved", bets = {}, results = {} })
  return #line == (line[2] == "saved" and 2 or 1)
end

---@type table<string, craps.LineReader>
local OF_SEAT = {
  name = single(read_text),
  cash = single(words.read_money),
  shooter_net = single(words.read_money),
}

function OF_SEAT.bet(line, seat)
  local bet = { name = read_text(line[2]), amount = words.read_money(line[3]) }
  local at = 4 -- the first of the words that may be left out
  if line[at] == "on" or line[at] == "off" then
    bet.call = line[at]
    at = at + 1
  end
  if line[at] == "locked" then
    bet.locked = true
    at = at + 1
  end
  if line[at] == "state" then
    bet.state = words.read(line[at + 1])
    at = bet.state and at + 2 or at
  end
  table.insert(seat.bets, bet)
  return bet.name and bet.amount and at == #line + 1
end

function OF_SEAT.settled(line, seat)
  local result = { name = read_text(line[2]), stake = words.read_money(line[3]), verdict = line[4] }
  if result.verdict == "move" then
    result.to = read_text(line[5])
  else
    result.profit = words.read_money(line[5])
  end
  table.insert(seat.results, result)
  return #line == 5 and result.name and result.stake and (result.to or result.profit)
end

--- The text between the first line and the last, and how many lines the last says that there are.
---@param text string
---@return string body
---@return integer lines
local function open(text)
  local start = text:find("[^ \t\r\n]", text:find "^\u{FEFF}" and 4 or 1) or #text + 1
  local version, after = text:match("^" .. words.TITLE .. " ([0-9]+)[ \t]*()[\r\n]", start)
  if not version then
    local first_line = ("%s %d"):format(words.TITLE, words.VERSION)
    if first_line:find(text:sub(start), 1, true) == 1 then
      reader.cut "it ends within its first line"
    end
    check.fail("this is not a saved table, which begins with the line '%s'", first_line)
  elseif tonumber(version) > words.VERSION then
    local cause = "is of version %s, newer than this release of craps can read (version %d)"
    check.fail("the saved table " .. cause, version:sub(1, 20), words.VERSION)
  elseif tonumber(version) < 1 then
    reader.impossible "there is no version 0"
  end
  local stop, count, rest = text:match("()[\r\n]end ([0-9]+)()", after)
  if not stop then
    reader.cut "its last line, 'end' and the number of lines, is missing"
  elseif text:find("[^ \t\r\n]", rest) then
    reader.impossible "there is more text after its 'end'"
  end
  return text:sub(after, stop), read_count(count) or math.maxinteger
end

---@param within table
---@param keys string[]
---@param where string
local function require_lines(within, keys, where)
  for _, key in ipairs(keys) do
    if not within[key] then
      reader.impossible("%s has no line for '%s'", where, key)
    end
  end
end

---@param text string
---@return craps.SavedTable
function reader.read(text)
  local body, expected = open(text)
  local saved, number = { rules = {}, seats = {} }, 1
  for written in body:gmatch "[^ \t\r\n][^\r\n]*" do
    number = number + 1
    local line = words.split(written) or {}
    local key, seat = line[1], saved.seats[#saved.seats]
    local read, into = OF_TABLE[key], saved
    if seat and OF_SEAT[key] then
      read, into = OF_SEAT[key], seat
    end
    if not read or into[key] or not read(line, into) then
      reader.impossible("line %d is repeated or makes no sense: %s", number, check.show(written))
    end
  end
  saved.missing = expected - (number + 1)
  if expected <= (number + 1) // 10 then -- its digits were cut off
    reader.cut("it has %d lines, but ends with 'end %d'", number + 1, expected)
  end
  require_lines(saved, { "variant", "dice", "rolls", "shooter", "shooter_rolls", "point" }, "it")
  for place, seat in ipairs(saved.seats) do
    require_lines(seat, { "cash", "shooter_net" }, "seat " .. place)
  end
  return saved
end

return reader
