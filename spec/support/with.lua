-- A copy of `options` with `changes` laid over it.
return function(options, changes)
  local all = {}
  for _, part in ipairs { options, changes } do
    for key, value in pairs(part) do
      all[key] = value
    end
  end
  return all
end
