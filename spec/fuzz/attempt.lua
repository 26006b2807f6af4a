-- Like pcall, but an error that the module did not mean to raise goes on its way.
local ACCIDENTS = {
  "attempt to ",
  "bad argument #",
  "no integer representation",
  "stack overflow",
  "invalid order function",
  "lua/craps/[%w_/]+%.lua:%d",
}

local function judge(ok, ...)
  for _, pattern in ipairs(ok and {} or ACCIDENTS) do
    if tostring((...)):gsub("%b''", ""):find(pattern) then
      error((...), 0)
    end
  end
  return ok, ...
end

return function(f, ...)
  return judge(pcall(f, ...))
end
