local command = require "spec.support.command"
local craps = require "craps"

local function play(lines, flags, folder)
  local options = { input = table.concat(lines, "\n") .. "\n", cwd = folder and folder.path }
  return command.run("table --seed 1 " .. (flags or ""), options)
end

--- Plays a script of { typed, expected, ... }. Each reply must hold all that is expected of it.
local function converse(script, flags, folder)
  local lines = {}
  for i, step in ipairs(script) do
    lines[i] = step[1]
  end
  local ran = play(lines, flags, folder)
  assert.same({ 0, "" }, { ran.status, ran.err })
  local replies = ran.out:gsub("\n> ", "\0"):gmatch "%z[^\n]*\n(%Z*)"
  for _, step in ipairs(script) do
    local reply = replies()
    for i = 2, #step do
      assert(reply:find(step[i], 1, true), ("'%s' lacks '%s':\n%s"):format(step[1], step[i], reply))
    end
  end
  return ran.out
end

describe("craps table", function()
  it("plays a hand, and says what each roll paid", function()
    local out = converse {
      { "pass 10", "Pass: $10.", "Cash $990, $10 on the table" },
      { "roll 2 2", "Roll 1: 2 + 2 = 4. The point is 4.", "ON 4" },
      { "odds", "Pass odds: $30.", "$10 + $30 odds" },
      { "place 6 12; come 6", "Place 6: $12.", "Come: $6." },
      { "roll 3 3", "Come ($6) moves to the 6.", "Place 6 ($12) wins $14 and stays up." },
      { "press", "Place 6: $24 (was $12)." },
      { "come odds; come 5", "Come odds 6: $30." },
      { "roll 5 1", "Come 6 ($6) wins $6.", "Come odds 6 ($30) wins $36.", "($5) moves to the 6." },
      { "come odds 6 10", "Come odds 6: $10." },
      { "roll 1 3", "The point is made.", "Pass odds ($30) wins $60.", "($24)", "up $154" },
      { "again", "Pass: $10." },
      { "roll 3 4", "Come 6 ($5) loses $5.", "Come odds 6 ($10) is handed back." },
      { "quit", "You leave with $1,159 after 5 rolls: up $159.", "$24 still on the table" },
    }
    assert.is_nil(out:find "[\27\128-\255]")
  end)

  it("understands bets as people type them", function()
    local script = {}
    for _, case in ipairs {
      { "  PASS   $10 ", "Pass: $10." },
      { "pass10", "Pass: $10." },
      { "pass line 1,000", "Pass: $1,000." },
      { "$ 5 on the pass line", "Pass: $5." },
      { "25 field", "Field: $25." },
      { "bet field 5 dollars", "Field: $5." },
      { "don't pass 10", "Don't pass: $10." },
      { "Don\u{2019}t-Pass 10", "Don't pass: $10." },
      { "dont_pass 10\r", "Don't pass: $10." },
      { "place6 12", "Place 6: $12" },
      { "place the six for $18", "Place 6: $18" },
      { "place $12 on 8", "Place 8: $12" },
      { "place 6", "Place 6: $6" },
      { "place 10 10", "Place 10: $10" },
      { "place 6 8 12", "Place 6: $12", "Place 8: $12" },
      { "place 5 and 9", "Place 5: $5", "Place 9: $5" },
      { "place to lose 4 11", "Place to lose 4: $11." },
      { "hard 8 5", "Hard 8: $5" },
      { "hard-4 5", "Hard 4: $5" },
      { "hop 3 2 1", "Hop 2-3: $1." },
      { "hop 2-3 4", "Hop 2-3: $4." },
      { "hop55 2", "Hop 5-5: $2." },
      { "any 7 5", "Any 7: $5." },
      { "any seven 5", "Any 7: $5." },
      { "c&e 2", "C and E: $2." },
      { "horn high 12 5", "Horn high 12: $5." },
      { "horn 12", "Horn: $12." },
      { "yo 2", "Eleven: $2." },
      { "two 3", "Two: $3." },
      { "all 5 # for luck", "All: $5." },
    } do
      script[#script + 1], script[#script + 2] = case, { "down", "Cash $1,000;" }
    end
    converse(script)
  end)

  it("changes, moves and calls bets", function()
    converse {
      { "place 6 12; hard 6 2; field 5", "Place 6: $12, off for now." },
      { "on place", "Place 6 is on, for come-out rolls too." },
      { "roll 4 2", "Place 6 ($12) wins $14", "Field ($5) loses $5." },
      { "press 6 6", "Place 6: $18 (was $12)." },
      { "press hard 6", "Hard 6: $4 (was $2)." },
      { "place 6 18", "You already have place 6 at $18" },
      { "move 6 to 8", "Place 6 is down", "Place 8: $18." },
      { "place 8 off", "Place 8 is off", "($18)" },
      { "roll 4 4", "you are up $9." },
      { "normal", "Place 8 follows the house rule again." },
      { "roll 4 4", "Place 8 ($18) wins $21" },
      { "place 8 20", "rounded down; $18 would be paid in full." },
      { "bets", "Your bets: hard 6 $4, place 8 $20.", "hard 4/6/8/10" },
      { "take down the 8", "Place 8 is down: $20 back." },
      { "again", "Field: $5." },
      { "place 6 8 6; press 6 and 8 by 6", "Place 6: $12 (was $6).", "Place 8: $12 (was $6)." },
      { "down 6 and 8", "Hard 6 is down", "Place 6 is down", "Place 8 is down" },
      { "take it down; roll the dice", "Field is down", "Roll 4:" },
    }
  end)

  it("takes odds as the most, an amount or a multiple", function()
    converse {
      { "odds", "you have no such bet" },
      { "don't pass 10; roll 2 2; lay odds", "Don't pass odds: $60." },
      { "odds 20", "Don't pass odds: $20" },
      { "odds 2x", "Don't pass odds: $40" },
      { "single odds", "Don't pass odds: $20" },
      { "don't pass odds $4", "Don't pass odds: $4" },
      { "odds 500", "is over the odds limit of $60" },
      { "come 10; roll 5 5; come odds 10", "Come odds 10: $30." },
      { "come odds 20", "Come odds 10: $20" },
      { "odds 10", "Come odds 10: $10", "Don't pass odds: $10" },
      { "odds on the 4", "Don't pass odds: $60" },
      { "down odds", "Come odds 10 is down", "Don't pass odds is down" },
    }
  end)

  it("says why a bet is refused, and then does not roll", function()
    local out = converse({
      { "pass 5; roll", "Refused: pass: a bet of $5 is under the minimum of $10." },
      { "pass 600", "over the maximum of $500" },
      { "pass 10.50", "not a multiple of the chip" },
      { "pass 200", "needs more cash", "You have $100." },
      { "come 10", "only while the point is on" },
      { "pass; roll 2 2; down pass", "Pass: $10.", "contract" },
      { "off pass", "cannot be called off" },
    }, "--bankroll 100 --min 10 --max 500")
    assert.matches("after 1 roll:", out)
  end)

  it("answers a slip with advice, and changes nothing", function()
    local out = converse {
      { "plcae 6 12", "Did you mean 'place'?" },
      { "qiut", "Did you mean 'quit'?" },
      { "xyzzy", "Type 'bets'" },
      { "place 7 10", "needs a number: 4, 5, 6, 8, 9, 10" },
      { "hop 2 7 1", "needs two faces" },
      { "pass ten", "one amount, as in 'pass 10'" },
      { "pass 10 20", "one amount" },
      { "pass 1e3", "'pass" },
      { "pass 10,50", "one amount" },
      { "pass -10", "cannot be negative" },
      { "pass 10.001", "not a whole number of cents" },
      { "pass " .. ("9"):rep(400), "more than any table takes" },
      { "field 5, pass 5", "Put a semicolon" },
      { "6 12", "Name the bet too" },
      { "roll 7 1", "two faces from 1 to 6" },
      { "roll 10", "two faces from 1 to 6" },
      { "press", "No bet has just won" },
      { "down field", "no bet on 'field'" },
      { "again", "no bet to make again" },
      { "quit now", "by itself" },
      { "%s%d\27[2J\255", "not known at this table" },
      { ("x"):rep(5000), "too long" },
      { "# a comment" },
      { ";" },
    }
    assert.matches("You leave with $1,000 after 0 rolls: even.", out, 1, true)
    assert.is_nil(out:find "[\27\255]")
  end)

  it("survives any jumble of its own words, with no fault of its own", function()
    local vocabulary, lines, dice = {}, {}, craps.dice { seed = 3 }
    local text = [[pass come don't odds place lay hard hop field 4 6 8 10 2 12 $5 2x x max 0 -1 .5
      and the to on off down press move again help bets roll roll ; six all take , $ _ line normal]]
    for word in text:gmatch "%S+" do
      vocabulary[#vocabulary + 1] = word
    end
    local function pick(count)
      local _, a, b = dice:roll()
      return (36 * select(2, dice:roll()) + 6 * a + b) % count + 1
    end
    for i = 1, 1500 do
      local typed = {}
      for j = 1, pick(5) - 1 do
        typed[j] = vocabulary[pick(#vocabulary)]
      end
      lines[i] = table.concat(typed, " ")
    end
    local ran = play(lines, "--bankroll 100000")
    assert.same({ 0, "" }, { ran.status, ran.err })
    for _, fault in ipairs { "attempt to", "bad argument", "nil", "%.lua" } do
      assert.is_nil(ran.out:match("\n> [^\n]*\n[^\n]*" .. fault .. "[^\n]*"))
    end
    assert.matches("You leave with", ran.out)
  end)

  it("gives help, the rules and a bet's figures", function()
    converse({
      { "help", "roll 3 4", "quit" },
      { "rules", "odds 10x", "commission on wins" },
      { "help place 6", "wins 45.45% of the time, and pays 7 to 6. House edge 1.52%." },
      { "help hard", "Hard 4", "Hard 10" },
    }, "--odds 10")
  end)

  it("deals every stock variant", function()
    converse({ { "place 2 10; on; roll 1 1", "wins $55", "ON 2" } }, "--variant crapless")
    converse({
      { "don't pass 5", "not known at this table" },
      { "pass 10; roll 5 5; odds 10", "Pass odds: $10." },
    }, "--variant crapless")
    converse({ { "buy 4 20", "Commission: $1.", "down $1" } }, "--variant new_york")
    converse({ { "pass 10; roll 6 6", "wins $50" } }, "--variant simplified")
    converse({
      { "pass 10; roll 1 1", "No decision" },
      { "roll 4 4; roll 3 3", "The line loses", "loses $10" },
    }, "--variant high_point")
  end)

  it("deals a user's variant, whatever its bets are called", function()
    local folder <close> = command.folder()
    folder:write(
      "mine.lua",
      [[local function half(roll)
          if roll.hard then return "win", 2 end
          return "lose", "1:2"
        end
        return require("craps").variant { name = "mine", bets = {
          ["Lucky 7"] = half, roll_again = half, help = half, ["d\u{E9}"] = half,
          long_odds = half } }]]
    )
    converse({
      { "lucky 7 10", "Lucky 7: $10." },
      {
        "roll again 2; help 4; d\u{E9} 6; long odds 8",
        "roll_again: $2.",
        "help: $4.",
        "long_odds: $8.",
      },
      { "bets", "This table takes: Lucky 7" },
      { "roll 1 2", "Lucky 7 ($10) loses $5; $5 is handed back.", "down $15" },
    }, "--variant mine.lua", folder)
  end)

  it("says the seed that it took, which throws the same dice again", function()
    local first = command.run("table", { input = "\n\n\n" }).out
    local again = command.run("table --seed " .. first:match "seed (%d+)", { input = "\n\n\n" })
    assert.equal(first, again.out)
    assert.matches("after 3 rolls", first)
  end)

  it("ends on Ctrl-C with a summary, and with its rolls on file", function()
    local folder <close> = command.folder()
    local ran = folder:shell(
      ([[
      mkfifo typed
      sh -c 'exec 3>typed; echo "field 5; roll 1 1" >&3
        until grep -q "^> $" out 2>/dev/null && grep -q "up .10" out; do sleep 0.05; done
        kill -INT $(cat pid); until grep -q "You leave" out; do sleep 0.05; done' &
      timeout 60 sh -c %s; status=$?; kill $! 2>/dev/null; exit $status
    ]]):format(
        command.quote("echo $$ >pid; exec " .. command.CRAPS .. " table --record r.csv <typed >out")
      )
    )
    assert.equal(130, ran.status)
    assert.matches("You leave with $1,010 after 1 roll", folder:read "out", 1, true)
    assert.equal("die1,die2\n1,1\n", folder:read "r.csv")
  end)

  describe("records", function()
    it("rolls that replay to the same result", function()
      local folder <close> = command.folder()
      local lines = {}
      for i = 1, 80 do
        lines[i] = i % 2 == 1 and "field 10" or ""
      end
      local out = play(lines, "--record rolls.txt", folder).out
      local throws = assert(craps.parse_rolls(folder:read "rolls.txt"))
      local function field(t)
        t:bet("field", 10)
      end
      local worth = out:match("You leave with $([%d,]+) after 40 rolls"):gsub(",", "")
      assert.equal(40, #throws)
      assert.equal(tonumber(worth) - 1000, craps.replay({ strategy = field, throws = throws }).net)
    end)

    it("the earlier rolls too, when asked during the game", function()
      local folder <close> = command.folder()
      converse({
        { "roll 1 2; record missing/a.csv", "Not recorded", "missing/a.csv" },
        { "record My Rolls.csv", "go to My Rolls.csv" },
        { "roll 6 5; record b.csv", "already being written" },
      }, "", folder)
      assert.equal("die1,die2\n1,2\n6,5\n", folder:read "My Rolls.csv")
    end)

    it("into an empty file, but never over one that holds something", function()
      local folder <close> = command.folder()
      folder:write("old.csv", "")
      assert.equal(0, play({ "" }, "--record old.csv", folder).status)
      local ran = play({ "", "" }, "--record old.csv", folder)
      assert.same({ 1, "" }, { ran.status, ran.out })
      assert.matches("old.csv already exists", ran.err)
      assert.equal("die1,die2\n3,4\n", folder:read "old.csv")
    end)

    it("nothing silently: a full disk is found before the game", function()
      local ran = play({ "" }, "--record /dev/full")
      assert.same({ 1, "" }, { ran.status, ran.out })
      assert.matches("cannot write /dev/full", ran.err)
    end)

    it("or during it, and then the game goes on", function()
      local folder <close> = command.folder()
      local script = "trap '' XFSZ; ulimit -f 1; craps table --seed 1 --record r.csv"
      local ran = folder:shell(script, { input = ("\n"):rep(300) })
      assert.equal(1, ran.status)
      assert.matches("^craps: cannot write r.csv[^\n]*\n$", ran.err)
      assert.matches("after 300 rolls", ran.out)
    end)
  end)
end)
