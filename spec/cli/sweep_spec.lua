local command = require "spec.support.command"

local SMALL = " --sessions 20 --workers 1"

describe("craps sweep", function()
  local folder

  setup(function()
    folder = command.folder()
  end)

  teardown(function()
    folder:remove()
  end)

  it("varies a house rule and the hours, and draws the two as a grid", function()
    local words = "sweep pass --vary-rule 'min=$5,25' --vary hours=0.5,1,2 --pace 60" .. SMALL
    local rows = folder:json(words).rows
    local alone = folder:json("sim pass --min 25 --hours 1 --pace 60" .. SMALL)
    assert.same({ { min = 25 }, { hours = 1, rolls = 60 } }, { rows[5].rules, rows[5].params })
    assert.same({ alone.tally, alone.hours }, { rows[5].result.tally, rows[5].result.hours })
    local text = folder:run(words).out
    assert.matches("Playing time\n +min=5 +min=25\n  hours=0.5 +3%d minutes +3%d minutes\n", text)
    assert.not_matches("min %$", text)
    assert.matches(
      "^strategy,rule_min,vary_hours,.-\npass,5,0.5,",
      folder:run(words .. " --format csv").out
    )
  end)

  it("varies parts of one rule, and keeps its other parts", function()
    local words = "sweep iron_cross --vary-rule pays.two=29,30 --vary-rule pays.three=14,15 "
    local rows = folder:json(words .. "--rule pays.twelve=28" .. SMALL).rows
    assert.equal(4, #rows)
    assert.same({ two = 30, three = 14, twelve = 28 }, rows[3].result.settings.rules.pays)
  end)

  it("tells a rule from a parameter of the same name", function()
    local ran = folder:run("sweep pass --vary odds=1,2 --vary-rule odds=2x,3-4-5x" .. SMALL)
    assert.matches("table odds=3-4-5x, odds=2", ran.out, 1, true)
  end)

  for words, message in pairs {
    ["--vary min=5,10"] = "give --vary-rule min=5,10",
    ["--vary field.12=2,3"] = "give --vary-rule field.12=2,3",
    ["--vary-rule min=5,10 --min 5"] = "'min' is given more than once",
    ["--vary-rule unit=5,10"] = "unit",
    ["--vary-rule min=5,x"] = "--vary-rule min",
    ["--vary hours=1,2 --rolls 5"] = "--vary hours cannot be given together with --rolls",
    ["--vary rolls=5 --vary hours=1"] = "--vary hours cannot be given together with --vary rolls",
    ["--vary hours=1,1e-9"] = "and 1e-9 does not",
    ["--vary unit=5 --rank goal"] = "give --win-goal",
  } do
    it("refuses " .. words, function()
      local ran = folder:run("sweep pass " .. words)
      assert.equal(2, ran.status)
      assert.matches(message, ran.err, 1, true)
    end)
  end
end)
