-- Reads the roll file of a command. JSON and JSON Lines are rewritten, a line for each record, as
-- the text or the CSV that the library reads.
local dkjson = require "dkjson"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local rolls = internal.rolls

local roll_file = {}

local OBJECT, LIST = {}, {} -- the metatables that tell decoded tables apart
local NAMES_ROLLS = { roll = true, dice = true, total = true }
local MOST_FIELDS = 256 -- each is a column of every row
local MOST_WARNINGS = 10

--- Lists of pairs, or of numbers, need no decoding: the library reads them, and much faster.
---@param text string
---@param has_columns boolean then each list must be a row
---@return boolean
local function needs_decoding(text, has_columns)
  return rolls.has_records(text)
    or has_columns and text:find "^%s*%[" ~= nil
    or text:find "^%s*%[%s*%[" ~= nil
      and text:gsub("%[%s*%d+%s*,%s*%d+%s*%]", ""):find "%w" ~= nil
end

--- The records in an object such as { "seed": 1, "rolls": [...] }: those of its list with a name
--- for rolls, or else of its only list. Nil if the object is itself a record.
---@param object table
---@param name string the file's
---@return any[]?
local function records_within(object, name)
  local lists, named, has_rows = {}, {}, false
  for _, key in ipairs(internal.check.keys(object)) do
    if getmetatable(object[key]) == LIST and object[key][1] ~= nil then
      lists[#lists + 1] = key
      named[#named + 1] = NAMES_ROLLS[rolls.role(key)] and key
      has_rows = has_rows or type(object[key][1]) == "table"
    end
  end
  if not has_rows then
    return nil
  elseif #named ~= 1 and lists[2] then
    local keys = table.concat(lists, ", ")
    errors.fail("%s: of its lists (%s), one and no other must be named rolls", name, keys)
  end
  local key = named[1] or lists[1]
  local list = type(object[key][1]) == "table" and object[key] or { object[key] }
  for i, item in ipairs(named[1] and list or {}) do
    list[i] = getmetatable(item) == OBJECT and item or setmetatable({ [key] = item }, OBJECT)
  end
  return list
end

--- The records of a text: the items of its one list, or else its values, as in JSON Lines.
---@param text string
---@param name string the file's
---@return any[]? records
---@return string? problem
local function decode(text, name)
  local values, position = {}, 1
  while text:find("[^%s\26]", position) do
    local ok, value, after, problem =
      pcall(dkjson.decode, text, position, dkjson.null, OBJECT, LIST)
    if not ok or problem then
      return nil, problem or "it is nested too deeply"
    end
    values[#values + 1], position = value, after
  end
  local only = not values[2] and values[1] or {}
  return getmetatable(only) == LIST and only
    or getmetatable(only) == OBJECT and records_within(only, name)
    or values
end

--- A value as one line of text, in which nothing starts a comment. Brackets would make faces of two
--- numbers that may be totals, so only an inner list has them.
---@param value any
---@param is_inner? boolean
---@return string
local function written(value, is_inner)
  if getmetatable(value) == LIST then
    local items = {}
    for i, item in ipairs(value) do
      items[i] = written(item, true)
    end
    return (is_inner and "[%s]" or "%s"):format(table.concat(items, ", "))
  end
  return type(value) == "table" and "null" or (tostring(value):gsub("[%c#]", " "):gsub("//", " "))
end

--- Adds the cells of a record to `row`. A field within a field has a name such as "dice.a".
---@param row table<string, string>
---@param record table
---@param prefix string
---@return table<string, string> row
local function add_cells(row, record, prefix)
  for key, value in pairs(record) do
    if getmetatable(value) == OBJECT then
      add_cells(row, value, prefix .. key .. ".")
    else
      row[prefix .. key] = value == dkjson.null and "" or written(value)
    end
  end
  return row
end

--- Records as CSV. The last column numbers them, so that an empty one is no blank row.
---@param records table[]
---@param text string the JSON, which gives the order of the fields
---@param name string
---@return string
local function as_csv(records, text, name)
  local rows, fields, places = {}, {}, {}
  for i, record in ipairs(records) do
    if getmetatable(record) ~= OBJECT then
      errors.fail("%s: record %d is not an object, as the first is", name, i)
    end
    rows[i] = add_cells({}, record, "")
    for field in pairs(rows[i]) do
      if not places[field] then
        places[field] = text:find(field:match "[^.]*$" .. '"', 1, true) or #text
        fields[#fields + 1] = field
      end
      if #fields > MOST_FIELDS then
        errors.fail("%s: the records have over %d different fields", name, MOST_FIELDS)
      end
    end
  end
  table.sort(fields, function(a, b)
    return places[a] < places[b] or places[a] == places[b] and internal.precedes(a, b)
  end)
  local lines, cells = {}, {}
  for i = 0, #rows do
    for column, field in ipairs(fields) do
      local cell = i == 0 and field:gsub("%c", " ") or rows[i][field] or ""
      -- The library makes plain quotes of curly ones.
      cells[column] = '"' .. cell:gsub('"', "'"):gsub("\xE2\x80[\x9C\x9D]", "'") .. '"'
    end
    lines[i + 1] = table.concat(cells, ",") .. "," .. (i == 0 and "record" or i)
  end
  return table.concat(lines, "\n")
end

--- The text that the library should read and, if that was JSON, the line of its first record.
---@param bytes string
---@param name string
---@param has_columns boolean
---@return string
---@return integer?
local function rewrite(bytes, name, has_columns)
  local text = rolls.from_utf16(bytes):gsub("^\u{FEFF}", "")
  local records, problem
  if needs_decoding(text, has_columns) then
    records, problem = decode(text, name)
  end
  if problem and rolls.has_records(text) then
    errors.fail("%s: the file is not valid JSON: %s", name, problem)
  end
  if not records then
    return bytes
  elseif getmetatable(records[1]) == OBJECT then
    if not has_columns and text:find '^[%s[]*{%s*"%d+"' then
      errors.fail("%s: its fields are numbers, as in a tally: name the rolls with --columns", name)
    end
    return as_csv(records, text, name), 2
  end
  for i, record in ipairs(records) do
    records[i] = written(record):gsub("^%s*$", "null")
  end
  return table.concat(records, "\n"), 1
end

--- The value of --columns: headings or numbers, parted by commas, and quoted as in CSV.
---@param text string
---@return (string|integer)[]
local function columns_in(text)
  local columns = {}
  for i, cell in ipairs(rolls.split(text, ",") or { text }) do
    local is_number = cell:find "^ *%d+ *$" and not text:find('"' .. cell .. '"', 1, true)
    columns[i] = is_number and tonumber(cell) or cell
  end
  return columns
end

--- The rolls in the file of a command, by its --layout and --columns.
---@param args table
---@return craps.Throw[]
function roll_file.read(args)
  local columns = args.columns and columns_in(args.columns)
  local given = options.check(args, rolls.check, { layout = args.layout, columns = columns })
  local bytes, name = files.read(args.file, rolls.MEBIBYTES), files.name(args.file)
  local warnings, first_record = 0, nil
  local throws, fault = rolls.attempt(function()
    bytes, first_record = rewrite(bytes, name, columns ~= nil)
    return rolls.read(bytes, given, function(line, message)
      warnings = warnings + 1
      if warnings <= MOST_WARNINGS then
        errors.warn("%s%s", rolls.place(name, line), message)
      end
    end)
  end)
  if warnings > MOST_WARNINGS then
    errors.warn("%s: %d more rows like these are left out", name, warnings - MOST_WARNINGS)
  end
  if not fault then
    return throws
  elseif first_record then
    local record = (fault.line or 0) - first_record + 1
    errors.fail("%s: %s%s", name, record > 0 and ("record %d: "):format(record) or "", fault)
  end
  return errors.fail("%s%s", rolls.place(name, fault.line), fault)
end

return roll_file
