-- Fuzzes the roll-file reader: any bytes give real rolls or a message, and never an error.
local craps = require "craps"
local throws = require "craps.game.throws"

--- The rolls, a byte each, or nil.
local function read(text, layout, columns)
  local list, message =
    craps.parse_rolls(text, { layout = layout, columns = columns, warn = function() end })
  if list then
    assert(#list > 0 and message == nil, "an empty list of rolls")
    return throws.read(list, "the rolls read")
  end
  assert(message:find "^[^\n]+$", "the message is not one line")
  local line = tonumber(message:match "^line (%-?%d+):" or "1")
  assert(line >= 1 and line <= select(2, text:gsub("[\r\n]", "")) + 1, "there is no such line")
  return nil
end

return function(text)
  local rolls = read(text)
  read(text, "faces")
  read(text, "totals")
  for _, columns in ipairs { { 1 }, { 3, 2 }, { "total" }, { "die1", 2 } } do
    read(text, nil, columns)
  end
  if rolls and not text:find "[\0\r\26\x80-\xFF]" then
    assert(read((text:gsub("\n", "\r\n"))) == rolls, "Windows line ends change the rolls")
    assert(read("\u{FEFF}" .. text) == rolls, "a byte-order mark changes the rolls")
    assert(read("\xFF\xFE" .. text:gsub(".", "%0\0")) == rolls, "UTF-16 changes the rolls")
    assert(read("# a note\n\n" .. text .. "\n\n") == rolls, "a comment changes the rolls")
  end
end
