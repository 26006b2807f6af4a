-- Text from users: making it safe to show, measuring it and wrapping it.
local strings = {}

--- Joins words that a line break must not part.
strings.GLUE = "\u{A0}"

local REPLACEMENT = "\u{FFFD}"
local UNUSUAL = "[^ -~]"

-- Ranges of code points, as first and last.
-- stylua: ignore start
--- Controls, line separators, marks that reorder text, and non-characters.
local UNSAFE = {
  0x00, 0x1F, 0x7F, 0x9F, 0x61C, 0x61C, 0x200E, 0x200F, 0x2028, 0x202E, 0x2066, 0x2069,
  0xFFFE, 0xFFFF,
}
local NO_WIDTH = {
  0x300, 0x36F, 0x483, 0x489, 0x591, 0x5BD, 0x610, 0x61A, 0x64B, 0x65F, 0xE31, 0xE31, 0xE34, 0xE3A,
  0xE47, 0xE4E, 0x1160, 0x11FF, 0x1AB0, 0x1AFF, 0x1DC0, 0x1DFF, 0x200B, 0x200D, 0x2060, 0x2064,
  0x20D0, 0x20FF, 0x3099, 0x309A, 0xFE00, 0xFE0F, 0xFE20, 0xFE2F, 0xFEFF, 0xFEFF,
}
local DOUBLE_WIDTH = {
  0x1100, 0x115F, 0x2E80, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF00, 0xFF60,
  0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F900, 0x1FAFF, 0x20000, 0x3FFFD,
}
-- stylua: ignore end

---@param code integer
---@param ranges integer[] ascending
---@return boolean
local function among(code, ranges)
  for i = 1, #ranges, 2 do
    if code <= ranges[i + 1] then
      return code >= ranges[i]
    end
  end
  return false
end

--- Valid UTF-8: each stray byte becomes U+FFFD.
---@param text string
---@return string
function strings.valid(text)
  local parts, from = {}, 1
  while true do
    local _, bad = utf8.len(text, from)
    if not bad then
      return table.concat(parts) .. text:sub(from)
    end
    parts[#parts + 1], from = text:sub(from, bad - 1) .. REPLACEMENT, bad + 1
  end
end

---@param character string
---@return string?
local function made_safe(character)
  if among(utf8.codepoint(character), UNSAFE) then
    return character:find "[\t\n\r]" and " " or "?"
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

---@param code integer
---@return integer
local function width_of(code)
  return code < 0x300 and 1 or among(code, NO_WIDTH) and 0 or among(code, DOUBLE_WIDTH) and 2 or 1
end

--- The terminal columns that clean text takes.
---@param text string
---@return integer
function strings.width(text)
  if not text:find(UNUSUAL) then
    return #text
  end
  local width = 0
  for _, code in utf8.codes(text) do
    width = width + width_of(code)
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
    room = room - width_of(code)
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
    lines[#lines + 1], text = line:gsub(strings.GLUE, " "), rest:match "^ *(.*)"
  until text == ""
  return lines
end

return strings
