-- Fuzzes the reader of saved tables: any bytes give a message, or a table that saves and plays on.
local attempt = require "spec.fuzz.attempt"
local craps = require "craps"

return function(text)
  local ok, t = attempt(craps.restore, text)
  if not ok then
    assert(t:find "the saved table is " or t:find "this is not a saved table", t)
    return false
  end
  local saved = t:save()
  assert(craps.restore(saved):save() == saved, "it is not restored as it was saved")
  for i = 1, 6 do
    local previewed, change = attempt(t.preview, t, i, i % 3 + 1)
    local worth = t.worth
    if attempt(t.roll, t, i, i % 3 + 1) then
      assert(previewed and math.abs(t.worth - worth - change) <= 0.001 + worth * 1e-15, "a preview")
    end
  end
  attempt(t.roll, t)
  craps.restore(t:save())
  return true
end
