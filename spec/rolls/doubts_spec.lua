local craps = require "craps"
local expect = require "spec.support.expect"

-- The rolls on one line, as in "3-4 8", or else the message.
local function read(text, options)
  local list, message = craps.parse_rolls(text, options)
  local shown = {}
  for i, roll in ipairs(list or {}) do
    shown[i] = roll.a and roll.a .. "-" .. roll.b or roll.sum
  end
  return message or table.concat(shown, " ")
end

local function reads(rolls, text, ...)
  assert.equal(rolls, read(text, { columns = ... and { ... } }), text)
end

local function refuses(cause, text, ...)
  assert.matches(cause, read(text, { columns = ... and { ... } }))
end

-- The rolls, and the line of each warning.
local function warned(text, ...)
  local lines = {}
  local function warn(message)
    lines[#lines + 1] = tonumber(message:match "%d+")
  end
  return read(text, { columns = ... and { ... }, warn = warn }), table.unpack(lines)
end

local function each_total(format, order)
  local lines = {}
  for i, sum in ipairs(order or { 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }) do
    lines[i] = format:format(sum, 8 - math.abs(sum - 7))
  end
  return table.concat(lines, "\n")
end

describe("the reader of roll files", function()
  it("never skips an unknown header as a title", function()
    for _, gap in ipairs { ", ", "; ", ",", "\t", " | ", " ", "   " } do
      for _, names in ipairs { "Game Seat LeftValue RightValue", "game seat x_val y_val" } do
        local text = (names .. "\n1 1 5 2\n1 2 3 3\n2 1 6 4"):gsub(" ", gap)
        for _, title in ipairs { "", "Friday night\n" } do
          refuses("no column in '[Gg]ame.*option columns", title .. text)
          reads("5-2 3-3 6-4", title .. text, 3, 4)
          reads("5-2 3-3 6-4", title .. text, names:match "(%S+) (%S+)$")
        end
      end
    end
    for _, top in ipairs { "Val1,Val2", "Dice rolls\nGame,Seat", "Dé 1;Dé 2", "Val1 Val2" } do
      refuses("no column in.*option columns", top .. "\n3,4\n2,2")
    end
    refuses("no column in", "#,Game,Seat,Side\n5,1,5,2\n2,2,3,3")
    refuses("no column in", "Game Seat X Value Y Value\n1 1 5 2\n1 2 3 3")
    reads("3-4 2-2", "Friday night\n3 4\n2 2")
    reads("3-4 2-2 6-5", "Las Vegas, Nevada\n3-4, 2-2, 6-5")
  end)

  it("tells headings from a title in any case and language", function()
    for _, names in ipairs {
      "Game seat lo hi",
      "Partie place gauche droite",
      "Игра Место Л П",
    } do
      refuses("no column in.*option columns", names .. "\n1 1 5 2\n1 2 3 3")
    end
    refuses("no column in", "Seat Stake\n1 5\n1 5")
    refuses("no column in", "Einsatz Wurf\n5 4\n10 8")
    for _, title in ipairs { "Golden Nugget", "FRIDAY NIGHT", "Big win", "Reno, Nevada" } do
      reads("3-4 2-2", title .. "\n3 4\n2 2")
    end
    reads("3-4 2-2 6-5 1-3", "Rolls from last night\n3 4 2 2\n6 5 1 3")
    reads("3-4 2-2", "Golden Nugget Downtown\n1. 3 4\n2. 2 2")
    reads("3-4 2-2 6-5", "Golden Nugget Downtown\n3 4 7\n2 2 4\n6 5 11")
    reads("7 4", "Roll Total\n1 7\n2 4")
    reads("7 4", "Roll Total\n7\n4")
  end)

  it("knows a header by its columns, whatever its words", function()
    for _, text in ipairs {
      "Session, Table, Die X, Die Y, Notes\n1, 1, 5, 2,\n1, 2, 3, 3,\n2, 1, 6, 4,",
      "Table, Chair, Throw made\n2, 3, 5-2\n2, 3, 3-3\n2, 4, 6-4",
      "Day    Table    Near die    Far die\n1    1    5    2\n1    2    3    3",
      "Trip Table Lft Rgt\n1 1 5 2\n1 2 3 3\n2 1 6 4",
      "Trip Table Lft Rgt\n1,1,5,2\n1,2,3,3\n2,1,6,4",
      "Casino, Pips\n2, 7\n2, 8\n3, 6\n3, 11",
    } do
      refuses("no column in.*option columns", text)
    end
    reads("5-2 3-3", "# session,table,die1,die2\n1,1,5,2\n1,2,3,3")
    reads("7 8 6", "# shooter,total\n2,7\n2,8\n3,6")
    reads("7 7 10 5 7 10", "Home practice\n7,7\n10,5\n7,10")
    reads("11 5 8 11 9 4 6 7 6", "Recorded by Ann\n11 5 8\n11 9 4\n6 7 6")
  end)

  it("does not take a title with a comma for a header, and drop half the dice", function()
    for _, text in ipairs {
      "Dice rolls, session A\n3, 4\n2, 2\n6, 5",
      "Dice, Bellagio\n3-5, 2-2\n5-4, 6-1",
      "Roll,,Shooter\n3,4,A\n2,2,A\n6,5,B",
    } do
      refuses("column 2 looks as much like dice.*option columns", text)
    end
    reads("3-4 2-2 6-5", "Results, Saturday\n3, 4\n2, 2\n6, 5")
    reads("7 4 11 8", "Totals, Saturday\n7, 4\n11, 8")
  end)

  it("never reads a tally as rolls", function()
    for _, mark in ipairs { "I", "x", "█", "|", "#" } do
      local bars = each_total("%d %d"):gsub(" (%d)", function(count)
        return " " .. mark:rep(count)
      end)
      refuses("tally", mark:find "%p" and bars or "Sum,Chart\n" .. bars:gsub(" ", ","))
    end
    refuses("tally", "Sum,Amount\n" .. each_total "%d,%d")
    refuses("tally", "Sum,How often\n" .. each_total "%d,%d times")
    refuses("tally", "Day,Total,N\n" .. each_total "1,%d,%d\n" .. each_total "2,%d,%d")
    refuses("tally", "Sum,Times rolled\n7,12\n6,9\n8,8\n5,4")
    refuses("tally", "Sum,Count\n2,1\n3,2\n4,3\n5,4\n6,5\n7,6")
    reads("3-4 2-2 6-5", "Count,Die 1,Die 2\n101,3,4\n102,2,2\n103,6,5")
    reads("3-4 2-2 3-4", "Count,Die 1,Die 2\n1,3,4\n2,2,2\n4,3,4")
    reads("3-4 2-2 6-5", "Die 1,Die 2,Count\n3,4,7\n2,2,4\n6,5,11")
    local by_count = { 7, 6, 8, 5, 9, 4, 10, 3, 11, 2, 12 }
    refuses("tally", "Sum,Observed,Expected\n2,1,5\n3,2,10\n4,4,15")
    refuses("tally", "Sum,Seen\n" .. each_total "%d,%d")
    refuses("tally", "Sum,Seen\n" .. each_total "%d,%d", "Sum")
    refuses("tally", "outcome;share\n" .. each_total("%d;%d,5%%", by_count))
    refuses("tally", each_total "%d %d")
    refuses("tally", "2 3 4 5 6 7 8 9 10 11 12\n2 3 5 8 9 12 9 7 5 4 2")
    refuses("tally", "Sum,Times seen\n6,14\n7,20\n8,13")
    refuses("tally", "Sum,N\n2,3\n3,5\n4,18\n5,20\n6,31")
    refuses("tally", "Sum,Chart\n2,*\n3,**\n5,***\n6,**\n7,****")
    refuses("tally", each_total("%d %d", by_count))
    refuses("tally", "  2 2\n  4 3\n  4 5\n  9 6\n 11 7")
    local face_pairs = {}
    for way = 0, 35 do
      face_pairs[way + 1] = ("%d,%d,%d"):format(way // 6 + 1, way % 6 + 1, 20 + way * 7 % 5)
    end
    refuses("tally", "die1,die2,n\n" .. table.concat(face_pairs, "\n"))
    reads("2 3 4 5 6 7 8 9 10 11 12", "total,bet\n" .. each_total "%d,5")
    reads("2 3 4 5 6 7 8 9 10 11 12", "total\n" .. each_total "%d")
  end)

  it("never reads money as totals", function()
    local text = "Roll,Bet,Total\n7,5,10\n6,5,5\n8,5,10"
    refuses("^line 2: the columns 'Roll' and 'Total' disagree.*option columns", text)
    reads("7 6 8", text, "roll")
    refuses("'Result' and 'Total' disagree", "Result,Total\n7,12\n6,6\n8,3")
    refuses("looks like money", "Bet,Total\n5,10\n5,5\n5,10")
    refuses("no column in", "Bet,Total ($)\n5,12\n5,6")
    refuses("no column in 'Bet amount'", "Bet amount\n5\n12\n6")
    refuses("adds up money", "Bet,Win,Total\n2,2,4\n3,3,6")
    refuses("adds up money", "Pass,Odds,Total\n5,5,10\n3,6,9\n2,4,6")
    refuses("looks like money", "Total,Outcome\n10,7\n5,6\n10,8")
    refuses("looks like money", "Roll Number,Dice Thrown,Total\n1,7,10\n2,6,5\n3,8,10")
    refuses("disagree", "Total,Result\n10,3-4\n6,3-3\n12,4-4\n8,1-2")
    refuses("disagree", "Pips,Total\n3-4,10\n3-3,5\n4-4,10")
    reads("6 9 6", "Value,Total\n10,6\n5,9\n10,6")
    reads("7 8 9", "Date,Total\n3-4,7\n3-4,8\n3-4,9")
    refuses("disagree", "Throw Total\n8 5\n7 10")
    reads("7 4", "total,result\n7,5\n4,-5")
    reads("7 4", "total,result\n7,5\n4,10")
    reads("5 10 5 10", "n,total\n1,5\n2,10\n3,5\n4,10")
  end)

  it("never reads a line's number as a die", function()
    for _, text in ipairs { "1 - 6 8 7", "4: 6 8 7\n5: 9 7", "2) 6 8\n3) 7", "[1] 3 4 2" } do
      refuses("could be the line's number", text)
    end
    for _, text in ipairs {
      "1 6\n2 5\n3 4\n4 6",
      "1-6 8 7\n2-5 9 7\n3-4 4 7",
      "1 - 6\n2 - 5\n3 - 4",
    } do
      refuses("numbered lines", text)
    end
    reads("6 5 4", "1 6\n2 5\n3 4", 2)
    reads("1-6 2-5 3-4", "1-6\n2-5\n3-4")
    reads("1-1 2-2 3-3 4-4 5-5 6-6", "1 1\n2 2\n3 3\n4 4\n5 5\n6 6")
    reads("2-3 3-1 4-4 5-2", "2 3\n3 1\n4 4\n5 2")
    reads("5-4 8 3-3", "5 - 4, 8\n3 - 3")
    assert.same({ "1-6 2-5 3-4", 1 }, { warned "1 6\n2 5\n3 4" })
    reads("3-4 2-2", "# game seat die1 die2\n1 1 3 4\n1 2 2 2")
    reads("1-1 3-4", "# die1 die2\n1 1 3 4")
    assert.equal("1-6 2-5 3-4", read("1 6\n2 5\n3 4", { layout = "faces" }))
  end)

  it("takes a number and a full stop for a roll, unless a list has lost one", function()
    reads("5-1 3-3 6-2 1-4", "51.\n33.\n62. \n14.\t")
    reads("1-3 4-2", "1. \n3.\n4. \n2.")
    reads("7 4 11", "1. 7\n2. 4\n11. ")
    refuses("^line 2: this row has no roll", "1. 7\n2. \n3. 8")
  end)

  it("keeps faces that stand beside totals, and checks them", function()
    for _, heading in ipairs { "rolls", "throw", "result", "what fell" } do
      local text = "day," .. heading .. ',sum\nMon,"2, 2",4\nTue,61,7\nWed,1-1,2\nThu,4 4,'
      reads("2-2 6-1 1-1 4-4", text .. "8")
      refuses("^line 5: .*disagree", text .. "9")
    end
    reads("3-4 2-2", "roll,x,colour,y\n7,3,red,4\n4,2,red,2")
    refuses("^line 7: .*disagree", "Total,Pips\n7,\n4,2-2\n11,\n8,4-4\n5,\n6,3-2")
    reads("7 2-2 11 4-4", "Total,Lft,Rgt\n7,,\n4,2,2\n11,,\n8,4,4")
    reads("3-4 2-2 6-5", "Total,Notes\n7,3-4\n4,2-2\n11,6-5")
    reads("3-4", "result,Augen\n7,3-4")
    refuses("^line 4: .*disagree", "die1,die2,result\n3,4,7\n2,2,4\n6,5,12")
    refuses("^line 3: the total of 2 and 2", "x,y,sum\n3,4,7\n2,2,5", "x", "y")
    reads("1-1 11 1-2", "roll,total\n11,2\n11,11\n12,3")
    reads("3-4 2-2 6-5", "x,y,sum\n3,4,7\n2,2,4\n6,5,11")
    refuses("^line 4: the total of 6 and 5", "x,y,sum\n3,4,7\n2,2,4\n6,5,12", "x", "y")
    reads("3-4 2-2", "x,y,total\n3,4,100\n2,2,95", "x", "y")
    reads("3-4 2-2 6-5", "[[3, 4, 7], [2, 2, 4], [6, 5, 11]]")
  end)

  it("lets a column named roll number the rows", function()
    for _, numbers in ipairs { "1 2 3", "5 6 7", "10 20 30", "1 2 1", "3 2 1", "#1 #2 #3" } do
      reads("7 4 9", ("total,roll\n7,%s\n4,%s\n9,%s"):format(numbers:match "(%S+) (%S+) (%S+)"))
    end
    refuses("disagree", "roll,total\n4,7\n6,4\n9,9")
  end)

  it("drops no row in silence", function()
    local told = {}
    local options = {
      name = "a.csv",
      warn = function(message)
        told[#told + 1] = message
      end,
    }
    assert.equal("3-4 1-1", read("who,die1,die2\nAl,3,4\n#2,5,6\n# a, b, c\nBo,1,1", options))
    assert.equal(1, #told)
    assert.matches("^a.csv:3: this row is left out as a comment", told[1])
    reads("3-4 5-6 1-1", 'who,die1,die2\nAl,3,4\n"#2",5,6\n #3,1,1\n"# a note",,')
    refuses("^line 2: a die shows", 'who,die1,die2\n"#2",5,9')
    refuses("^line 2: a die shows", "who,x,y\nAl,?,?\nBo,3,4", 2, 3)
    assert.same({ "1-2 2-2", 3 }, { warned "id,die1,die2,note\n1,1,2,hot\n#2,3,4\n3,2,2" })
    assert.same({ "3-4" }, { warned "who,die1,die2\nAl,3,4\n#2,5,9" })
    assert.same({ "3-4", 1 }, { warned("#1,5,6\nAl,3,4", 2, 3) })
    reads("5-6 3-4", '"#1",5,6\n"#2",3,4', 2, 3)
    refuses("^line 2: ", '3,4\n"#2",5,6')
    refuses("^line 3: ", 'roll\n7\n"#8"')
    reads("4-4 7", "Al,hard 8\nBo,7", 2)
  end)

  it("knows the usual headings", function()
    for _, names in ipairs { "First roll;Second roll", "Die 1 value;Die 2 value", "die_0;die_1" } do
      reads("4-1", "Stamp;" .. names .. "\n2024-03-01 09:00;4;1")
    end
    reads("4-1", "First roll,Die 1,Die 2\n8,4,1")
  end)

  it("says what is wrong with columns", function()
    refuses("columns names 'z', which is not among the headings 'x,y'", "x,y\n3,4", "x", "z")
    refuses("two columns are named 'x'", "x,x\n3,4", "x")
    refuses("names column 1 twice", "x,y\n3,4", "x", 1)
    refuses("asks for column 5, but this row has 2", "x,y\n3,4", 5)
    reads("4-3", "Die (red),Die (blue)\n3,4", "Die (blue)", "Die (red)")
    for message, options in pairs {
      ["columns must name two columns"] = { columns = { 1, 2, 3 } },
      ["columns[1] must be a whole number"] = { columns = { 0 } },
      ["columns[2] must be a heading"] = { columns = { "x", true } },
      ["warn must be a function"] = { warn = true },
    } do
      expect.error(message, craps.parse_rolls, "3 4", options)
    end
  end)

  it("says that JSON is JSON", function()
    refuses("the file is JSON", '[\n {\n "dice": [4, 2] }]')
  end)
end)
