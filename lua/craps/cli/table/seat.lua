-- The player's place at the table, with what the dealers remember about it.
local Menu = require "craps.cli.table.menu"
local check = require "craps.base.check"
local colour = require "craps.report.colour"
local craps = require "craps"
local format = require "craps.report.format"
local houses = require "craps.game.house"

---@class craps.cli.Seat
---@field t craps.Table
---@field house craps.House
---@field menu craps.cli.Menu
---@field context table the command's: variant, rules, weights, colour, width and interactive
---@field start number the bankroll at first
---@field peak number the highest worth
---@field trough number the lowest worth
---@field calls table<string, boolean> the bets that were called on or off
---@field fallen table<string, number> the bets that last came down, with their stakes
---@field rolls craps.Roll[]
---@field record? craps.cli.Record
---@field failed? boolean a record could not be written
---@field refused? boolean the house turned down a move of the latest command
---@field left? boolean
---@field shown? string the layout as it was last drawn
local Seat = {}
Seat.__index = Seat

---@param bankroll number?
---@param seed integer
---@param context table
---@return craps.cli.Seat
function Seat.new(bankroll, seed, context)
  local t = craps.table {
    bankroll = bankroll,
    variant = context.variant,
    rules = context.rules,
    dice = craps.dice { seed = seed, weights = context.weights },
  }
  local house = houses.find(context)
  return setmetatable({
    t = t,
    house = house,
    menu = Menu.new(house.variant.layout),
    context = context,
    start = t.worth,
    peak = t.worth,
    trough = t.worth,
    calls = {},
    fallen = {},
    rolls = {},
  }, Seat)
end

--- The stake of every bet that is up.
---@return table<string, number>
function Seat:stakes()
  local stakes = {}
  for name, amount in self.t:bets() do
    stakes[name] = amount
  end
  return stakes
end

--- The bets that are up, sorted, among those that `wanted` accepts.
---@param wanted? fun(name: string, spot: craps.Spot): any
---@return string[]
function Seat:bets(wanted)
  local names = {}
  for _, name in ipairs(check.keys(self:stakes())) do
    names[#names + 1] = (not wanted or wanted(name, self.menu.layout[name])) and name or nil
  end
  return names
end

--- Whether a bet will ignore the next roll.
---@param name string
---@return boolean
function Seat:is_off(name)
  if self.calls[name] ~= nil then
    return not self.calls[name]
  end
  return not self.t.point and houses.sleeps(self.house, name)
end

--- Catches up with a move or a roll. A call lasts only while its bet is on the table.
function Seat:take_stock()
  for name in pairs(self.calls) do
    if self.t:amount(name) == 0 then
      self.calls[name] = nil
    end
  end
  self.peak, self.trough = math.max(self.peak, self.t.worth), math.min(self.trough, self.t.worth)
end

--- A bet's name at the start of a sentence.
---@param name string
---@return string
function Seat:title(name)
  local label = self.menu:label(name)
  return self.menu.layout[name].declared and name ~= "pass" and label
    or (label:gsub("^%l", string.upper))
end

--- The difference of two amounts, free of the error of floats.
---@param a number
---@param b number
---@return number
function Seat.difference(a, b)
  return (format.cents(a) - format.cents(b)) / 100
end

--- "up $20", "down $5" or "even".
---@param worth? number the present one by default
---@return string
function Seat:standing(worth)
  local net = Seat.difference(worth or self.t.worth, self.start)
  return net == 0 and "even" or (net > 0 and "up " or "down ") .. format.money(math.abs(net))
end

---@param style craps.report.Style
---@param text string
---@return string
function Seat:paint(style, text)
  return self.context.colour and colour.paint(style, text) or text
end

return Seat
