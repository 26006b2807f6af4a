local command = require "spec.support.command"

-- The least that localedef makes a locale from, so that none need be installed.
local CHARACTERS = "<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n"
local NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'

local STRATEGY = [[
local unit = (...).unit or 2.5
if os.getenv "COMMA" then
  assert(os.setlocale("comma", "numeric") and tostring(0.5) == "0,5")
end
return function(t) t:bet("field", unit) t:bet("place6", 2.5) end
]]

it("a report is the same after a strategy has chosen decimal commas", function()
  local folder <close> = command.folder()
  folder:write("characters", CHARACTERS)
  folder:write("numbers", NUMBERS)
  folder:write("mine.lua", STRATEGY)
  folder:shell "localedef -c -f ./characters -i ./numbers ./comma"
  for _, words in ipairs {
    "sim mine.lua --details --format json",
    "sim mine.lua --format html",
    "compare mine.lua mine.lua:unit=1.5",
    "sweep mine.lua --vary unit=1.5,2.5 --format csv",
  } do
    words = words .. " --rule chip=0.5 --rolls 5 --sessions 50"
    local plain = folder:run(words)
    assert.equal(0, plain.status)
    assert.same(plain, folder:run(words, { env = { COMMA = "1", LOCPATH = folder.path } }))
  end
end)
