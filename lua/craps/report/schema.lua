-- What every report holds as JSON: format 1, which docs/result-files.md describes.
local internal = require "craps.internal"

local schema = { FORMAT = 1 }

---@param report table
---@param kind craps.report.Kind
---@return table
function schema.of(report, kind)
  local top = { format = schema.FORMAT, kind = report.kind, partial = report.partial }
  return internal.data.with(top, kind.json(report))
end

return schema
