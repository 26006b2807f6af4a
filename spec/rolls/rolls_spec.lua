local parse = require("craps.rolls").parse

local FACES = "3-4 2-2 6-5 1-3 4-4 5-6 1-1 6-6 2-5 3-3 6-2 4-3"
local TOTALS = "7 4 11 4 8 11 2 12 7 6 8 7"
local IF_TOTALS = " (if these are totals, set layout to 'totals')"
local WAY_OUT = ": name the rolls with the option columns"
local UNKNOWN = " is named die1 and die2, dice, total or roll"
  .. WAY_OUT
  .. ", or start a title with #"
local SAY_WHICH = ": add a header, or set layout to 'faces' or 'totals'"

-- The rolls on one line, as in "3-4 8 6e", or else the message.
local function read(text, layout)
  local list, message = parse(text, { layout = layout })
  if not list then
    return message
  end
  local shown = {}
  for i, roll in ipairs(list) do
    shown[i] = roll.a and roll.a .. "-" .. roll.b or roll.sum .. (roll.hard == false and "e" or "")
  end
  return table.concat(shown, " ")
end

local function fixture(name)
  local file <close> = assert(io.open("spec/fixtures/rolls/" .. name, "rb"))
  return file:read "a"
end

-- Each case is the text, what `read` gives for it, and perhaps a layout.
local function cases(title, list)
  it(title, function()
    for _, case in ipairs(list) do
      assert.equal(case[2], read(case[1], case[3]), case[1])
    end
  end)
end

local function utf16(text, order)
  local units = {}
  for _, code in utf8.codes(text) do
    units[#units + 1] = string.pack(order .. "I2", code)
  end
  return table.concat(units)
end

describe("a roll file", function()
  local samples = {
    { "faces-columns.csv", FACES },
    { "faces-dashes.txt", FACES },
    { "faces-digit-pairs.txt", FACES },
    { "faces-lines.txt", FACES },
    { "faces-one-cell.csv", FACES },
    { "faces-spaced-header.csv", FACES },
    { "faces-spreadsheet.csv", FACES },
    { "faces-tab-stream.txt", FACES },
    { "faces-transcript.txt", FACES },
    { "totals-letters.txt", TOTALS },
    { "totals-spaces.txt", TOTALS },
    { "bad-ambiguous.txt", "line 1: these numbers could be faces or totals" .. SAY_WHICH },
    { "bad-face.csv", "line 3: a die shows 1 to 6, not 9" },
    { "bad-odd-faces.txt", "line 1: an odd number of faces: '6' has a die with no partner" },
    { "bad-total-disagrees.csv", "line 3: the total of 2 and 2 is 4, not 5" },
  }
  for _, sample in ipairs(samples) do
    it("reads the same in any encoding and with any line end: " .. sample[1], function()
      local bytes = fixture(sample[1])
      local text = bytes:gsub("^\u{FEFF}", ""):gsub("\r", "")
      for _, form in ipairs {
        bytes,
        "\u{FEFF}" .. text,
        (text:gsub("\n", "\r\n")) .. "\26",
        (text:gsub("\n", "\r")),
        (text:gsub("\n$", "")),
        (text:gsub(" ", "\u{A0}"):gsub("%-", "\u{2013}")),
        utf16("\u{FEFF}" .. text, "<"),
        utf16("\u{FEFF}" .. text, ">"),
        utf16(text, "<"),
      } do
        assert.equal(sample[2], read(form))
      end
    end)
  end

  it("gives a plain list of fresh tables of integers", function()
    local list = assert(parse "dice,total\n3.0 4,7\n3.0 4,7\n,2\n,12\n,8h\n,8h\n,6e")
    local seven, hard8 = { a = 3, b = 4, sum = 7 }, { a = 4, b = 4, sum = 8 }
    local easy6 = { sum = 6, hard = false }
    assert.same({ seven, seven, { sum = 2 }, { sum = 12 }, hard8, hard8, easy6 }, list)
    assert.is_false(rawequal(list[1], list[2]) or rawequal(list[5], list[6]))
    assert.equal("integer", math.type(list[1].a))
  end)

  it("is named in messages", function()
    local options = { name = "a%d.csv" }
    assert.same({ nil, "a%d.csv:2: a die shows 1 to 6, not 9" }, { parse("3-4\n2-9", options) })
    assert.same({ nil, "a%d.csv: the file holds no rolls" }, { parse("", options) })
  end)

  it("raises for a mistake in the call", function()
    local function raises(message, ...)
      local ok, raised = pcall(parse, ...)
      assert.is_false(ok)
      assert.matches(message, tostring(raised), 1, true)
    end
    raises("text must be a string, not 34", 34)
    raises("the options must be a table, not 'faces'", "3 4", "faces")
    raises("unknown option 'layuot' (did you mean 'layout'?)", "3 4", { layuot = "faces" })
    raises("unknown layout 'face' (did you mean 'faces'?)", "3 4", { layout = "face" })
    raises("name must be a string, not 1", "3 4", { name = 1 })
    raises("too many arguments to parse_rolls: 'x'", "3 4", {}, "x")
  end)

  cases("must be text, with rolls in it", {
    { "# nothing\n\n", "the file holds no rolls" },
    { "die1,die2\n,\n", "the file holds no rolls" },
    { "PK\3\4\20\0\0\0", "the file is not text: save it as CSV or plain text, in UTF-8" },
    { "\xFF\xFE7\0 ", "the file is UTF-16, but is cut off in the middle of a character" },
  })

  describe("with no header", function()
    cases("holds faces", {
      { "3,4;2,2|6 5", "line 1: '6 5' is not paired like the faces before it: is a die missing?" },
      { "3,4;2,2\n6 5", "3-4 2-2 6-5" },
      { "[[3, 4], [2, 2]]", "3-4 2-2" },
      { "3/4 2:2 6&5 1 + 3 = 4", "3-4 2-2 6-5 1-3" },
      { "3\n4\n2\n2", "3-4 2-2" },
      { "3.0 04\n2.000e+00 2", "3-4 2-2" },
      { "1. 3 4\n2. 2 2", "3-4 2-2" },
      { "- 3-4 // first\n---\n- 2-2", "3-4 2-2" },
      { "3,4,7\n2,2,4\n6,5,11", "3-4 2-2 6-5" },
      { "3,4,7\n2,2,4", "3-4 2-2", "faces" },
      { "11 12", "1-1 1-2", "faces" },
    })

    cases("holds totals", {
      { "4 6 11 5 3", "4 6 11 5 3" },
      { "6-8-7\n4-7", "6 8 7 4 7" },
      { "Shooter 1: 4, 7 out\nShooter 2: 6 8 7.", "4 7 6 8 7" },
      { "7 3-3 11", "7 3-3 11" },
      { "7 E 5 T B O 4", "7 11 5 10 12 4" },
      { "8E7\n47\n4655M7", "8 11 7 4 7 4 6 5 5 7" },
      { "11 12", "11 12", "totals" },
      { "4 5 6 3", "4 5 6 3", "totals" },
      { "3,4,7\n2,2,4", "3 4 7 2 2 4", "totals" },
    })

    cases("holds hard and easy marks", {
      { "8h 6E H4 e10 8 (hard) hard-12", "4-4 6e 2-2 10e 4-4 6-6" },
      { "7 hard 8 easy 6 hard 4", "7 4-4 6e 2-2" },
      { "8 hard 6 easy", "4-4 6e" },
      { "8 H\n6 E", "4-4 6e" },
      { "4\nhard 7", "line 2: there is no hard 7" },
      { "easy 2", "line 1: there is no easy 2" },
      { "7, hard", "line 1: 'hard' has no total beside it" },
      { "hard 8 easy", "line 1: the total 8 has two marks" },
      { "8 E 7", "line 1: 'E' could be eleven or easy: write 11, or as in 8e" },
      {
        "6 hard 8",
        "line 1: the mark in '6 hard 8' could belong to either total: "
          .. "use commas, or write as in 8h",
      },
    })

    cases("does not turn into another form for one slip", {
      { "3 4\n2 9\n6 2", "line 2: a die shows 1 to 6, not 9" .. IF_TOTALS },
      { "3,4 2,2 6,9", "line 1: a die shows 1 to 6, not 9" .. IF_TOTALS },
      { "3 4 2 2 6 5 9 3", "line 1: a die shows 1 to 6, not 9" .. IF_TOTALS },
      { "34\n22\n47", "line 3: a die shows 1 to 6, not 7" .. IF_TOTALS },
      { "3-4 2-2 6-5-9", "line 1: a roll has two dice, not three: '6-5-9'" },
      { "3 4\n2\n6 5\n1", "line 2: an odd number of faces: '2' has a die with no partner" },
      { "3,4,7\n2,2,5\n6,5,11\n3,3,6", "line 2: the total of 2 and 2 is 4, not 5" },
      { "7 4\n456 9 8", "line 2: a total is 2 to 12, not 456" },
      { "3,,2,2,,5", "line 1: an odd number of faces: '3' has a die with no partner" },
      { "7 8 1 9", "line 1: a total is 2 to 12, not 1" },
      { "787\n6817", "line 2: 6817 is not a run of totals: each is 2 to 9, T, E or B, not '1'" },
    })

    cases("stops at what is doubtful", {
      {
        "3,4,7\n2,2,4",
        "line 1: these numbers could be two faces and their total, or three totals" .. SAY_WHICH,
      },
      { "7,3,4\n4,2,2", "line 1: these rows look like a total and its faces: add a header" },
      {
        "3-4 7 2-2 4",
        "line 1: '3-4' beside 7 could be one roll or two: join them with =, or start a new line",
      },
      { "12/11/24\n3 4", "line 1: '12/11/24' looks like a date (start a note with #)" },
      { "12:15 3 4", "line 1: a die shows 1 to 6, not 12" },
      { "7\n\n8 -4", "line 3: -4 is not a roll" },
      { "3.5 4", "line 1: 3.5 is not a roll" },
      { "7, ?, 8", "line 1: '?' is not a roll" },
      { "7\n#N/A\n8", "line 2: '#N' is not a roll" },
      { "787\nBOB", "line 2: 'BOB' is not a roll (start a note with #)" },
    })
  end)

  describe("with a header", function()
    cases("finds its columns", {
      { "TOTAL\tDie 2\tDie 1\n7\t4\t3", "3-4" },
      { "#,Die #1,Die #2\n1,3,4", "3-4" },
      { ",red,white\n0,3,4", "3-4" },
      { "Roll #  Die 1  Die 2\n  1   3   4", "3-4" },
      { "| die1 | die2 |\n|---|---|\n| 3 | 4 |", "3-4" },
      { "time,Total (both dice)\n12:15,4\n12:16,5", "4 5" },
      { "total\n4\n5\n11", "4 5 11" },
      { "roll\n4\n5", "4 5" },
      { "roll\n34\n11", "3-4 1-1" },
      { "roll,result\n1,7\n2,4", "7 4" },
      { "roll,result\n7,win\n4,point", "7 4" },
      { 'shooter,rolls\n1,"7 4 11"\n2,"6 7"', "7 4 11 6 7" },
      { "total,hard\n8,yes\n6,no\n7,no\n4,", "4-4 6e 7 4" },
      { "die1,die2\n3,4", "3-4", "totals" },
    })

    cases("reads what spreadsheets export", {
      { 'sep=;\ndie1;die2\n3,0;"4"\n="2";\'2\n6E+00; 5.00', "3-4 2-2 6-5" },
      { "# seed 1\ndie1,die2,total\n3,4,7 # a, 5\n# next\n2,2,4\n,,8", "3-4 2-2 8" },
      { 'note,die1,die2\n"a, ""b""\nc",3,4\n6" #2,2,2', "3-4 2-2" },
      { "die1,die2,note\n3,4,\n,,new shooter\n,,\nDie1,Die2,Note\n2,2", "3-4 2-2" },
    })

    cases("stops at a row that is wrong", {
      { "die1,die2\n3,", "line 2: one of the two dice is missing" },
      { "die1,die2\n#N/A,4", "line 2: a die shows 1 to 6, not '#N/A'" },
      { "n,total\n1,7\n2,", "line 3: this row has no roll (start a note with #)" },
      { "n,total\n1,13", "line 2: a total is 2 to 12, not 13" },
      { "n,total\n1,3 4", "line 2: expected one total, not '3 4'" },
      { "n,roll\n1,7\n\n2,13\n3,8\n4,9", "line 4: a total is 2 to 12, not 13" },
      { "die1,die2\n3,4,2,2", "line 2: '2' is past the last of the header's 2 columns" },
      { "die1,die2,total\n3,5,8h", "line 2: 3 and 5 are not a hard 8" },
      { "total,hard\n8,maybe", "line 2: expected hard or easy, or yes or no, not 'maybe'" },
      { 'die1,die2,note\n3,4,"\n2,2,"\n1,1,', "line 2: a quote is opened and not closed" },
      { 'note,total\n",7\n",8', "line 2: a quote is opened and not closed" },
      {
        "total,count\n2,1\n3,9",
        "line 3: a count of 9 makes this a tally, not rolls in order" .. WAY_OUT,
      },
    })

    cases("stops at a header that is unclear", {
      {
        "d1,d2,d3\n1,2,3",
        "line 1: the header needs a column for each of two dice, but has 3" .. WAY_OUT,
      },
      { "bet\n5\n6", "line 1: no column in 'bet'" .. UNKNOWN },
      { "total,sum\n7,8", "line 1: the header has more than one column of totals" .. WAY_OUT },
      {
        "roll,value\n5,7",
        "line 2: cannot tell which column holds the rolls" .. WAY_OUT,
      },
      {
        "bet,won\n5,6",
        "line 1: no column in 'bet,won'" .. UNKNOWN,
      },
    })
  end)

  describe("with a title", function()
    it("skips it above a header", function()
      for _, title in ipairs {
        "Table 3, 12 March 2024",
        "12/03/2024 21:30",
        "Dice rolls",
        "Totals, Friday",
        "Casino,Wynn\nTable,3\n",
      } do
        assert.equal("3-4", read(title .. "\ndie1,die2\n3,4"), title)
        assert.equal("7 4", read(title .. "\nTotal\n7\n4"), title)
      end
    end)

    cases("skips plain words above anything", { { "Friday night\n7 4 11", "7 4 11" } })

    it("never takes rolls for one", function()
      for _, first in ipairs { "3 x", "3,4,oops", "seven", "Bob: 7 4 11", "Bob,3,4" } do
        assert.matches("^line 1: ", read(first .. "\n2 2"))
        assert.matches("^line 1: ", read(first .. "\nname,die1,die2\nAl,2,2"))
      end
      assert.matches("^line 1: ", read "l l\n2 2")
      assert.matches("^line 2: ", read "3,4\ndie1,die2\n2,2")
      assert.matches("^line 3: ", read "7 8\n9\nFriday night\n4")
    end)
  end)

  describe("that is a transcript", function()
    local prompt, game =
      "Please enter an unsigned integer: ", "player rolled 2 + 2 = 4\npoint is 4\n"
    cases("is read with or without the seed", {
      { prompt .. game .. "player rolled 3 + 4 = 7\nplayer loses\n", "2-2 3-4" },
      { prompt .. "23\n" .. game .. "player wins\n" .. prompt .. game, "2-2 2-2" },
      { "$ craps play\n" .. prompt .. "\n" .. game .. "player pushes", "2-2" },
    })

    cases("has no line skipped", {
      { game .. "player rolled 3 + 4 = 8", "line 3: the total of 3 and 4 is 7, not 8" },
      { game .. "3 4", "line 3: expected a line such as 'player rolled 3 + 4 = 7', not '3 4'" },
      { "playr rolled 3 + 4 = 7\n" .. game, "line 1: 'playr' is not a roll (start a note with #)" },
    })
  end)

  it("loses no roll to one mistyped character", function()
    for _, sample in ipairs { "faces-columns.csv", "faces-lines.txt", "faces-dashes.txt" } do
      local text = fixture(sample)
      for at = 1, #text do
        for typo in ('079x"-.E'):gmatch "." do
          local damaged = text:sub(1, at - 1) .. typo .. text:sub(at + 1)
          local list = parse(damaged)
          assert.is_true(list == nil or #list == 12, damaged)
        end
      end
    end
  end)

  describe("that is large", function()
    it("is refused past 64 MiB", function()
      assert.equal("the file is over the limit of 64 MiB", read(("7 "):rep(1024):rep(32768) .. "7"))
    end)

    it("takes work in proportion to its rolls", function()
      local function work(head, row, rows)
        local hundreds, text = 0, head .. row:rep(rows)
        debug.sethook(function()
          hundreds = hundreds + 1
        end, "", 100)
        local list = parse(text)
        debug.sethook()
        assert.equal(rows, #assert(list))
        return hundreds
      end
      for _, form in ipairs {
        { "", "3 4 " },
        { "", "hard 8 " },
        { "", "7" },
        { "n,dice,total\n", '1,"[3, 4]",7\n' },
        { "roll\n", "8\n" },
      } do
        assert.is_true(work(form[1], form[2], 4000) < 4.1 * work(form[1], form[2], 1000))
      end
    end)

    -- A hook cannot see inside a pattern, but one that backtracked here would take minutes.
    it("finishes on long runs of one character", function()
      for _, head in ipairs { "", "7 8 ", "die1,die2\n3,", 'n,total\n1,"', "player wins\n" } do
        for filler in (' "(-.0a'):gmatch "." do
          assert.matches("^line %d: ", read(head .. filler:rep(100000) .. "? 1"))
        end
      end
      assert.equal("3-4", read("die1,die2\n3," .. (" "):rep(1000000) .. "4"))
    end)
  end)
end)
