-- The report of seeds that between them take every branch of the classic game.
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local json = require "craps.report.json"

local kind = {}

local ENDINGS = { win = "wins", lose = "loses", push = "pushes" }

---@param report table
---@return craps.report.Document
function kind.document(report)
  local rows = {}
  for i, game in ipairs(report.games) do
    rows[i] = { tostring(game.seed), ENDINGS[game.status], table.concat(game.sums, " ") }
  end
  local columns =
    document.columns("Seed", document.words "Player", document.words "Rolls of its first game")
  local note = "Run a program once with each seed, and give what it prints to 'craps check'."
  return {
    title = "Seeds that take every branch of the game",
    subtitle = ("%s generator, %s"):format(report.settings.generator, report.settings.variant),
    blocks = { { columns = columns, rows = rows, note = note } },
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  local records = {}
  for i, game in ipairs(report.games) do
    local sums = table.concat(game.sums, " ")
    local branches = table.concat(game.branches, "; ")
    records[i] = { seed = game.seed, status = game.status, sums = sums, branches = branches }
  end
  return { "seed", "status", "sums", "branches" }, records
end

---@param report table
---@return table
function kind.json(report)
  return {
    seeds = json.list(collect.each(report.games, "seed")),
    games = json.list(report.games),
    missed = json.list(report.missed),
    settings = report.settings,
  }
end

---@param report table
---@return string[]
function kind.warnings(report)
  return {
    report.missed[1] and "no seed was found in which " .. table.concat(report.missed, ", or "),
  }
end

return kind
