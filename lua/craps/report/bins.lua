-- Gathers distributions into the bins of a histogram. Amounts here are whole cents.
local craps = require "craps"
local format = require "craps.report.format"
local internal = require "craps.internal"

local check, quantile = internal.check, craps.quantile
local cents = format.cents

local bins = {}

--- Up to this many different results need no gathering.
local FEW_RESULTS = 8
--- A result with less than this part of the top share is a stray.
local STRAY = 0.05
--- The widths, times a power of ten, that read as round.
local ROUND_FACTORS = { 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15 }

---@class craps.report.Bin
---@field low number the least result that it could hold
---@field high number the greatest
---@field left number its edges on an axis
---@field right number
---@field width number
---@field tail? boolean it also holds everything beyond it
---@field broke? boolean its results leave less than the table minimum
---@field shares number[] one for each result

--- The widest spacing that all results with at least this part of the top share lie on.
---@param results craps.Result[]
---@param part number
---@return integer spacing 0 for a single result
---@return integer origin one of them
local function lattice(results, part)
  local spacing, origin = 0, nil
  for _, result in ipairs(results) do
    local least = 0
    for _, entry in ipairs(part > 0 and result.distribution or {}) do
      least = math.max(least, entry.share * part)
    end
    for _, entry in ipairs(result.distribution) do
      if entry.share >= least then
        origin = origin or cents(entry.net)
        local other = math.abs(cents(entry.net) - origin)
        while other ~= 0 do -- Euclid's greatest common divisor
          spacing, other = other, spacing % other
        end
      end
      if spacing == 1 then
        return 1, origin or 0
      end
    end
  end
  return spacing, origin or 0
end

--- A round multiple of the spacing: bins that held now two results and now three would be a comb.
---@param least number
---@param spacing integer
---@return integer
local function round_width(least, spacing)
  local plain = math.ceil(least / spacing) * spacing
  local power = format.step_for(least, 1)
  for _, factor in ipairs(ROUND_FACTORS) do
    local width = math.tointeger(factor * power)
    if width and width >= least and width <= 1.5 * plain and width % spacing == 0 then
      return width
    end
  end
  return plain
end

--- All but `tail` of each end of every result.
---@param results craps.Result[]
---@param tail number
---@return integer, integer
local function span(results, tail)
  local low, high = math.huge, -math.huge
  for _, result in ipairs(results) do
    local whole = tail > 0 and 1 - (result.unaccounted or 0) or 1
    low = math.min(low, quantile(result, tail * whole))
    high = math.max(high, quantile(result, (1 - tail) * whole))
  end
  return cents(low), cents(high)
end

--- Adds each result's shares to the bins that `place_of` picks.
---@param list craps.report.Bin[]
---@param results craps.Result[]
---@param place_of fun(net: number): integer
---@return craps.report.Bin[]
local function fill(list, results, place_of)
  for i, result in ipairs(results) do
    for _, bin in ipairs(list) do
      bin.shares = bin.shares or {}
      bin.shares[i] = 0
    end
    for _, entry in ipairs(result.distribution) do
      local shares = list[place_of(entry.net)].shares
      shares[i] = shares[i] + entry.share
    end
  end
  return list
end

--- About `count` bins of one width. Zero is the top of a bin, so none mixes profit with loss.
--- Those who are broke have one more bin, before the others.
---@param results craps.Result[]
---@param count integer
---@param tail number the share at each end that may be folded into one last bin
---@param solvent? integer the least result that is not broke
---@return craps.report.Bin[]
function bins.gather(results, count, tail, solvent)
  local low, high = span(results, tail)
  local fine, origin = lattice(results, 0)
  fine = fine == 0 and 100 or fine -- a single result has no spacing, so take a dollar
  local least = math.max(fine, (high - low) / count)
  -- A few stray results, such as those of a last short bet, must not hide the grid of the rest.
  local coarse = lattice(results, STRAY)
  local width = round_width(least, coarse > 0 and coarse <= 2 * least and coarse or fine)
  local function place(amount)
    return -(-amount // width) -- rounded up
  end
  local function bin_of(bottom, top)
    local left, right = (bottom - fine / 2) / 100, (top + fine / 2) / 100
    return { low = bottom / 100, high = top / 100, left = left, right = right, width = width / 100 }
  end
  local lowest, max = span(results, 0)
  local has_broke = solvent and lowest < solvent and solvent <= max
  -- The least result of the ordinary bins, on the lattice.
  local min = has_broke and solvent + (origin - solvent) % fine or lowest
  local first = math.max(place(min), place(low) - 1)
  local last = math.max(first, math.min(place(max), place(high) + 1))
  local list = {}
  for at = first, last do
    local top = at * width - (at * width - origin) % fine
    local bottom = math.max(top - width + fine, has_broke and min or -math.huge)
    local bin = bin_of(bottom, top)
    bin.low = at == first and min / 100 or bin.low
    bin.high = at == last and max / 100 or bin.high
    bin.tail = at == first and min < bottom or at == last and max > top
    bin.broke = solvent and max < solvent
    list[#list + 1] = bin
  end
  if has_broke then
    local bin = bin_of(lowest, min - fine)
    bin.left, bin.right = list[1].left - bin.width, list[1].left
    bin.broke = true
    table.insert(list, 1, bin)
  end
  return fill(list, results, function(net)
    local at = math.max(first, math.min(last, place(cents(net)))) - first + 1
    return cents(net) < min and 1 or has_broke and at + 1 or at
  end)
end

--- A narrow bin for each different result, if there are few: wide ones would suggest a range.
---@param results craps.Result[]
---@param solvent? integer the least result that is not broke
---@return craps.report.Bin[]?
function bins.separate(results, solvent)
  local places, list = {}, {}
  for _, result in ipairs(results) do
    for i = 1, math.min(#result.distribution, FEW_RESULTS + 1) do
      places[result.distribution[i].net] = 0
    end
  end
  local nets = check.keys(places)
  if #nets > FEW_RESULTS then
    return nil
  end
  local width = #nets > 1 and (nets[#nets] - nets[1]) / 12 or 1
  for i = 2, #nets do
    width = math.min(width, nets[i] - nets[i - 1])
  end
  for i, net in ipairs(nets) do
    places[net] = i
    list[i] = {
      low = net,
      high = net,
      left = net - width / 2,
      right = net + width / 2,
      width = width,
      broke = solvent and cents(net) < solvent,
    }
  end
  return fill(list, results, function(net)
    return places[net]
  end)
end

return bins
