-- The text of a roll file, and its lines.
--
-- Here and in the readers, a pattern that repeats is anchored, cannot fail, or can start only once
-- in any run of what it repeats. That keeps the time linear on any input.
local roll = require "craps.rolls.roll"

local text = {}

-- What word processors and web pages put in place of plain characters.
local PLAIN = {}
for plain, characters in pairs {
  [" "] = "\u{A0}\u{2009}\u{202F}",
  [""] = "\u{200B}\u{FEFF}",
  ["-"] = "\u{2011}\u{2013}\u{2014}\u{2212}",
  ["'"] = "\u{2018}\u{2019}",
  ['"'] = "\u{201C}\u{201D}",
  ["*"] = "\u{2022}",
} do
  for character in characters:gmatch(utf8.charpattern) do
    PLAIN[character] = plain
  end
end

--- UTF-16 as UTF-8, and any other bytes as they are. A surrogate spells no roll, so none is paired.
---@param bytes string
---@return string
function text.from_utf16(bytes)
  local unit = (bytes:find "^\xFF\xFE" or bytes:find "^[^\0]\0[^\0]\0") and "<I2"
    or (bytes:find "^\xFE\xFF" or bytes:find "^\0[^\0]\0[^\0]") and ">I2"
  if not unit then
    return bytes
  elseif #bytes % 2 == 1 then
    roll.refuse(nil, "the file is UTF-16, but is cut off in the middle of a character")
  end
  local characters = text.memo(function(pair)
    return utf8.char((unit:unpack(pair)))
  end)
  return (bytes:gsub("..", characters))
end

--- A file's text, with "\n" line ends and plain punctuation.
---@param bytes string
---@return string
function text.decode(bytes)
  local decoded = text.from_utf16(bytes)
  if decoded:find("\0", 1, true) then
    roll.refuse(nil, "the file is not text: save it as CSV or plain text, in UTF-8")
  elseif decoded:sub(-1) == "\26" then -- some Windows tools still end a file with Ctrl-Z
    decoded = decoded:sub(1, -2)
  end
  if decoded:find("\r", 1, true) then
    decoded = decoded:gsub("\r\r?\n", "\n"):gsub("\r", "\n")
  end
  return utf8.len(decoded) == #decoded and decoded
    or (decoded:gsub("[\xC2\xE2\xEF][\x80-\xBF]+", PLAIN))
end

--- Iterates over the lines that are not empty: number, text, and where in `body` it starts.
---@param body string
---@param first integer the number of the first line
---@return fun(): integer?, string, integer
function text.lines(body, first)
  local number, next_line = first, body:gmatch "(\n*)()([^\n]*)"
  return function()
    local breaks, start, line = next_line()
    if line == nil or line == "" then
      return nil, "", 0
    end
    number = number + #breaks
    return number, line, start --[[@as integer]]
  end
end

--- Whether a comment starts at `start`. A failed formula, such as #N/A, is a lost roll.
---@param line string
---@param start integer
---@return boolean
function text.starts_comment(line, start)
  local is_formula = line:find("^#N/A", start) or line:find("^#%u[%u/0]+[!?]", start)
  return not is_formula and (line:find("^#", start) or line:find("^//", start)) ~= nil
end

--- Whether a line is a comment, an empty row of a spreadsheet, or a rule or fence in Markdown. A
--- spreadsheet may have quoted a comment; but a quoted number, or one after the quotes, is data.
---@param line string
---@return boolean
function text.is_blank(line)
  local start = line:find "[^%s,;|\"']"
  local is_quoted_data = line:find '^[%s,;|]*"[^"]*".*%d' or line:find '^"#%d+"'
  return not start
    or text.starts_comment(line, start) and not is_quoted_data
    or line:find "^```%a*$" ~= nil
    or not line:find "[^%s,;|+:=_*-]" and line:find "[=_*-][=_*-][=_*-]" ~= nil
end

---@param line string
---@return string
function text.trim(line)
  local start = line:find "%S"
  return start and line:match("^.*%S", start) or ""
end

--- Rewrites whole numbers that were exported as floats: 3.0 and 3.000e+00 become 3.
---@param body string
---@return string
function text.plain_numbers(body)
  if body:find("+0", 1, true) then
    body = body:gsub("%f[%w.]%d%.?%d*[eE]%+0%d%f[^%w.]", function(number)
      return math.tointeger(tonumber(number))
    end)
  end
  return body:find(".0", 1, true) and body:gsub("%f[%w.](%d+)%.0+%f[^%w.]", "%1") or body
end

--- A table with "" for each word of a list, so that it can also erase them in `gsub`.
---@param list string
---@return table<string, string>
function text.word_set(list)
  local set = {}
  for word in list:gmatch "%S+" do
    set[word] = ""
  end
  return set
end

--- A table that fills itself. A long file repeats a few dozen words, each worked out only once.
---@param compute fun(key: any): any
---@return table
function text.memo(compute)
  return setmetatable({}, {
    __index = function(known, key)
      known[key] = compute(key)
      return rawget(known, key)
    end,
  })
end

return text
