-- What each stock bot does and takes, for `craps list` and for help.

---@class craps.CatalogueItem
---@field name string
---@field summary string
---@field parameters { name: string, default: any, summary: string }[]

---@param module string
---@return craps.CatalogueItem[]
local function list(module)
  local items = {}
  for name in pairs(require(module)) do -- a shelf keeps its order
    local definition, parameters = require(module .. "." .. name), {}
    for i, declared in ipairs(definition.parameters) do
      parameters[i] =
        { name = declared.name, default = declared.default, summary = declared.summary }
    end
    items[#items + 1] = { name = name, summary = definition.summary, parameters = parameters }
  end
  return items
end

return { strategies = list "craps.bots.strategies", progressions = list "craps.bots.progressions" }
