local command = require "spec.support.command"
local craps = require "craps"
local dkjson = require "dkjson"

local MINE = [[
local params = ...
local bet = require "helper"
return function(t) t:bet(bet, params.unit) end
]]

local SIM = "sim mine.lua --set unit=5 --bankroll 22.50 --rolls 20 --rule field.12=2 "
local RUN = SIM .. "--sessions 103 --first 11 --format json "

describe("craps merge", function()
  local folder, unsharded

  setup(function()
    folder = command.folder()
    folder:write("mine.lua", MINE)
    folder:write("helper.lua", 'return "field"')
    unsharded = folder:run(RUN).out
    folder:shell(("for i in 1 2 3 4; do craps %s --shard $i/4 -o $i.json; done"):format(RUN))
  end)

  teardown(function()
    folder:remove()
  end)

  local function assert_refused(files, words)
    local ran = folder:run("merge " .. files)
    assert.matches(words, ran.err, 1, true)
    assert.matches("^craps: [^\n]+\n$", ran.err)
    assert.same({ 1, "" }, { ran.status, ran.out })
  end

  it("gives the unsharded run, byte for byte, from shards in any order", function()
    assert.equal(103, dkjson.decode(unsharded).sessions)
    assert.equal(unsharded, folder:run("merge 3.json 1.json 4.json - --format json < 2.json").out)
  end)

  it("names the missing shards, and takes its own result again", function()
    local ran = folder:run "merge 3.json 1.json -o some.json"
    assert.matches("warning: shards 2 and 4 of 4 are missing", ran.err)
    assert.matches("warning: shard 4 of 4 is missing", folder:run("merge some.json 2.json").err)
    assert.equal(unsharded, folder:run("merge 2.json some.json 4.json --format json").out)
  end)

  it("joins other divisions of the same run", function()
    folder:run(RUN .. "--shard 1/2 -o half.json")
    assert.equal(unsharded, folder:run("merge half.json 3.json 4.json --format json").out)
    folder:run(RUN .. "--shard 50/50 -o last.json")
    local warnings = folder:run("merge 1.json last.json").err
    assert.matches("shards 13 to 49 of 50 are missing\n.*shard 12 of 50 is unfinished", warnings)
  end)

  it("joins separate runs, and warns of a gap between them", function()
    folder:write("all.json", unsharded)
    folder:run(SIM .. "--sessions 5 -o early.json")
    local found, ran = folder:json "merge all.json early.json"
    assert.equal(108, found.sessions)
    assert.matches("sessions 6 to 10 are missing", ran.err)
  end)

  it("refuses other settings or parameters, and overlaps", function()
    for flags, words in pairs {
      [RUN .. "--seed 2"] = "odd.json has other settings than 1.json: seed is 2, not 1",
      [RUN:gsub("unit=5", "unit=6")] = "strategy.params.unit is 6, not 5",
      [RUN:gsub("103", "200")] = "than 1.json: its run has 200 sessions",
    } do
      folder:run(flags .. " --shard 2/4 -o odd.json")
      assert_refused("1.json odd.json", words)
    end
    folder:write("copy.json", folder:read "1.json")
    assert_refused("1.json 2.json copy.json", "1.json and copy.json overlap")
  end)

  it("refuses another strategy, be it the file or a module that it loads", function()
    for _, change in ipairs { "echo '-- new' >> mine.lua", "echo 'return \"two\"' > helper.lua" } do
      local script =
        "mkdir -p other; cp *.lua other; cd other; %s; craps %s --shard 2/4 -o ../odd.json"
      folder:shell(script:format(change, RUN))
      assert_refused("1.json odd.json", "odd.json is of another strategy than 1.json")
    end
  end)

  it("refuses a file that is damaged, or is no result", function()
    local good = folder:read "2.json"
    for _, case in ipairs {
      { good:sub(1, #good // 2), "is truncated" },
      { good:sub(1, -3), "is truncated" },
      { good .. good, "is truncated, damaged or not JSON: there is more after the end" },
      { "", "is empty" },
      { "[1]", "is not a result" },
      { good:gsub('"format": 1', '"format": 2'), "is in format 2, from a newer release" },
      { good:gsub('"result"', '"sweep"'), "is a report of the kind 'sweep'" },
      { good:gsub('"compiled"', '"exact"'), "is an exact result" },
      {
        good:gsub("craps%-tally 1 1 37", "craps-tally 1 1 36"),
        "cannot be used: the tally is damaged",
      },
      { good:gsub('"sessions": 26', '"sessions": 27'), "cannot be used: its figures do not agree" },
      {
        good:gsub('"min": 1,', '"min": [],'),
        "cannot be used: settings.rules.min must be a number",
      },
      { good:gsub('"shards": 4', '"shards": 0'), "cannot be used: part_of.shards must be" },
    } do
      folder:write("bad.json", case[1])
      assert_refused("1.json bad.json", "bad.json " .. case[2])
    end
  end)

  it("warns that the shards of a strategy with side effects may not add up", function()
    folder:write("counts.lua", "local n = 0 return function() n = n + 1 end")
    assert.matches("may not add up", folder:run("sim counts.lua --sessions 2 --shard 1/2").err)
  end)
end)

describe("the manual's recipe for GNU parallel", function()
  local folder

  --- Runs it on this machine alone, in three shards, which share `sessions`.
  local function run_recipe(sessions)
    local recipe = command.read_file("docs/sharding.md"):match "```sh\n(job=.-)```"
    recipe = recipe:gsub("1e11", sessions .. " --rolls 1"):gsub("64", "3")
    recipe = recipe:gsub("%-%-sshlogin [^\n]*", "--will-cite --jobs 1 \\")
    folder:write("recipe.sh", recipe)
    local env = { HOME = folder.path, PARALLEL_SHELL = "/bin/sh" }
    return folder:shell("chmod +x craps; PATH=$PWD:$PATH sh recipe.sh", { env = env })
  end

  before_each(function()
    folder = command.folder()
    folder:write("craps", ('#!/bin/sh\nexec %s "$@"'):format(command.CRAPS))
  end)

  after_each(function()
    folder:remove()
  end)

  it("repeats only the shard that failed, but all of them once the strategy is edited", function()
    local strategy = 'assert(io.open("ran", "a")):write("x"):close() '
      .. 'assert(#io.open("ran"):read "a" ~= 2) return function(t) t:bet("field", %d) end'
    folder:write("mine.lua", strategy:format(5))
    assert.matches("shard 2 of 3 is missing", run_recipe(30).err)
    local first = run_recipe(30)
    assert.same({ "", "xxxx" }, { first.err, folder:read "ran" })
    assert.matches("30 simulated sessions", first.out)
    folder:write("mine.lua", strategy:format(7))
    assert.not_equal(first.out, run_recipe(30).out)
    assert.equal("xxxxxxx", folder:read "ran")
  end)

  it("keeps the sessions of a shard that Ctrl-C stops", function()
    folder:write(
      "mine.lua",
      [[local calls = 0
      return function()
        calls = calls + 1
        if calls == 100 then io.popen("kill -INT $PARALLEL_PID"):close() end
      end]]
    )
    local ran = run_recipe "1e12"
    assert.matches("%-1.json is partial", ran.err)
    assert.matches("simulated sessions", ran.out)
  end)
end)

describe("result files of format 1", function()
  it("still open, and agree with today's dice and rules", function()
    local ran = command.run "merge spec/fixtures/results/format-1-shard-?.json --format json"
    local found = assert(dkjson.decode(ran.out), ran.err)
    local today = craps.simulate {
      strategy = function(t)
        t:bet("field", 10)
      end,
      sessions = 200,
      rolls = 10,
      bankroll = 35,
      seed = 23,
    }
    for _, key in ipairs { "sessions", "totals", "ended", "distribution", "survival" } do
      assert.same(today[key], found[key])
    end
    assert.same(
      { "field.lua", { unit = 10 } },
      { found.settings.strategy.name, found.settings.strategy.params }
    )
  end)
end)
