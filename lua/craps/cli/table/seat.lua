-- The player's place at the table, with what the dealers remember about it.
local Menu = require "craps.cli.table.menu"
local colour = require "craps.report.colour"
local format = require "craps.report.format"
local internal = require "craps.internal"
local terminal = require "craps.cli.terminal"

---@class craps.cli.Seat
---@field t craps.Table
---@field house craps.House
---@field menu craps.cli.Menu
---@field context table the command's: variant, colour, unicode and interactive
---@field args table the command line
---@field width integer of the screen
---@field weights? integer[][] of loaded dice
---@field start number the worth on sitting down
---@field peak number the highest worth
---@field trough number the lowest worth
---@field fallen table<string, number> the bets that last came down, with their stakes
---@field rolls craps.Roll[] since sitting down
---@field saved_in? string the file that it was last saved to, or resumed from
---@field record? craps.cli.Record
---@field failed? boolean a record could not be written
---@field refused? boolean the house turned down a move of the latest command
---@field left? boolean
---@field shown? string the layout as it was last drawn
local Seat = {}
Seat.__index = Seat

---@param t craps.Table
---@param args table
---@param context table
---@return craps.cli.Seat
function Seat.new(t, args, context)
  local house, weights = internal.setting_of(t)
  return setmetatable({
    t = t,
    house = house,
    menu = Menu.new(house.variant.layout, t),
    args = args,
    context = context,
    width = context.width or terminal.USUAL_WIDTH,
    saved_in = args.resume,
    weights = weights,
    start = t.worth,
    peak = t.worth,
    trough = t.worth,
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
  for name in self.t:bets() do
    names[#names + 1] = (not wanted or wanted(name, self.menu.layout[name])) and name or nil
  end
  return names
end

--- Catches up with a move or a roll.
function Seat:take_stock()
  self.peak = math.max(self.peak, self.t.worth)
  self.trough = math.min(self.trough, self.t.worth)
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
---@return string
function Seat:standing()
  local net = Seat.difference(self.t.worth, self.start)
  return net == 0 and "even" or (net > 0 and "up " or "down ") .. format.money(math.abs(net))
end

---@param style craps.report.Style
---@param text string
---@return string
function Seat:paint(style, text)
  return self.context.colour and colour.paint(style, text) or text
end

return Seat
