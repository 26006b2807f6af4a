-- The stock bets. They are declarations like a user's, with a few more fields that
-- craps.variant does not accept. Each file adds its bets to the layout of a line.

---@class craps.Spot
---@field on_roll? fun(roll: craps.Roll, state: any, terms: any): string?, any?, any?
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
---@field pays? table by outcome; without it, `on_roll` returns the pays themselves
---@field pays_under? fun(rules: craps.Rules): craps.PayTable its own, if other rules set them
---@field terms? fun(rules: craps.Rules, pays: craps.PayTable?): any what it is tabulated for
---@field checklist? fun(terms: any): table in place of `on_roll`: see side_bets.lua
---@field about? string
---@field declared? table for a user's bet: what was written
---@field machine? userdata for a user's bet: it is tabulated when it is declared

---@alias craps.Layout table<string, craps.Spot>

local bets = {}

--- A spot's family is its name without the digits.
---@param name string
---@return string
function bets.family(name)
  local family = name:gsub("%d", "")
  return family == "" and name or family
end

--- What a house rule says of a spot. An entry for its own name comes before one for its family.
---@param rule table<string, any>
---@param name string
---@return any
function bets.entry_for(rule, name)
  if rule[name] ~= nil then
    return rule[name]
  end
  return rule[bets.family(name)]
end

return bets
