-- The report on transcripts of the classic game: the first fault of each.
local document = require "craps.report.document"
local format = require "craps.report.format"

local kind = {}

local ONE_LINE_EACH = 1000 -- a width at which no row wraps, for grep

---@param report table
---@return craps.report.Document
function kind.document(report)
  local rows = {}
  local right = 0
  for i, mark in ipairs(report.files) do
    local fault = mark.text and ("'%s': %s"):format(mark.text, mark.fault) or mark.fault
    rows[i] = {
      mark.file .. (mark.line and ":" .. mark.line or ""),
      format.count(mark.games),
      format.count(mark.skipped),
      { text = fault or "ok", tone = mark.ok and "gain" or "loss" },
    }
    right = right + (mark.ok and 1 or 0)
  end
  local columns =
    document.columns(document.words "File", "Games", "Lines skipped", document.words "Verdict")
  local given = report.settings
  local by = given.seed and (" and the %s dice of seed %d"):format(given.generator, given.seed)
  return {
    title = ("%s of %s right"):format(format.count(right), format.count(#rows, "transcript")),
    subtitle = ("By the %s rules%s"):format(given.variant, by or ""),
    blocks = { { columns = columns, rows = rows } },
    width = ONE_LINE_EACH,
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  return { "file", "ok", "games", "rolls", "skipped", "line", "fault", "text" }, report.files
end

---@param report table
---@return table
function kind.json(report)
  return { ok = not report.failed, files = report.files, settings = report.settings }
end

return kind
