-- Tests whether a list of throws looks like fair dice.
local check = require "craps.base.check"
local chi_square = require "craps.rolls.chi_square"
local throws = require "craps.game.throws"

-- The usual rule of thumb: with a smaller expected count, a p-value is only rough.
local LEAST_EXPECTED = 5

---@class craps.FairnessTest
---@field name "sums"|"sevens"|"faces"|"pairs"
---@field chi_square number
---@field df integer
---@field p number the chance that fair dice stray at least this far
---@field reliable boolean false when an expected count is under 5

---@class craps.DiceCounts
---@field sums table<integer, number> from 2 to 12
---@field faces? number[] from 1 to 6, over the throws that have faces

---@class craps.Fairness
---@field rolls integer
---@field rolls_with_faces integer
---@field sevens integer
---@field rolls_per_seven? number
---@field counts craps.DiceCounts
---@field expected craps.DiceCounts
---@field tests craps.FairnessTest[]

---@param first integer
---@param last integer
---@return table<integer, integer>
local function zeros(first, last)
  local counts = {}
  for index = first, last do
    counts[index] = 0
  end
  return counts
end

--- Numbers the 21 pairs from 1. Order is ignored, since people write either die first.
---@param a integer
---@param b integer
---@return integer
local function pair_index(a, b)
  local low, high = math.min(a, b), math.max(a, b)
  return high * (high - 1) // 2 + low
end

---@alias craps.DiceTally { sums: table<integer, number>, faces: number[], pairs: number[] }

--- Counts sums, faces and pairs in a string from `throws.read`.
---@param packed string
---@return craps.DiceTally
---@return integer with_faces how many throws have faces
local function tally(packed)
  local sums, faces, face_pairs, with_faces = zeros(2, 12), zeros(1, 6), zeros(1, 21), 0
  local seen = {}
  for index = 1, #packed do
    local byte = packed:byte(index)
    seen[byte] = (seen[byte] or 0) + 1
  end
  for byte, times in pairs(seen) do
    local sum, a, b = throws.unpack(byte)
    sums[sum] = sums[sum] + times
    if a and b then
      local pair = pair_index(a, b)
      faces[a] = faces[a] + times
      faces[b] = faces[b] + times
      face_pairs[pair], with_faces = face_pairs[pair] + times, with_faces + times
    end
  end
  return { sums = sums, faces = faces, pairs = face_pairs }, with_faces
end

--- What fair dice would give on average.
---@param rolls integer
---@param with_faces integer
---@return craps.DiceTally
local function fair_tally(rolls, with_faces)
  local fair = { sums = {}, faces = {}, pairs = {} }
  for a = 1, 6 do
    fair.faces[a] = with_faces / 3
    for b = a, 6 do
      fair.sums[a + b] = rolls * (6 - math.abs(a + b - 7)) / 36
      fair.pairs[pair_index(a, b)] = with_faces * (a == b and 1 or 2) / 36
    end
  end
  return fair
end

--- Pearson's test over the classes numbered `first` to `last`.
---@param name "sums"|"sevens"|"faces"|"pairs"
---@param observed table<integer, number>
---@param expected table<integer, number>
---@param first integer
---@param last integer
---@return craps.FairnessTest
local function pearson(name, observed, expected, first, last)
  local statistic, reliable, df = 0.0, true, last - first
  for class = first, last do
    local excess = observed[class] - expected[class]
    statistic = statistic + excess * excess / expected[class]
    reliable = reliable and expected[class] >= LEAST_EXPECTED
  end
  local p = chi_square(statistic, df)
  return { name = name, chi_square = statistic, df = df, p = p, reliable = reliable }
end

--- Counts, rolls per seven and chi-square tests for a list of throws.
---@param list craps.Throw[]
---@param ... nil
---@return craps.Fairness
local function fairness(list, ...)
  check.no_more("fairness", ...)
  local packed = throws.read(list, "throws")
  if packed == "" then
    check.fail("throws must hold at least one throw")
  end
  local seen, with_faces = tally(packed)
  local rolls, sevens, fair = #packed, seen.sums[7], fair_tally(#packed, with_faces)
  local tests = {
    pearson("sums", seen.sums, fair.sums, 2, 12),
    pearson("sevens", { sevens, rolls - sevens }, { rolls / 6, rolls * 5 / 6 }, 1, 2),
  }
  -- Throws picked out to have their faces written, such as the hard ones, are no fair sample,
  -- and nothing in a list shows how they were picked.
  if with_faces == rolls then
    tests[3] = pearson("faces", seen.faces, fair.faces, 1, 6)
    tests[4] = pearson("pairs", seen.pairs, fair.pairs, 1, 21)
  end
  return {
    rolls = rolls,
    rolls_with_faces = with_faces,
    sevens = sevens,
    rolls_per_seven = sevens > 0 and rolls / sevens or nil,
    counts = { sums = seen.sums, faces = with_faces > 0 and seen.faces or nil },
    expected = { sums = fair.sums, faces = with_faces > 0 and fair.faces or nil },
    tests = tests,
  }
end

return fairness
