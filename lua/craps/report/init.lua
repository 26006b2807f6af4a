-- Reports. Each kind (kinds/) builds a document that knows no format, and the rows of one table.
-- text.lua and html.lua lay out the document; csv.lua writes the rows.
local check = require "craps.base.check"

local report = {}

local KINDS =
  { "result", "compare", "sweep", "bankroll", "edge", "edges", "replay", "rolls", "list" }

---@class craps.report.Options
---@field colour? boolean
---@field width? integer
---@field unicode? boolean

---@class craps.report.Kind
---@field document fun(report: table): craps.report.Document
---@field csv fun(report: table): string[], table[] the columns, and records keyed by them
---@field warnings? fun(report: table): string[]

---@param subject table
---@return craps.report.Kind
local function kind_of(subject)
  return (require("craps.report.kinds." .. check.choice(subject.kind, "kind of report", KINDS)))
end

--- What the reader should know before trusting the numbers, each safe to print.
---@param subject table
---@return string[]
function report.warnings(subject)
  local find, warnings = kind_of(subject).warnings, {}
  for i, warning in ipairs(find and find(subject) or {}) do
    warnings[i] = require("craps.report.strings").clean(warning)
  end
  return warnings
end

---@param subject table
---@param format "text"|"csv"|"html"
---@param options? craps.report.Options
---@return string
function report.render(subject, format, options)
  local kind = kind_of(subject)
  if check.choice(format, "format", { "text", "csv", "html" }) == "csv" then
    return require("craps.report.csv").render(kind.csv(subject))
  end
  local document = kind.document(subject)
  document.warnings, document.command = report.warnings(subject), subject.command
  if subject.partial then
    document.partial = "The run was interrupted. This covers only what had finished by then."
  end
  return require("craps.report." .. format).render(document, options or {})
end

return report
