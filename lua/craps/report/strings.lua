-- Text from users: making it safe to show, measuring it and wrapping it.
local system = require("craps.internal").system

local strings = {}

--- Joins words that a line break must not part.
strings.GLUE = "\u{A0}"

local REPLACEMENT = "\u{FFFD}"
local UNUSUAL = "[^ -~]"

--- The first and last of each range of controls, line separators, marks that reorder text, and
--- non-characters.
-- stylua: ignore
local UNSAFE = {
  0x00, 0x1F, 0x7F, 0x9F, 0x61C, 0x61C, 0x200E, 0x200F, 0x2028, 0x202E, 0x2066, 0x2069,
  0xFFFE, 0xFFFF,
}

--- Valid UTF-8: each stray byte becomes U+FFFD.
---@param text string
---@return string
function strings.valid(text)
  local parts = {}
  local from = 1
  while true do
    local _, bad = utf8.len(text, from)
    if not bad then
      return table.concat(parts) .. text:sub(from)
    end
    parts[#parts + 1] = text:sub(from, bad - 1) .. REPLACEMENT
    from = bad + 1
  end
end

---@param character string
---@return string?
local function made_safe(character)
  local code = utf8.codepoint(character)
  for i = 1, #UNSAFE, 2 do
    if code >= UNSAFE[i] and code <= UNSAFE[i + 1] then
      return character:find "[\t\n\r]" and " " or "?"
    end
  end
end

--- One line of valid UTF-8, with nothing that a terminal would obey.
---@param text string
---@return string
function strings.clean(text)
  if not text:find(UNUSUAL) then
    return text
  end
  return (strings.valid(text):gsub("[^ -~][\x80-\xBF]*", made_safe))
end

--- By code point. The system is slow to ask.
local WIDTHS = setmetatable({}, {
  __index = function(known, code)
    known[code] = system.character_width(code)
    return known[code]
  end,
})

--- The terminal columns that clean text takes.
---@param text string
---@return integer
function strings.width(text)
  if not text:find(UNUSUAL) then
    return #text
  end
  local width = 0
  for _, code in utf8.codes(text) do
    width = width + WIDTHS[code]
  end
  return width
end

--- As much of clean text as fits, but at least one character; and the rest.
---@param text string
---@param room integer
---@return string, string
local function split(text, room)
  if #text <= room then
    return text, ""
  end
  for at, code in utf8.codes(text) do
    room = room - WIDTHS[code]
    if room < 0 and at > 1 then
      return text:sub(1, at - 1), text:sub(at)
    end
  end
  return text, ""
end

--- Clean text, with its middle left out if it is too long: names often differ only at the end.
---@param text string
---@param room integer
---@return string
function strings.shorten(text, room)
  local width = strings.width(text)
  if width <= room then
    return text
  end
  local half = (room - 3) // 2
  return split(text, half) .. "..." .. select(2, split(text, width - half + 1))
end

--- Clean text as lines, broken at spaces where it can be.
---@param text string
---@param room integer
---@return string[]
function strings.wrap(text, room)
  local lines = {}
  repeat
    local line, rest = split(text, room)
    local space = rest ~= "" and (line .. rest:sub(1, 1)):match "^.*[^ ]() "
    if space then
      line, rest = text:sub(1, space - 1), text:sub(space)
    end
    lines[#lines + 1] = line:gsub(strings.GLUE, " ")
    text = rest:match "^ *(.*)"
  until text == ""
  return lines
end

return strings
