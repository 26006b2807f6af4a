-- The command that takes or lays odds.
local choice = require "craps.cli.table.choice"
local console = require "craps.cli.console"
local dealer = require "craps.cli.table.dealer"
local format = require "craps.report.format"
local words = require "craps.cli.table.words"

local MULTIPLES = { single = "1 x", double = "2 x", triple = "3 x", max = "", full = "" }

--- The odds spots whose flat bet is up, among those that the words mean.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[] without "odds"
---@return string[]?
local function open_odds(seat, list)
  local flats = #list == 0 and seat:bets() or choice.meant(seat, list)
  local is_up = {}
  for _, name in ipairs(flats or {}) do
    is_up[name] = true
  end
  if table.concat(words.numbers(list) or {}, " ") == tostring(seat.t.point) then
    is_up.pass, is_up.dont_pass = true, true
  end
  local names = {}
  for _, name in ipairs(seat.menu.names) do
    names[#names + 1] = is_up[seat.menu.layout[name].flat] and seat.t:can_bet(name) and name or nil
  end
  return flats and names
end

--- "lay odds" means those behind the don'ts.
---@param seat craps.cli.Seat
---@param names string[]
---@return string[]
local function only_lays(seat, names)
  local lays = {}
  for _, name in ipairs(names) do
    lays[#lays + 1] = seat.menu.layout[name].lays and name or nil
  end
  return lays
end

--- Takes "2x", "x2", "double" or "max" off the end of the words.
---@param list craps.cli.Word[]
---@return craps.cli.Word[] rest
---@return number? multiple
local function split_multiple(list)
  local text = " " .. words.join(list)
  for word, times in pairs(MULTIPLES) do
    text = text:gsub(" " .. word .. "%f[%A]", " " .. times)
  end
  local before, multiple, after = text:match "^(.-) ([%d.]+) x%f[%A](.*)$"
  if not multiple then
    before, multiple, after = text:match "^(.-) x ([%d.]+)(.*)$"
  end
  if multiple then
    return words.split(before .. after), tonumber(multiple)
  end
  -- Splitting anew would forget which numbers had a $.
  return text == " " .. words.join(list) and list or words.split(text), nil
end

--- "odds", "odds 20", "come odds 2x", "come odds 6 20". In "come odds 6" the 6 is a bet's
--- number if there is such a bet, and otherwise an amount.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[] without "odds"
return function(seat, list)
  local is_lay = list[1] and list[1].text == "lay"
  local rest, multiple = split_multiple(words.slice(list, is_lay and 2 or 1))
  local names = open_odds(seat, rest)
  local last, before = rest[#rest], rest[#rest - 1]
  local names_a_bet = before and not before.is_number and not last.is_money and #(names or {}) > 0
  local amount
  if not multiple and last and last.is_number and not names_a_bet then
    names = open_odds(seat, words.slice(rest, 1, #rest - 1))
    amount = words.amount(last)
  end
  names = names and is_lay and only_lays(seat, names) or names
  if not names then
    words.mistake "Type 'odds' for the most allowed, or 'odds 20', 'odds 2x' or 'come odds 6 20'."
  elseif #names == 0 then
    words.mistake "Odds go behind a line bet that has a point, and you have no such bet."
  end
  for _, name in ipairs(names or {}) do
    if amount then
      dealer.set(seat, name, amount)
    elseif not dealer.attempt(seat, "odds", seat.menu.layout[name].flat, multiple) then
      console.say(("%s: still %s."):format(seat:title(name), format.money(seat.t:amount(name))))
    end
  end
end
