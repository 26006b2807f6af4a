-- What a player or a designer waits for: a bet's first use, its edge, and a search of its pays.
local craps = require "craps"
local measure = require "spec.bench.measure"
local rows = require "spec.bench.rows"

local sections = {}

local FRAME, TRIES, SLOWEST_SHOWN = 16, 5, 4

--- Prints the milliseconds that each stock bet takes to become ready, in a new process.
local FIRST_USES = [[
local craps = require "craps"
local t = craps.table { variant = "%s" }
for _, name in ipairs(craps.variant { extends = "%s" }.bets) do
  local start = os.clock()
  t:unit(name)
  t:bet(name, 30)
  print(name, 1000 * (os.clock() - start))
end]]

local function median(list)
  table.sort(list)
  return list[(#list + 1) // 2]
end

--- The slowest first, each as { name, its median time }.
local function first_uses(variant)
  local times, uses = {}, {}
  for _ = 1, TRIES do
    local line = ("%s -e '%s'"):format(arg[-1], FIRST_USES:format(variant, variant))
    local child <close> = assert(io.popen(line))
    for name, time in child:read("a"):gmatch "(%S+)\t(%S+)" do
      times[name] = times[name] or {}
      table.insert(times[name], tonumber(time))
    end
  end
  for name, list in pairs(times) do
    uses[#uses + 1] = { name, median(list) }
  end
  table.sort(uses, function(a, b)
    return a[2] > b[2]
  end)
  return uses
end

local function every_edge()
  for _, name in ipairs(craps.variant({ extends = "casino" }).bets) do
    craps.edge(name)
  end
end

function sections.first_use()
  rows.heading(
    "The slowest first uses of a stock bet, ms (target: under 1x)",
    { "first use", "a frame", "ratio" }
  )
  for _, variant in ipairs { "casino", "crapless" } do
    local uses = first_uses(variant)
    for i = 1, SLOWEST_SHOWN do
      rows.row(uses[i][1] .. (variant == "casino" and "" or ", " .. variant), uses[i][2], FRAME)
    end
  end
  print(("  The edge of every bet: %.0f ms."):format(1000 * measure.cpu(every_edge)()))
end

local SIX_OUTCOMES = craps.variant {
  bets = {
    pairs = {
      pays = { 1, 2, 3, 4, 5, 6 },
      on_roll = function(roll)
        return roll.hard and "win" or "lose", roll.hard and roll.a or nil
      end,
    },
  },
}

function sections.design()
  local choices, apart = {}, { {}, {}, {}, {}, {}, {} }
  for i = 1, 30 do
    choices[i] = i / 3
    for outcome, list in ipairs(apart) do
      list[i] = outcome + (i - 1) / 30
    end
  end
  rows.heading(
    "Six outcomes and 30 choices, ms (target: under 1x)",
    { "design", "a second", "ratio" }
  )
  local function search(name, edge, lists)
    local options = { bet = "pairs", variant = SIX_OUTCOMES, edge = edge, choices = lists }
    local seconds, found = measure.cpu(craps.design, options)()
    rows.row(name, 1000 * seconds, 1000)
    print(("    %d of %d tables fit."):format(found.count, found.tried))
  end
  search("a narrow range", { 0.04, 0.06 }, choices)
  search("every table fits", { -1, 1 }, choices)
  local options = { bet = "pairs", variant = SIX_OUTCOMES, edge = { 0.14, 0.15 }, choices = apart }
  local seconds, found = measure.cpu(craps.design, options)()
  local line = "  With 30 choices of its own for each outcome, %d of %d tables fit: %.0f ms."
  print(line:format(found.count, found.tried, 1000 * seconds))
end

return sections
