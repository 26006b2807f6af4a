-- craps edge
local craps = require "craps"
local errors = require "craps.cli.errors"
local glossary = require "craps.cli.glossary"
local internal = require "craps.internal"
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

--- Whether a bet can only be there already, as dont_come4 always is, and dont_pass on a point.
---@param spot craps.Spot
---@param point? integer
---@return boolean
local function is_closed(spot, point)
  return spot.when == "never"
    or point ~= nil and (spot.when == "come_out" or spot.when == "new_shooter")
end

--- Leaves out the closed spots, some of which favour the player.
---@param layout craps.Layout
---@param point? integer
---@return string[]
local function open_bets(layout, point)
  local names = {}
  for _, name in ipairs(internal.check.keys(layout)) do
    names[#names + 1] = not is_closed(layout[name], point) and name or nil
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
    local ok, edge = errors.attempt(edge_of, bet)
    if ok then
      edge.bet = bet
      edges[#edges + 1] = edge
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

---@param layout craps.Layout
---@return table<string, string> by the name of each spot for odds
local function odds_families(layout)
  local families = {}
  for name, spot in pairs(layout) do
    families[name] = spot.flat and internal.family(name)
  end
  return families
end

return function(args)
  local given, house = options.checked_house(args)
  local layout = house.variant.layout
  local backed = line_bets(layout)
  local with_odds = args.with_odds or args.odds and (not args.bet or backed[args.bet]) or nil
  if args.lengths and not args.bet then
    errors.usage "--lengths needs one bet, as in craps edge pass --lengths 20"
  end
  given.amount = args.amount
  given.point = args.point
  given.lengths = args.lengths
  local settings = {
    variant = house.variant.name,
    rules = house.rules,
    weights = given.weights,
    amount = args.amount,
    odds = with_odds,
    point = args.point,
  }
  local function edge_of(bet)
    given.odds = (args.bet or backed[bet]) and with_odds
    return (options.check(args, craps.edge, bet, given))
  end

  return function()
    if not args.bet then
      local edges = best_first(open_bets(layout, args.point), edge_of)
      return {
        kind = "edges",
        edges = edges,
        odds_families = odds_families(layout),
        settings = settings,
      }
    end
    local edge = edge_of(args.bet)
    local spot = layout[args.bet]
    return {
      kind = "edge",
      bet = args.bet,
      about = glossary.about(args.bet, spot),
      closed = is_closed(spot, args.point) and spot.when,
      edge = edge,
      settings = settings,
    }
  end
end
