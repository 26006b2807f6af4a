local command = require "spec.support.command"
local craps = require "craps"

--- What a student's program prints. `judge` may give a wrong verdict on a sum, in place of nil.
local function student(seed, generator, judge)
  local dice, lines, point = craps.dice { seed = seed, generator = generator }, {}, nil
  local verdict
  repeat
    local sum, a, b = dice:roll()
    local first = (sum == 7 or sum == 11) and "wins" or (sum <= 3 or sum == 12) and "loses"
    local later = sum == point and "wins" or sum == 7 and "loses"
    verdict = judge and judge(sum, point) or point and later or not point and first or "goes on"
    lines[#lines + 1] = ("Player rolled %d + %d = %d"):format(a, b, sum)
    if verdict == "goes on" and not point then
      point = sum
      lines[#lines + 1] = "Point is " .. sum
    end
  until verdict ~= "goes on"
  return table.concat(lines, "\r\n") .. ("\r\nPLAYER %s!\r\n"):format(verdict)
end

describe("for a class,", function()
  local folder
  before_each(function()
    folder = command.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("craps play takes a typed seed above 2^32 for java", function()
    local ran = command.run("play --generator java", { input = "4294967296\n" })
    assert.matches(": player rolled 3 + 3 = 6\n", ran.out, 1, true)
  end)

  it("craps play ignores no flag of its reports", function()
    for _, flag in ipairs { "--lengths 5", "--format json", "--output a.txt" } do
      local ran = folder:run("play --seed 1 " .. flag)
      assert.same({ 2, "" }, { ran.status, ran.out })
      assert.matches("needs --summary", ran.err, 1, true)
    end
  end)

  it("craps play --summary sets the tally beside the exact chances", function()
    local summary = folder:json "play --summary --games 500 --seed 9 --generator python --lengths 3"
    local dice = craps.dice { seed = 9, generator = "python" }
    local tally = craps.game({ dice = dice }):tally(500, { lengths = 3 })
    assert.same(tally.lengths, summary.lengths)
    assert.equal(tally.win / 500, summary.observed.win)
    assert.near(244 / 495, summary.exact.win, 1e-12)
    assert.near(557 / 165, summary.exact.rolls, 1e-12)
    assert.near(100 / 1296, summary.exact.lengths[2].win, 1e-12)
    local crapless = folder:run("play --summary --variant crapless").out
    assert.matches("exact 47.309%", crapless, 1, true)
    assert.is_nil(crapless:find "casino")
  end)

  it("craps play --cover gives seeds that show a wrong rule for any sum", function()
    for _, generator in ipairs { "glibc", "java", "python" } do
      local seeds = folder:json("play --cover --generator " .. generator).seeds
      assert.is_true(#seeds <= 12)
      for wrong = 2, 12 do
        for _, is_first in ipairs { true, false } do
          local is_met = false
          for _, seed in ipairs(seeds) do
            student(seed, generator, function(sum, point)
              is_met = is_met or sum == wrong and is_first == not point and sum ~= point
            end)
          end
          assert.is_true(is_met, generator .. " " .. wrong)
        end
      end
    end
  end)

  it("craps check gives the first fault of each transcript in a folder", function()
    folder:shell "mkdir -p class/empty class/late"
    local right = student(63, "java")
    folder:write("class/ann.txt", "Enter a seed\n" .. right)
    folder:write("class/late/ann.txt", "\xFF\xFE" .. right:gsub(".", "%0\0"))
    folder:write("class/.hidden", "")
    folder:write(
      "class/bob.txt",
      student(63, "java", function(sum, point)
        return sum == 12 and not point and "goes on"
      end)
    )
    folder:write("class/cut.txt", right:match "^.-\n")
    folder:write("class/dice.txt", student(5, "java"))
    folder:write("class/none.txt", "hello\n")
    folder:write("class/sum.txt", "player rolled 6 + 6 = 11\nplayer wins\n")
    local ran = folder:run "check class gone.txt --seed 63 --generator java --format json"
    local found = {}
    for i, mark in ipairs(require("dkjson").decode(ran.out).files) do
      found[i] = ("%s:%s %s"):format(mark.file, mark.line or "", mark.fault or mark.skipped)
    end
    assert.equal(1, ran.status)
    assert.same({
      "class/ann.txt: 1",
      "class/bob.txt:2 after a first roll of 12, expected 'player loses'",
      "class/cut.txt:1 after a first roll of 12, it ends with no 'player loses'",
      "class/dice.txt:1 this seed throws 6 + 6 here",
      "class/empty: this folder holds no game",
      "class/late/ann.txt: 0",
      "class/none.txt: it holds no game",
      "class/sum.txt:1 6 + 6 is 12, not 11",
      "gone.txt: cannot read gone.txt: No such file or directory",
    }, found)
    assert.equal(0, folder:run("check class/ann.txt class/dice.txt").status)
  end)

  it("craps check passes whatever craps play prints", function()
    folder:write("mine.lua", 'return require("craps").variant { line = { win = { 7, 2 } } }')
    for _, variant in ipairs { "casino", "crapless", "high_point", "simplified", "mine.lua" } do
      local script = "craps play --games 200 %s | craps check - %s"
      local flags = "--seed 4 --variant " .. variant
      local ran = folder:shell(script:format(flags, flags))
      assert.equal(0, ran.status, ran.out .. ran.err)
      assert.matches("standard input +200 +0 +ok", ran.out)
    end
  end)

  it("each report comes as CSV and HTML, with a user's text as text", function()
    folder:write("<b>.txt", student(23, "msvc"))
    for arguments, wanted in pairs {
      ["play --summary"] = { "^roll,win,lose,push,observed_win", "22.222%%" },
      ["play --cover"] = { "^seed,status,sums,branches", "Rolls of its first game" },
      ["check ."] = { "<b>.txt,true,1,2,0", "&lt;b&gt;.txt" },
    } do
      assert.matches(wanted[1], folder:run(arguments .. " --format csv").out)
      assert.matches(wanted[2], folder:run(arguments .. " --format html").out)
    end
  end)
end)
