-- Reading a report back, in each of its formats.
local assert = require "luassert"
local report = require "craps.report"
local strings = require "craps.report.strings"

local reading = {}

--- Asserts that the text form has each phrase, however it is spaced and wrapped.
function reading.says(subject, ...)
  local text = report.render(subject, "text"):gsub("%s+", " ")
  for _, phrase in ipairs { ... } do
    assert.matches(phrase, text, 1, true)
  end
  return text
end

function reading.parse_csv(text)
  local rows = {}
  for line in text:gmatch "([^\n]*)\n" do
    local row = {}
    local masked = line:gsub('"[^"]*"', function(quoted)
      return (quoted:gsub(",", "\0"))
    end)
    for cell in (masked .. ","):gmatch "([^,]*)," do
      row[#row + 1] = (cell:match '^"(.*)"$' or cell):gsub('""', '"'):gsub("%z", ",")
    end
    rows[#rows + 1] = row
  end
  return rows
end

function reading.records(subject)
  local rows, list = reading.parse_csv(report.render(subject, "csv")), {}
  for i = 2, #rows do
    list[i - 1] = {}
    for j, column in ipairs(rows[1]) do
      list[i - 1][column] = tonumber(rows[i][j]) or rows[i][j]
    end
  end
  return list
end

function reading.assert_sound_page(html)
  local open = {}
  for slash, name in html:gmatch "<(/?)(%a%w*)" do
    if slash == "/" then
      assert.equal(table.remove(open), name)
    elseif name ~= "meta" then
      open[#open + 1] = name
    end
  end
  assert.same({}, open)
  assert.truthy(utf8.len(html))
  local not_numbers = { "%f[%a]nan%f[%A]", "%f[%a]inf%f[%A]" }
  for _, banned in ipairs { "<img", "<script", "://", "\27", table.unpack(not_numbers) } do
    assert.is_nil(html:match(banned))
  end
end

function reading.assert_fits(text, width)
  for line in text:gmatch "[^\n]+" do
    assert(strings.width(line) <= width, line)
  end
end

return reading
