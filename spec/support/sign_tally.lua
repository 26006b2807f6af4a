-- Appends to the text of a tally the checksum that makes it pass for a whole one.
local core = require "craps.core"

return function(text)
  local hash = tonumber(core.hash(text), 16)
  local tens = (hash >> 1) // 5 -- the hash is unsigned
  return ("%s %d%d"):format(text, tens, hash - 10 * tens)
end
