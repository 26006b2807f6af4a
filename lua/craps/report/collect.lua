-- Small ways to build the lists and maps that reports are made of.
local collect = {}

--- The arguments that are neither nil nor false.
---@param ... any
---@return any[]
function collect.present(...)
  local given = table.pack(...)
  local list = {}
  for i = 1, given.n do
    if given[i] then
      list[#list + 1] = given[i]
    end
  end
  return list
end

--- One field of each item.
---@param items table[]
---@param key string
---@return any[]
function collect.each(items, key)
  local list = {}
  for i, item in ipairs(items) do
    list[i] = item[key]
  end
  return list
end

--- Adds an item to the group with this key. `groups` lists them in the order of their first items,
--- and also holds each under its key.
---@param groups table
---@param key string
---@param item any
---@return table group its items, and its `key`
function collect.group(groups, key, item)
  if not groups[key] then
    groups[key] = { key = key }
    groups[#groups + 1] = groups[key]
  end
  table.insert(groups[key], item)
  return groups[key]
end

return collect
