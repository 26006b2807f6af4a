-- Works out which command or bet a player's words are, and carries it out.
local Record = require "craps.cli.table.record"
local console = require "craps.cli.console"
local files = require "craps.cli.files"
local help = require "craps.cli.table.help"
local internal = require "craps.internal"
local moves = require "craps.cli.table.moves"
local odds = require "craps.cli.table.odds"
local options = require "craps.cli.options"
local stickman = require "craps.cli.table.stickman"
local words = require "craps.cli.table.words"

local check = internal.check

---@alias craps.cli.Action fun(seat: craps.cli.Seat, list: craps.cli.Word[], text: string)

---@type table<string, craps.cli.Action>
local COMMANDS = {
  bets = help.bets,
  down = moves.down,
  help = help.help,
  move = moves.move,
  press = moves.press,
  preview = help.preview,
  rules = help.rules,
}

-- stylua: ignore
local SYNONYMS = {
  r = "roll", throw = "roll", shoot = "roll", q = "quit", exit = "quit", leave = "quit",
  bye = "quit", h = "help", ["?"] = "help", edge = "help", take = "down", remove = "down",
  clear = "down", raise = "press", same = "again", ["repeat"] = "again", rebet = "again",
  working = "on", default = "normal", layout = "show", table = "show", status = "show",
  bankroll = "show",
}

-- These may also follow the bet: "place 6 off".
local AFTERWARDS = { down = true, off = true, on = true, normal = true }

---@param name string
---@param list craps.cli.Word[]
local function stands_alone(name, list)
  if #list > 0 then
    words.mistake("Type '%s' by itself.", name)
  end
end

function COMMANDS.roll(seat, list)
  list = words.without_fillers(list)
  local text = words.join(list):gsub(" and ", " "):gsub(" %+ ", " ")
  local a, b = text:match "^([1-6]) ?([1-6])$"
  if #list > 0 and not a then
    words.mistake "A roll is two faces from 1 to 6, as in 'roll 3 4'. Enter rolls the table's dice."
  end
  stickman.roll(seat, math.tointeger(tonumber(a)), math.tointeger(tonumber(b)))
end

for name, working in pairs { off = false, on = true, normal = "default" } do
  COMMANDS[name] = function(seat, list)
    moves.call(seat, list, working)
  end
end

function COMMANDS.again(seat, list)
  stands_alone("again", words.without_fillers(list))
  moves.again(seat)
end

function COMMANDS.show(seat, list)
  stands_alone("show", list)
  seat.shown = nil
end

function COMMANDS.quit(seat, list)
  stands_alone("quit", list)
  seat.left = true
end

function COMMANDS.record(seat, _, text)
  local path = text:match "^%S+%s+(.+)$"
  if seat.record then
    words.mistake("The rolls are already being written to %s.", seat.record.path)
  elseif not path then
    words.mistake "Name a file, as in 'record friday.csv'."
  end
  local record, problem = Record.open(path, seat.rolls)
  if not record then
    words.mistake("Not recorded: %s.", problem)
  end
  seat.record = record
  seat.failed = false
  console.say(("All the rolls, past and to come, go to %s."):format(path))
end

--- Only a saved table is ever written over.
function COMMANDS.save(seat, _, text)
  local path = text:match "^%S+%s+(.+)$" or seat.saved_in
  if not path or path == "-" then
    words.mistake "Name a file, as in 'save friday.table'."
  end
  local status = internal.system.status(path)
  local is_free = not status
    or status.kind == "file" and (status.size == 0 or pcall(options.saved_table, path, seat.args))
  if not is_free then
    words.mistake("Not saved: %s holds something other than a table like this one.", path)
  end
  local _, cause = files.writable(path)
  cause = cause or select(2, files.replace(path, seat.t:save()))
  if cause then
    words.mistake("Not saved: cannot write %s: %s.", path, cause)
  end
  seat.saved_in = path
  console.say(("The table is saved in %s. 'craps table --resume' goes on from it."):format(path))
end

---@param word craps.cli.Word?
---@return string?
local function command_of(word)
  local name = word and (SYNONYMS[word.text] or word.text)
  return COMMANDS[name] and name or nil
end

---@param seat craps.cli.Seat
---@param order craps.cli.Order?
---@return boolean?
local function is_own(seat, order)
  local spot = order and seat.menu.layout[order.spots[1]]
  return spot and spot.declared and true
end

--- A user's bet with an amount comes first, whatever else its name could be read as.
---@param seat craps.cli.Seat
---@param text string
---@return craps.cli.Order?
local function own_bet(seat, text)
  local name, amount = text:match "^(.*%S)%s+(%$?[%d.,]+)$"
  local spot = seat.menu.layout[name]
  local list = words.split(amount or "")
  if spot and spot.declared and #list == 1 and list[1].is_number then
    return { spots = { name }, amount = words.amount(list[1]) }
  end
  local order = seat.menu:order(words.split(text))
  return is_own(seat, order) and order and order.amount and order or nil
end

---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
local function bet(seat, list)
  local order = seat.menu:order(list)
  local has_odds = #words.without(list, { odds = true }) < #list
  if has_odds and not is_own(seat, order) then
    return odds(seat, words.without(list, { odds = true, behind = true, take = true }))
  end
  moves.bet(seat, order or seat.menu:explain(list, check.keys(COMMANDS)))
end

--- Carries out one command. A slip raises its message.
---@param seat craps.cli.Seat
---@param text string
return function(seat, text)
  local list = words.split(text)
  local order = own_bet(seat, text)
  local first, last = command_of(list[1]), command_of(list[#list])
  local takes_odds = words.join(list):find "^take .*odds" and not text:lower():find "down"
  if order then
    moves.bet(seat, order)
  elseif first and not takes_odds then
    local rest = words.slice(list, 2)
    if first == "down" then -- "take down the 8", "take the 8 off"
      rest = words.without(rest, { down = true, off = true })
    end
    COMMANDS[first](seat, rest, text)
  elseif AFTERWARDS[last] and not seat.menu:spots(list) or last == "off" then
    COMMANDS[last](seat, words.slice(list, 1, #list - 1), text)
  else
    bet(seat, list)
  end
end
