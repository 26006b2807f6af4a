-- Reports. Each kind (kinds/) gives its fields for JSON, the rows of one table for CSV, and a
-- document that knows no format, which text.lua and html.lua lay out.
local schema = require "craps.report.schema"
local strings = require "craps.report.strings"

local set_locale = os.setlocale

local report = {}

---@class craps.report.Options
---@field colour? boolean
---@field width? integer
---@field unicode? boolean

--- The module kinds/NAME.lua, for a report whose `kind` is NAME.
---@class craps.report.Kind
---@field document fun(report: table): craps.report.Document
---@field csv fun(report: table): string[], table[] the columns, and records keyed by them
---@field json fun(report: table): table, table? whose fields go at the top
---@field lua? fun(report: table): string a strategy file
---@field warnings? fun(report: table): string[]

---@param subject table
---@return craps.report.Kind
local function kind_of(subject)
  return (require("craps.report.kinds." .. subject.kind))
end

--- Numbers, and the order of words, follow the C locale, which a strategy is free to change.
---@return table that puts it back when closed
local function plain_locale()
  local before = set_locale()
  set_locale "C"
  return setmetatable({}, {
    __close = function()
      set_locale(before)
    end,
  })
end

--- What the reader should know before trusting the numbers, each safe to print.
---@param subject table
---@return string[]
function report.warnings(subject)
  local _ <close> = plain_locale()
  local kind = kind_of(subject)
  local warnings = {}
  for i, warning in ipairs(kind.warnings and kind.warnings(subject) or {}) do
    warnings[i] = strings.clean(warning)
  end
  return warnings
end

---@param subject table
---@param format "text"|"json"|"csv"|"html"|"lua"
---@param options? craps.report.Options
---@return string
function report.render(subject, format, options)
  local _ <close> = plain_locale()
  local kind = kind_of(subject)
  if format == "lua" then
    return kind.lua(subject)
  end
  local writer = require("craps.report." .. format)
  if format == "json" then
    return writer.encode(schema.of(subject, kind))
  elseif format == "csv" then
    return writer.render(kind.csv(subject))
  end
  local document = kind.document(subject)
  document.warnings = report.warnings(subject)
  document.command = subject.command
  if subject.partial then
    document.partial = "The run was interrupted. This covers only what had finished by then."
  end
  return writer.render(document, options or {})
end

return report
