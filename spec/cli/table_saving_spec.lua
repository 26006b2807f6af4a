local command = require "spec.support.command"
local craps = require "craps"

describe("craps table", function()
  local folder
  before_each(function()
    folder = command.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function play(input, flags)
    local ran = folder:run("table " .. flags, { input = input })
    assert.same({ 0, "" }, { ran.status, ran.err })
    return ran.out
  end

  local function holds(out, ...)
    for _, part in ipairs { ... } do
      assert.matches(part, out, 1, true)
    end
  end

  it("resumes as a table that was never saved", function()
    local first = "pass 10; fire 5; roll 2 2; odds; come; 66 inside; off 6\n\n"
    local rest = "help place 6\n" .. ("field; come\n\n"):rep(20) .. "save end.table\n"
    local flags = "--seed 5 --min 5 --odds 10 --srr 7"
    local whole = play(first .. rest, flags)
    local ending = folder:read "end.table"
    play(first .. "save half.table\n", flags)
    local resumed = play(rest, "--resume half.table")
    assert.equal(ending, folder:read "end.table")
    assert.equal(22, craps.restore(ending).rolls)
    holds(resumed, "Resumed after 2 rolls", whole:match "Place 6 wins[^\n]*")
  end)

  it("saves over nothing but a saved table", function()
    folder:write("notes.txt", "mine")
    local out = play("save\nsave notes.txt\nsave no/a\nsave a; pass 10; save\n", "--seed 1")
    holds(out, "Name a file", "notes.txt holds something other", "cannot write no/a")
    assert.equal("mine", folder:read "notes.txt")
    assert.equal(10, craps.restore(folder:read "a"):amount "pass")
    assert.equal("a notes.txt", folder:names())
  end)

  it("says why it cannot resume", function()
    folder:write("a", craps.table():save())
    folder:write("cut", craps.table():save():sub(1, 100))
    for flags, cause in pairs {
      ["a --min 5"] = "--min cannot be given together with --resume",
      ["a --variant crapless"] = "a: the saved table is of another variant",
      cut = "cut: the saved table is cut short",
    } do
      local ran = folder:run("table --resume " .. flags)
      assert.is_true(ran.status > 0)
      holds(ran.err, cause)
    end
  end)

  it("resumes a user's variant, and tells what its bets are about", function()
    folder:write(
      "mine.lua",
      [[return require("craps").variant { name = "mine", bets = { pairs = {
        about = "Wins on any double.",
        on_roll = function(roll) if roll.hard then return "win", 4 end return "lose" end } } }]]
    )
    play("pairs 5; save a\n", "--variant mine.lua")
    local out = play("help pairs; roll 2 2; save\n", "--resume a --variant mine.lua")
    holds(out, "pairs: Wins on any double.", "pairs ($5) wins $20", "saved in a")
  end)

  it("spreads a total over a group", function()
    local out = play("66 inside\ninside 60\noff inside\ndown inside\nacross\n", "--min 10")
    holds(out, "Place 5: $15", "Place 6: $18", "44", "Place 9 is off", "Place 8 is down: $18")
    holds(out, "Place 4: $10", "$64 on the table")
    holds(play("66 inside\n", "--variant new_york"), "not known at this table")
  end)

  it("tells how far a side bet has got", function()
    holds(
      play("fire 5; roll 2 2; roll 1 3; roll 3 3; roll 1 5; bets\n", ""),
      "fire $5 (so far: 4 6)"
    )
  end)

  it("previews each throw", function()
    local out = play("pass 10; hard 8 5; on; roll 2 6; preview; hard 8 5; preview\n", "")
    holds(out, "   7  -$10\n   8  +$10\n", "   7  -$15\n   8  +$5; but 4-4 +$55\n   9  nothing")
  end)

  it("leaves a record that ends in a whole line when the file can grow no more", function()
    local input = ("\n"):rep(300)
    local ran = folder:shell("ulimit -f 1; craps table --seed 1 --record r.csv", { input = input })
    assert.equal(1, ran.status)
    holds(ran.out, "after 300 rolls")
    assert.equal((512 - #"die1,die2\n") // 4, #assert(craps.parse_rolls(folder:read "r.csv")))
  end)
end)
