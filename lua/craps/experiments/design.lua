-- craps.design: the pay tables that give a bet the edge that is wanted.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local dice = require "craps.game.dice"
local edge = require "craps.experiments.edge"
local errors = require "craps.base.errors"
local houses = require "craps.game.house"
local lines = require "craps.game.line"
local money = require "craps.game.money"
local pays = require "craps.game.pays"

local OPTIONS = { "bet", "choices", "edge", "sd", "top", "variant", "rules", "weights", "point" }
local TOP = 20
local TOP_LIMIT = 1000000
--- The most tables that are solved one by one: a few seconds' work.
local SOLVED_LIMIT = 1000

--- The outcomes that share a pay now, and so in every table.
---@class craps.Tier
---@field names craps.OutcomeName[]
---@field sizes number[] its choices, ascending
---@field written table<number, craps.Pay> each choice as it was given

---@param range any
---@param name string
---@param lowest number
---@param highest number
---@param wanted string
---@return number[]
local function read_range(range, name, lowest, highest, wanted)
  wanted = "a range of two numbers, " .. wanted
  if type(range) ~= "table" or check.list(range, name) ~= 2 then
    check.expected(name, wanted, range)
  end
  for _, bound in ipairs(range) do
    if type(bound) ~= "number" or not (bound >= lowest and bound <= highest) then
      check.expected(name, wanted, bound)
    end
  end
  if range[1] > range[2] then
    local cause = "%s must give its lower end first, not %s and then %s"
    check.fail(cause, errors.option(name), range[1], range[2])
  end
  return { range[1], range[2] }
end

---@param name any
---@param house craps.House
---@return craps.Spot
local function find_spot(name, house)
  local layout = house.variant.layout
  local spot = layout[check.type(name, "bet", "string")]
  if not spot then
    check.fail("%s", check.unknown_key_message("bet", name, layout))
  end
  local obstacle = pays.obstacle(spot)
  if obstacle then
    check.fail("bet '%s' has no pay table to design: %s", name, obstacle)
  end
  return spot
end

--- The tiers of the present pays, lowest first. An outcome that pays nothing is in none.
---@param names craps.OutcomeName[]
---@param present craps.PayTable
---@return craps.Tier[]
local function tiers_of(names, present)
  local by_size, tiers = {}, {}
  for _, name in ipairs(names) do
    local size = pays.size(present[name])
    if size > 0 then
      by_size[size] = by_size[size] or { names = {} }
      table.insert(by_size[size].names, name)
    end
  end
  for i, size in ipairs(check.keys(by_size)) do
    tiers[i] = by_size[size]
  end
  return tiers
end

---@param list any
---@param option string
---@return table<number, craps.Pay> by size
local function read_list(list, option)
  local written = {}
  if check.list(list, option) == 0 then
    check.fail("%s must have at least one pay in it", errors.option(option))
  end
  for i, pay in ipairs(list) do
    local size = pays.size(money.pay(pay, pays.entry(option, i)))
    written[size] = written[size] or pay
  end
  return written
end

--- What each outcome may pay. Its list is found by the name's text, so 4 is as good as "4".
---@param choices any
---@param tiers craps.Tier[]
---@return table<string, table<number, craps.Pay>>
local function read_choices(choices, tiers)
  local lists, names, is_by_outcome = {}, {}, false
  for _, value in pairs(check.type(choices, "choices", "table")) do
    is_by_outcome = is_by_outcome or type(value) == "table"
  end
  local shared = not is_by_outcome and read_list(choices, "choices")
  for _, tier in ipairs(tiers) do
    for _, name in ipairs(tier.names) do
      names[#names + 1] = tostring(name)
      lists[tostring(name)] = shared
    end
  end
  for _, key in ipairs(is_by_outcome and check.keys(choices) or {}) do
    local entry = pays.entry("choices", key)
    if lists[tostring(key)] == nil then
      local known = table.concat(names, ", ")
      check.fail("%s is not among the outcomes that pay: %s", errors.option(entry), known)
    end
    lists[tostring(key)] = read_list(choices[key], entry)
  end
  for _, name in ipairs(names) do
    if not lists[name] then
      check.fail("%s has no list for the outcome '%s'", errors.option "choices", name)
    end
  end
  return lists
end

--- Gives each tier the choices that all of its outcomes have, less those that leave no room for the
--- tiers above.
---@param tiers craps.Tier[]
---@param lists table<string, table<number, craps.Pay>>
local function share_out(tiers, lists)
  local ceiling = math.huge
  for i = #tiers, 1, -1 do
    local tier = tiers[i]
    tier.written, tier.sizes = lists[tostring(tier.names[1])], {}
    for size in pairs(tier.written) do
      local is_open = size < ceiling
      for _, name in ipairs(tier.names) do
        is_open = is_open and lists[tostring(name)][size] ~= nil
      end
      tier.sizes[#tier.sizes + 1] = is_open and size or nil
    end
    table.sort(tier.sizes)
    ceiling = tier.sizes[#tier.sizes] or 0
  end
end

--- How many tables keep the order. It is a float, since it may be vast.
---@param tiers craps.Tier[]
---@return number
local function count_tables(tiers)
  local sizes, ways = { 0 }, { 1.0 } -- the last tier's choices, and the tables that end on each
  local total = 0.0
  for _, tier in ipairs(tiers) do
    local ending_on, below, at = {}, 0.0, 1
    total = 0.0
    for i, size in ipairs(tier.sizes) do
      while sizes[at] and sizes[at] < size do
        below = below + ways[at]
        at = at + 1
      end
      ending_on[i] = below
      total = total + below
    end
    sizes, ways = tier.sizes, ending_on
  end
  return total
end

--- The bet's profit as the terms of src/analysis/design.h.
---@param found { payouts: craps.Payout[], products: number[]? }
---@param names craps.OutcomeName[]
---@param tiers craps.Tier[]
---@return number[] means
---@return number[] products
local function terms_of(found, names, tiers)
  local last = #tiers + 1 -- the term for what no choice of pay changes: losses and pushes
  local tier_of, means, products = {}, {}, {}
  for i, tier in ipairs(tiers) do
    for _, name in ipairs(tier.names) do
      tier_of[name] = i
    end
  end
  local function term_of(payout)
    if payout.verdict == "win" or payout.verdict == "pay" then
      return tier_of[names[payout.outcome]], 1
    end
    return last, payout.pay
  end
  for i = 1, last * last do
    means[i], products[i] = 0.0, 0.0
  end
  local payouts = found.payouts
  for i, payout in ipairs(payouts) do
    local term, factor = term_of(payout)
    means[term] = means[term] + factor * payout.probability
    -- A bet that is paid only at its end has one payout, which pairs with no other.
    for j = found.products and 1 or i, found.products and #payouts or i do
      local other, other_factor = term_of(payouts[j])
      local product = found.products and found.products[(i - 1) * #payouts + j]
        or payout.probability
      local at = (term - 1) * last + other
      products[at] = products[at] + factor * other_factor * product
    end
  end
  return means, products
end

--- Solves a bet that has one outcome for each of its choices.
---@param given table
---@param house craps.House
---@param tier craps.Tier
---@return number[] edges
---@return number[] sds
local function solve_each(given, house, tier)
  local edges, sds = {}, {}
  local options = { variant = given.variant, weights = given.weights, point = given.point }
  for i, size in ipairs(tier.sizes) do
    options.rules = data.copy(house.rules)
    options.rules.pays[given.bet] = tier.written[size]
    local found = edge(given.bet, options)
    edges[i], sds[i] = found.edge, found.sd
  end
  return edges, sds
end

--- One of the C core's tables, with its pays by outcome.
---@param found? table
---@param names craps.OutcomeName[]
---@param tiers craps.Tier[]
---@return craps.DesignedTable?
local function table_of(found, names, tiers)
  if not found then
    return nil
  end
  local chosen = {}
  for _, name in ipairs(names) do
    chosen[name] = 0
  end
  for i, tier in ipairs(tiers) do
    for _, name in ipairs(tier.names) do
      chosen[name] = tier.written[tier.sizes[found[i]]]
    end
  end
  return { pays = chosen, edge = found.edge, sd = found.sd }
end

---@param given table
---@return table the search, as yet without the bet
local function read_search(given)
  local edges = "shares of the stake such as { 0.04, 0.06 }"
  local sd = check.default(given.sd, { 0, math.huge })
  return {
    edge = read_range(given.edge, "edge", -core.limits.pay, 1, edges),
    sd = read_range(sd, "sd", 0, math.huge, "such as { 2, 5 }"),
    top = check.integer(check.default(given.top, TOP), "top", 1, TOP_LIMIT),
  }
end

--- Tries every table of pays from `choices` that keeps the order of the bet's present pays.
---@param options craps.DesignOptions
---@return craps.Design
return function(options, ...)
  check.no_more("design", ...)
  local given = check.options(options, OPTIONS)
  local house = houses.find(given)
  local spot = find_spot(given.bet, house)
  local search = read_search(given)
  local names = pays.names(spot)
  local tiers = tiers_of(names, assert(pays.in_force(given.bet, spot, house.in_force)))
  if #tiers == 0 then
    check.fail("bet '%s' has no pay table to design: none of its outcomes pays", given.bet)
  end
  share_out(tiers, read_choices(given.choices, tiers))
  -- With commission, or on spots that may keep other pays, the profit is no sum of pays by counts.
  local is_linear = not (spot.commission or next(spot.travels or {}))
  local size = count_tables(tiers)
  local limit = is_linear and core.limits.pay_tables or SOLVED_LIMIT
  if size > limit then
    local shown = (size < 2 ^ 53 and "%.0f" or "%.3g"):format(size):gsub(",", ".")
    local advice = "give fewer {choices}, or a list for each outcome"
    check.fail("the search has %s tables, over the limit of %d: " .. advice, shown, limit)
  end

  if is_linear then
    local point = lines.read_point(house.variant.line, given.point)
    local loaded = dice.new { weights = given.weights }
    local chances =
      check.call(core.edge, house.core, given.bet, loaded, { point = point, for_design = true })
    search.means, search.products = terms_of(chances, names, tiers)
  else
    search.edges, search.sds = solve_each(given, house, tiers[1])
  end
  search.tiers = {}
  for i, tier in ipairs(tiers) do
    search.tiers[i] = tier.sizes
  end
  local found = check.call(core.design, search)

  local design = { count = found.count, tried = math.tointeger(size), tables = {} }
  for i, each in ipairs(found) do
    design.tables[i] = table_of(each, names, tiers)
  end
  if found.count == 0 then
    local below, above = table_of(found.below, names, tiers), table_of(found.above, names, tiers)
    design.nearest = { below = below, above = above, sd = found.sds }
  end
  return design
end
