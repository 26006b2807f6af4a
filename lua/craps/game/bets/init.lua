-- The stock bets. They are declarations like a user's, with a few more fields that
-- craps.variant does not accept. Each file adds its bets to the layout of a line.

---@class craps.Spot
---@field on_roll fun(roll: craps.Roll, state: any, terms: any): string?, any?, any?
---@field when? string also "never": bets only travel there
---@field start? integer|string
---@field stays_up? boolean
---@field lock? "once_seen"|"on_point"|"always" when it cannot be lowered
---@field has_minimum? boolean the table minimum applies
---@field sleeps? boolean it is off during a come-out
---@field commission? "stake"|"win" what the commission is a part of
---@field flat? string for odds: the bet that they lie behind
---@field lays? boolean for odds: the limit is on the win
---@field travels? table<integer, string> where `"travel", number` takes it
---@field has_one_pay? boolean so the `pays` rule can replace it
---@field levels? table a pay table, which the `pays` rule is laid over; it becomes the terms
---@field terms? fun(rules: craps.Rules, pay_of: fun(name: string): craps.Pay?): any
---@field declared? table for a user's bet: what was written
---@field machine? userdata for a user's bet: it is tabulated when it is declared

---@alias craps.Layout table<string, craps.Spot>

local bets = {}

--- Every stock bet that makes sense with this line.
---@param line craps.Line
---@return craps.Layout
function bets.layout(line)
  local layout = {}
  for _, part in ipairs { "line_bets", "number_bets", "one_roll_bets", "side_bets" } do
    require("craps.game.bets." .. part)(layout, line)
  end
  return layout
end

--- A spot's family is its name without the digits.
---@param name string
---@return string
function bets.family(name)
  local family = name:gsub("%d", "")
  return family == "" and name or family
end

--- The verdict of a bet that is decided: it wins if there is a pay.
---@param pay craps.Pay|false|nil
---@return string, craps.Pay?
function bets.win_or_lose(pay)
  return pay and "win" or "lose", pay or nil
end

return bets
