local command = require "spec.support.command"
local craps = require "craps"

local PROMPT = "Please enter an unsigned integer: "
local SEED_23 = "player rolled 6 + 3 = 9\npoint is 9\nplayer rolled 5 + 4 = 9\nplayer wins\n"

describe("craps play", function()
  it("prompts for the seed, then prints the classic lines", function()
    for _, typed in ipairs { "23\n", "23", "  +023 \r\n", "23\nmore\n" } do
      local ran = command.run("play --generator msvc", { input = typed })
      assert.same({ status = 0, out = PROMPT .. SEED_23, err = "" }, ran)
    end
  end)

  it("does not prompt when it is given a seed", function()
    assert.same(
      { status = 0, out = SEED_23, err = "" },
      command.run "play --seed 23 --generator msvc"
    )
  end)

  it("explains what is no unsigned integer, and plays nothing", function()
    local cases = {
      ["-1\n"] = "must be an unsigned integer, such as 23, not '-1'",
      ["2.5\n"] = "not '2.5'",
      ["1e3\n"] = "not '1e3'",
      ["0x10\n"] = "not '0x10'",
      ["12 13\n"] = "not '12 13'",
      ["7\0\n"] = "not '7?'",
      ["\n"] = "not an empty line",
      [""] = "the input ended with no unsigned integer",
      ["9223372036854775808\n"] = "too large: the standard generator",
      [("0"):rep(5000) .. "x\n"] = "must be an unsigned integer",
    }
    for typed, message in pairs(cases) do
      local ran = command.run("play", { input = typed })
      assert.same({ 2, PROMPT .. "\n" }, { ran.status, ran.out })
      assert.matches(message, ran.err, 1, true)
    end
  end)

  it("takes every seed of a generator, and no more", function()
    local function first_roll(generator, typed)
      local ran = command.run("play --generator " .. generator, { input = typed })
      return ran.out:match "rolled (%d %+ %d)" or ran.err
    end
    assert.equal("1 + 3", first_roll("standard", "9223372036854775807\n"))
    assert.equal("4 + 5", first_roll("glibc", "4294967295\n"))
    assert.matches("up to 4294967295", first_roll("glibc", "4294967296\n"))
  end)

  it("asks a person again after a slip", function()
    local ran = command.shell(
      ("script -qec %s /dev/null"):format(command.quote(command.CRAPS .. " play --generator msvc")),
      { input = "abc\n23\n" }
    )
    assert.equal(0, ran.status)
    assert.equal(2, select(2, ran.out:gsub(PROMPT, "")))
    assert.matches("not 'abc'.*player wins", ran.out)
  end)

  it("plays several games on one stream, as a transcript that is a roll file", function()
    local ran = command.run("play --games 200", { input = "5\n" })
    local tally = craps.game({ dice = craps.dice { seed = 5 } }):tally(200)
    assert.equal(tally.win, select(2, ran.out:gsub("player wins\n", "")))
    assert.equal(tally.lose, select(2, ran.out:gsub("player loses\n", "")))
    local rolls, dice = assert(craps.parse_rolls(ran.out)), craps.dice { seed = 5 }
    assert.equal(tally.rolls, #rolls)
    for _, roll in ipairs(rolls) do
      assert.same({ dice:roll() }, { roll.sum, roll.a, roll.b })
    end
  end)

  it("throws loaded dice", function()
    local ran = command.run "play --seed 1 --games 3 --weights 0,0,0,0,0,1"
    assert.equal(("player rolled 6 + 6 = 12\nplayer loses\n"):rep(3), ran.out)
  end)

  it("leaves a readable transcript after a second prompt", function()
    assert.equal(2, #assert(craps.parse_rolls(PROMPT .. PROMPT .. SEED_23)))
  end)

  it("tells of a point that moves, and of a push", function()
    local folder <close> = command.folder()
    folder:write(
      "moving.lua",
      [[return require("craps").variant { line = function(roll)
          return roll.sum == 7 and "push" or roll.sum
        end }]]
    )
    local ran = folder:run "play --seed 1 --generator macos --variant moving.lua --games 1"
    local start = "player rolled 2 + 2 = 4\npoint is 4\nplayer rolled 6 + 3 = 9\npoint is 9\n"
    assert.equal(start, ran.out:sub(1, #start))
    assert.matches("= 7\nplayer pushes\n$", ran.out)
    assert.equal(select(2, ran.out:gsub("rolled", "")), #assert(craps.parse_rolls(ran.out)))
  end)

  it("ends quietly when its reader leaves", function()
    local ran = command.shell "trap '' PIPE; craps play --seed 1 --games 1e9 | head -n 1"
    assert.same({ status = 0, out = "player rolled 3 + 4 = 7\n", err = "" }, ran)
  end)

  it("fails when its output cannot be written", function()
    local ran = command.run "play --seed 1 >/dev/full"
    assert.equal(1, ran.status)
    assert.matches("cannot write standard output", ran.err)
  end)
end)
