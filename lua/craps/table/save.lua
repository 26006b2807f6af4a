-- t:save(): a whole table as lines of text. docs/games.md has the format.
local check = require "craps.base.check"
local core = require "craps.core"
local dice = require "craps.game.dice"
local houses = require "craps.game.house"
local machines = require "craps.game.machines"
local throws = require "craps.game.throws"
local variants = require "craps.game.variant"
local words = require "craps.table.words"

local word, money = words.write, words.write_money

--- A stock variant goes by its name alone, so that a release with more bets opens the table.
---@param definition craps.Definition
---@return string
local function variant_line(definition)
  if variants.is_stock(definition) then
    return "variant " .. definition.name
  end
  return ("variant %s own %s"):format(word(definition.name), variants.hash(definition))
end

--- A line for each value in a rule, after the keys that lead to it.
---@param lines string[]
---@param path string
---@param value any
local function add_rule(lines, path, value)
  if type(value) ~= "table" then
    lines[#lines + 1] = path .. " " .. word(value)
    return
  end
  for _, key in ipairs(check.keys(value)) do
    add_rule(lines, path .. " " .. word(key), value[key])
  end
end

---@param house craps.House
---@param bet craps.SavedBet
---@return string
local function bet_line(house, bet)
  local line = { "  bet", word(bet.name), money(bet.amount) }
  line[#line + 1] = bet.call
  line[#line + 1] = bet.locked and "locked" or nil
  if bet.state ~= 0 then
    line[#line + 1] = "state " .. word(machines.state_word(house, bet.name, bet.state))
  end
  return table.concat(line, " ")
end

---@param lines string[]
---@param house craps.House
---@param seat craps.Table
local function add_seat(lines, house, seat)
  local place = core.get_place(seat)
  if seat.name then
    lines[#lines + 1] = "  name " .. word(seat.name)
  end
  lines[#lines + 1] = "  cash " .. money(place.cash)
  lines[#lines + 1] = "  shooter_net " .. money(place.shooter_net)
  for _, bet in ipairs(place.bets) do
    lines[#lines + 1] = bet_line(house, bet)
  end
  for _, result in ipairs(place.results) do
    local name, stake = word(result.name), money(result.stake)
    local effect = result.to and word(result.to) or money(result.profit)
    lines[#lines + 1] = ("  settled %s %s %s %s"):format(name, stake, result.verdict, effect)
  end
end

---@param t craps.Table
---@return string
return function(t)
  local core_house, own_dice = core.table_setting(t)
  local house, hand = houses.of(core_house), core.get_hand(t)
  local lines = { ("%s %d"):format(words.TITLE, words.VERSION), variant_line(house.variant) }
  local function add(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  add_rule(lines, "rule", house.rules)
  add("dice %s", dice.save(own_dice))
  add("rolls %d", hand.rolls)
  add("shooter %d", hand.shooter)
  add("shooter_rolls %d", hand.shooter_rolls)
  if hand.last then
    add("last %s %s", throws.WORDS[hand.last], hand.last_point == 0 and "off" or hand.last_point)
  end
  add("point %s", hand.point == 0 and "off" or hand.point)
  for _, seat in ipairs(t.seats) do
    add(seat == t and "seat saved" or "seat")
    add_seat(lines, house, seat)
  end
  add("end %d\n", #lines + 1)
  return table.concat(lines, "\n")
end
