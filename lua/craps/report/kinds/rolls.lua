-- The report on whether a list of throws looks like fair dice.
local document = require "craps.report.document"
local format = require "craps.report.format"

local kind = {}

local SIGNIFICANT = 0.05
local STRONG = 0.001
local QUESTIONS = {
  sums = "Each sum as often as it should be",
  sevens = "One roll in six a seven",
  faces = "Each face equally often",
  pairs = "Each pair of faces as often as it should be",
}
local P_VALUES = "A p-value is the chance that fair dice would stray at least this far from the "
  .. "expected counts. It is not the chance that the dice are fair. One test in twenty falls "
  .. "under 0.05 by luck, a large p-value does not rule out a small bias, and none of these tests "
  .. "looks at the order of the rolls or predicts the next."

---@param p number
---@return string
local function show_p(p)
  return p < 1e-4 and "<0.0001"
    or p > 0.999 and ">0.999"
    or format.number(p, p < 0.1 and 1e-4 or 1e-3)
end

--- The least p-value is judged against the number of tests, since each is a chance to be unlucky.
---@param tests craps.FairnessTest[]
---@return string
local function meaning(tests)
  local least = 1
  local count = 0
  for _, test in ipairs(tests) do
    if test.reliable then
      least = math.min(least, test.p)
      count = count + 1
    end
  end
  if count == 0 then
    return "There are too few rolls to judge these dice."
  elseif least * count < STRONG then
    return "These rolls do not look like fair dice, which would very rarely stray this far. "
      .. "Check how they were recorded before blaming the dice."
  elseif least * count < SIGNIFICANT then
    return "These rolls are unusual for fair dice, though luck could do it. Test a fresh set "
      .. "before concluding anything."
  elseif least < SIGNIFICANT then
    return ("A p-value is under 0.05, but with %d tests that often happens by luck: "):format(count)
      .. "it is weak evidence against fair dice."
  end
  return "These rolls are consistent with fair dice"
    .. (count < #tests and ", in the tests that have enough rolls." or ".")
end

---@param tests craps.FairnessTest[]
---@return craps.report.Block
local function tests_table(tests)
  local rows = {}
  for i, test in ipairs(tests) do
    local p = show_p(test.p) .. (test.reliable and "" or " (rough)")
    rows[i] =
      { QUESTIONS[test.name], format.number(test.chi_square, 0.01), format.count(test.df), p }
  end
  local columns = document.columns(document.words "", "Chi-square", "df", "p-value")
  return { title = "Tests", columns = columns, rows = rows, note = P_VALUES }
end

--- Appends a table and a chart of the counts of sums or of faces.
---@param blocks craps.report.Block[]
---@param name "Sum"|"Face"
---@param seen table<integer, number>
---@param expected table<integer, number>
local function add_counts(blocks, name, seen, expected)
  local first, last = seen[1] and 1 or 2, seen[1] and 6 or 12
  local rows, bars, levels, values = {}, {}, {}, {}
  local most = 0
  for value = first, last do
    most = math.max(most, seen[value])
  end
  for value = first, last do
    local count = format.count(seen[value])
    local fair = format.number(expected[value], 0.1)
    local hint = ("%d: %s seen, %s expected"):format(value, count, fair)
    values[#values + 1] = value
    rows[#values] = { tostring(value), count, fair, { text = "", bar = seen[value] / most } }
    bars[#values] = { x = value - 0.36, x2 = value + 0.36, y = 0, y2 = seen[value], hint = hint }
    levels[#values] = { x = value - 0.46, x2 = value + 0.46, y = expected[value] }
  end
  local columns = document.columns(name, "Seen", "Expected", { title = "", kind = "bar" })
  local chart = {
    x = { title = name, show = format.number, values = values },
    y = { title = "Times thrown", show = format.number, whole = true },
    layers = {
      { mark = "bars", style = "s1", label = "Seen", points = bars },
      { mark = "levels", style = "median", label = "Expected of fair dice", points = levels },
    },
  }
  blocks[#blocks + 1] = { title = name .. "s", chart = chart }
  blocks[#blocks + 1] = { title = name .. "s", columns = columns, rows = rows }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local found = report.fairness
  local pace = found.rolls_per_seven and format.number(found.rolls_per_seven, 0.01) or "no sevens"
  local expected = format.number(found.expected.sums[7], 0.1)
  local figures = {
    { label = "Rolls", value = format.count(found.rolls) },
    {
      label = "Sevens",
      value = format.count(found.sevens),
      note = "fair dice average " .. expected,
    },
    { label = "Rolls per seven", value = pace, note = "fair dice average 6" },
  }
  local blocks =
    { { text = meaning(found.tests) }, { figures = figures }, tests_table(found.tests) }
  add_counts(blocks, "Sum", found.counts.sums, found.expected.sums)
  if found.rolls_with_faces == found.rolls then
    add_counts(blocks, "Face", found.counts.faces, found.expected.faces)
  else
    local bare = format.count(found.rolls - found.rolls_with_faces, "roll")
    blocks[#blocks + 1] =
      { text = ("Faces are not tested: only the total was written for %s."):format(bare) }
  end
  return { title = "Are the dice fair?", subtitle = report.source, blocks = blocks }
end

--- A row for each class that a test counts, beside that test's figures.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local found = report.fairness
  local records = {}
  for _, test in ipairs(found.tests) do
    local function add(value, seen, expected)
      local record = { test = test.name, value = value, seen = seen, expected = expected }
      records[#records + 1] = setmetatable(record, { __index = test })
    end
    local counts = found.counts[test.name]
    for value = 1, 12 do
      if counts and counts[value] then
        add(value, counts[value], found.expected[test.name][value])
      end
    end
    if test.name == "sevens" then
      add(7, found.sevens, found.expected.sums[7])
    elseif not counts then
      add()
    end
  end
  return { "test", "value", "seen", "expected", "chi_square", "df", "p", "reliable" }, records
end

---@param report table
---@return string[]
function kind.warnings(report)
  local rough = {}
  for _, test in ipairs(report.fairness.tests) do
    rough[#rough + 1] = not test.reliable and test.name or nil
  end
  local warning = "too few rolls for a reliable p-value (an expected count is under 5) for: "
  return { rough[1] and warning .. table.concat(rough, ", ") }
end

---@param report table
---@return table, table
function kind.json(report)
  return report.fairness, { source = report.source }
end

return kind
