-- From a file's bytes to text with "\n" line ends and plain punctuation.
local memo = require "craps.rolls.memo"
local problem = require "craps.rolls.problem"

-- What word processors and web pages put in place of plain characters.
local PLAIN = {
  ["\u{A0}"] = " ",
  ["\u{2009}"] = " ",
  ["\u{202F}"] = " ",
  ["\u{200B}"] = "",
  ["\u{FEFF}"] = "",
  ["\u{2011}"] = "-",
  ["\u{2013}"] = "-",
  ["\u{2014}"] = "-",
  ["\u{2212}"] = "-",
  ["\u{2018}"] = "'",
  ["\u{2019}"] = "'",
  ["\u{201C}"] = '"',
  ["\u{201D}"] = '"',
  ["\u{2022}"] = "*",
}

--- The `string.unpack` format of a UTF-16 file's code units, or nil for any other file.
---@param bytes string
---@return string?
local function utf16_format(bytes)
  if bytes:find "^\xFF\xFE" or bytes:find "^[^\0]\0[^\0]\0" then
    return "<I2"
  elseif bytes:find "^\xFE\xFF" or bytes:find "^\0[^\0]\0[^\0]" then
    return ">I2"
  end
end

---@param bytes string
---@param format string
---@return string
local function from_utf16(bytes, format)
  if #bytes % 2 == 1 then
    problem.raise(nil, "the file is UTF-16, but is cut off in the middle of a character")
  end
  local characters = memo(function(unit)
    -- Surrogates spell nothing that could be a roll, so they need not be paired up.
    local code = format:unpack(unit)
    return utf8.char(code >= 0xD800 and code <= 0xDFFF and 0xFFFD or code)
  end)
  return (bytes:gsub("..", characters))
end

---@param bytes string
---@return string
local function decode(bytes)
  local format = utf16_format(bytes)
  local text = format and from_utf16(bytes, format) or bytes
  if text:find("\0", 1, true) then
    problem.raise(nil, "the file is not text: save it as CSV or plain text, in UTF-8")
  end
  if text:find("\r", 1, true) then
    text = text:gsub("\r\r?\n", "\n"):gsub("\r", "\n")
  end
  -- Some Windows tools still end a file with Ctrl-Z.
  if text:sub(-1) == "\26" then
    text = text:sub(1, -2)
  end
  if utf8.len(text) ~= #text then
    text = text:gsub("[\xC2\xE2\xEF][\x80-\xBF]+", PLAIN)
  end
  return text
end

return decode
