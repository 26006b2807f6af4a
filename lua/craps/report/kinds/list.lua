-- The list of what there is to choose from.
local kind = {}

local COLUMNS = { { title = "", kind = "words" }, { title = "", kind = "words" } }

-- In a pipe each item has one line, so that grep finds all of it.
local UNWRAPPED = 10000

---@param report table
---@return craps.report.Document
function kind.document(report)
  local blocks = {}
  for i, section in ipairs(report.sections) do
    local rows = {}
    for j, item in ipairs(section.items) do
      rows[j] = { item.name, item.summary }
    end
    blocks[i] = { title = section.title, columns = COLUMNS, rows = rows }
  end
  return { title = "What craps has to choose from", blocks = blocks, width = UNWRAPPED }
end

---@param report table
---@return table
function kind.json(report)
  return { sections = report.sections }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  local records = {}
  for _, section in ipairs(report.sections) do
    for _, item in ipairs(section.items) do
      records[#records + 1] = { section = section.title, name = item.name, summary = item.summary }
    end
  end
  return { "section", "name", "summary" }, records
end

return kind
