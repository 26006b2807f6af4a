-- craps edge
local check = require "craps.base.check"
local craps = require "craps"
local errors = require "craps.cli.errors"
local houses = require "craps.game.house"
local options = require "craps.cli.options"

--- The bets that odds go behind, here or where they travel.
---@param layout craps.Layout
---@return table<string, boolean>
local function line_bets(layout)
  local backed = {}
  for _, spot in pairs(layout) do
    backed[spot.flat or ""] = true
  end
  for name, spot in pairs(layout) do
    for _, to in pairs(spot.travels or {}) do
      backed[name] = backed[name] or backed[to]
    end
  end
  return backed
end

--- Leaves out spots such as dont_come4, which favours the player but where nobody can bet.
---@param layout craps.Layout
---@return string[]
local function open_bets(layout)
  local names = {}
  for _, name in ipairs(check.keys(layout)) do
    names[#names + 1] = layout[name].when ~= "never" and name or nil
  end
  return names
end

--- A bet that has no edge, as loaded dice may never decide it, does not hide the others.
---@param bets string[]
---@param edge_of fun(bet: string): table
---@return table[]
local function best_first(bets, edge_of)
  local edges, problems = {}, {}
  for _, bet in ipairs(bets) do
    local ok, edge = pcall(edge_of, bet)
    errors.check_interrupt()
    if ok then
      edge.bet, edges[#edges + 1] = bet, edge
    else
      problems[#problems + 1] = edge
    end
  end
  if #edges == 0 and problems[1] then
    error(problems[1])
  end
  for _, each in ipairs(problems) do
    errors.warn("left out of the list: %s", each)
  end
  table.sort(edges, function(a, b)
    return a.edge < b.edge or a.edge == b.edge and a.bet < b.bet
  end)
  return edges
end

return function(args)
  local given = options.house(args)
  local house = options.check(args, houses.find, given)
  local backed = line_bets(house.variant.layout)
  local with_odds = args.with_odds or args.odds and (not args.bet or backed[args.bet]) or nil
  local settings = {
    variant = house.variant.name,
    rules = house.rules,
    weights = given.weights,
    amount = args.amount,
    odds = with_odds,
  }
  local function edge_of(bet)
    given.amount, given.odds = args.amount, (args.bet or backed[bet]) and with_odds
    return (options.check(args, craps.edge, bet, given))
  end

  return function()
    if args.bet then
      return { kind = "edge", bet = args.bet, edge = edge_of(args.bet), settings = settings }
    end
    local edges = best_first(open_bets(house.variant.layout), edge_of)
    return { kind = "edges", edges = edges, settings = settings }
  end
end
