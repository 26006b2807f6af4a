local command = require "spec.support.command"
local commands = require "craps.cli.commands"
local flags = require "craps.cli.flags"
local parser = require "craps.cli.parser"

local FILES = {
  ["flat.lua"] = 'return function(t) if not t.point then t:bet("pass", 10) end end',
  ["typo.lua"] = 'return function(t)\n  t:bet("place7", 6)\nend',
  ["deep.lua"] = "local function fall(t)\n  return t.point == 4 and t.point.x\nend\n"
    .. "return function(t)\n  fall(t)\nend",
  ["syntax.lua"] = "x = = 1",
  ["three.lua"] = "return 3",
  ["raises.lua"] = "error({})",
  ["binary.lua"] = string.dump(function() end),
  ["counts.lua"] = "local n = 0 return function() n = n + 1 end",
  ["worth.lua"] = 'return function(t) t:bet("field", t.worth // 100) end',
  ["exits.lua"] = "return function() os.exit(0) end",
  ["plain.lua"] = "return { extend = 'casino' }",
  ["nine.txt"] = "3 4\n3-9\n",
  ["doubtful.txt"] = "11 12 11 12\n",
}

-- Each line is a command, and the words that its message must have.
local WRONG_USAGE = [[
 | give a command
smi | unknown command 'smi' (did you mean 'sim'?)
--seed 1 sim pass | --seed must come after a command
sim | missing argument 'STRATEGY'
sim pass more | too many arguments
sim pas | unknown strategy 'pas' (did you mean 'pass'?)
sim zzzzzz | (see 'craps list')
sim flat | did you mean 'flat.lua'?
sim absent.lua | there is no strategy file 'absent.lua'
sim . | is a folder
sim pass --sesions 5 | (did you mean '--sessions'?)
sim pass --tolerance 0.1 | --tolerance does not apply to 'craps sim'
sim pass --sessions | --sessions needs a value
sim pass --output '' | --output needs a value
sim pass --seed 1 --seed 2 | --seed is given more than once
sim pass --sessions -5 | --sessions must be a whole number from 1 to 10000000000000, not -5
sim pass --seed 9223372036854775808 | --seed must be a whole number below 2^63
sim pass --first 0 | --first must be a whole number from 1
sim pass --workers 0 | --workers must be a whole number from 1
sim pass --shooters 0 | --shooters must be a whole number from 1
sim pass --rolls 1e10 | --rolls must be a whole number from 1 to 1000000000
sim pass --bankroll 10.005 | --bankroll must be a whole number of cents
sim pass --win-goal 0 | --win-goal must be more than 0
sim pass --stop-loss -5 | --stop-loss must be
sim pass --rolls 5 --hours 2 | --hours cannot be given together with --rolls
sim pass --hours 1e300 | --hours must come to between 1 and
sim pass --min 10 --max 5 | --min (10) is more than --max (5)
sim pass --min 10 --rule min=5 | 'min' is given more than once
sim pass --odds -1 | --odds must be a multiple
sim pass --rule feild.2=2 | --rule: unknown house rule 'feild' (did you mean 'field'?)
sim pass --rule field.2=x | --rule field.2 must be a pay
sim pass --rule commission | --rule must be KEY=VALUE
sim pass --variant craples | --variant: unknown variant 'craples' (did you mean 'crapless'?)
sim pass --variant absent.lua | --variant: there is no file 'absent.lua'
sim pass --weights 1,2 | --weights needs 36 numbers
sim pass --weights 0,0,0,0,0,0 | --weights must total from 1
sim pass --srr 7 --weights 1,1,1,1,1,1 | --srr cannot be given together with --weights
sim pass --engine exact | --engine exact does not apply to 'craps sim'
sim pass --output report.pdf | so give --format
sim pass --output r.csv --format json | --format json contradicts --output r.csv
sim pass --shard 1/8 --sessions 3 | 3 sessions cannot make 8 shards
sim pass --shard 1/2 --format text | --shard writes JSON
sim pass --set unti=3 | pass: unknown parameter 'unti' (did you mean 'unit'?)
sim pass:unit=3 --set unit=4 | 'unit' is given more than once
exact pass --engine direct | --engine direct cannot be used for an exact analysis
exact pass --tolerance 2 | --tolerance must be a number from 0 to 0.5
compare pass | give at least two strategies
compare pass dont_pass --set unti=3 | --set: unknown parameter 'unti'
compare pass dont_pass --tolerance 0.1 | --tolerance has no effect without --exact
sweep pass | give --vary
sweep pass --vary unti=1,2 | unknown parameter 'unti'
sweep pass --vary bankroll=-1,2 | --vary bankroll must be
sweep pass --vary rolls=1,2 --hours 3 | --vary rolls cannot be given together with --hours
sweep pass --vary unit=1,2 --set unit=3 | 'unit' is given more than once
sweep pass --vary a.b=1,2 | --vary takes a whole parameter
bankroll pass --bankroll 5 | --bankroll does not apply
edge place7 | unknown bet 'place7' (did you mean 'place6' or 'place8'?)
edge place6 --with-odds | 'place6' takes no odds
edge --variant simplified --amount 0.5 | --amount must be a multiple of the chip
replay pass | give a file of rolls
replay pass nine.txt --seed 1 | --seed cannot be given together with a file of rolls
replay pass --seed 1 --layout faces | --layout has no effect
replay pass --session 0 | --session must be a whole number from 1
list stratagies | (did you mean 'strategies'?)
table --min 0 | --min must be more than 0
]]

local FAILED_RUNS = [[
sim typo.lua | session 1, roll 1 (seed 1): typo.lua:2: unknown bet 'place7'
sim syntax.lua | syntax.lua:1: unexpected symbol
sim three.lua | three.lua must end with 'return function(t, memory) ... end', but returns 3
sim raises.lua | raises.lua: it raised a table
sim binary.lua | binary.lua: attempt to load a binary chunk
sweep syntax.lua --vary unit=1,2 | syntax.lua:1: unexpected symbol
sim flat.lua --variant three.lua | three.lua must return craps.variant
sim exits.lua | exits.lua:1: os.exit would lose the result
edge --variant plain.lua | plain.lua: unknown option 'extend'
sim flat.lua --min 25 | left out of --strict
sim counts.lua --engine compiled | cannot be compiled
sim dont_pass --variant crapless | (seed 1): dont_pass needs the bet 'dont_pass'
exact counts.lua | 'craps sim'
exact three_point_molly --max-memory 10k | --max-memory
bankroll worth.lua | reads t.bankroll or t.worth
replay pass absent.txt | cannot read absent.txt: No such file
rolls . | cannot read .: Is a directory
rolls nine.txt | nine.txt:2:
rolls doubtful.txt | --layout
rolls - | standard input: the file holds no rolls
rolls /dev/zero | /dev/zero: the file is over the limit of 64 MiB
]]

describe("a command that goes wrong", function()
  local folder

  setup(function()
    folder = command.folder()
    for name, text in pairs(FILES) do
      folder:write(name, text)
    end
  end)

  teardown(function()
    folder:remove()
  end)

  for status, cases in ipairs { FAILED_RUNS, WRONG_USAGE } do
    for line, words in cases:gmatch "([^\n]*) | ([^\n]*)" do
      it(("exits with %d: craps %s"):format(status, line), function()
        local ran = folder:run(line)
        assert.matches(words, ran.err, 1, true)
        assert.matches("^craps: [^\n]+\n[^\n]*\n?$", ran.err)
        assert.same({ status, "" }, { ran.status, ran.out })
      end)
    end
  end

  it("shows a traceback when asked", function()
    for _, line in ipairs { "sim raises.lua --traceback", "--traceback sim raises.lua" } do
      assert.matches("stack traceback:.*raises.lua:1:", folder:run(line).err)
    end
  end)

  it("shows a strategy's own frames, whatever played it", function()
    for _, line in ipairs {
      "sim deep.lua --workers 2",
      "exact deep.lua",
      "compare pass deep.lua",
      "replay deep.lua -",
    } do
      local ran = folder:run(line .. " --traceback", { input = "2-2 3-4" })
      assert.matches("traceback:\n[^\n]*\n?\tdeep.lua:2: [^\n]*fall'\n\tdeep.lua:5: ", ran.err)
    end
  end)

  it("says how to replay what led to a strategy's error", function()
    local hint =
      folder:run("sim deep.lua").err:match "\n'craps replay' shows what led to it: (.*)\n$"
    local ledger = folder:json("replay deep.lua " .. hint).ledger
    assert.same({ 4, "point" }, { ledger[#ledger].sum, ledger[#ledger].outcome })
  end)

  it("refuses a huge file of rolls without reading it", function()
    local ran = folder:shell "truncate -s 1T huge.txt && craps rolls huge.txt"
    assert.matches("huge.txt: the file is over the limit of 64 MiB", ran.err)
  end)
end)

describe("every flag that reads its value", function()
  for _, flag in ipairs(flags.ALL) do
    if flag.read and flag.name ~= "--bets" then -- its names are checked against the variant
      it(flag.name .. " refuses junk, and names itself", function()
        for _, junk in ipairs { "nan", "inf", "-inf", "1e999", "0x10", "1,5", "5 5", "1..2" } do
          local ok, problem = pcall(flag.read, junk, flag.name)
          assert.is_false(ok, junk)
          assert.equal(2, problem.status)
          assert.equal(flag.name, tostring(problem):sub(1, #flag.name))
        end
      end)
    end
  end
end)

describe("the help", function()
  local function words_of(line)
    local words = {}
    for word in line:match "craps (.*)":gmatch "%S+" do
      words[#words + 1] = word
    end
    return words
  end

  for _, each in ipairs(commands) do
    it(("of %s fits a terminal, and has examples that parse"):format(each.name), function()
      local _, help = parser.read { each.name, "--help" }
      assert.matches("^Usage: craps " .. each.name .. " .*\nExamples:\n", help)
      for line in help:gmatch "[^\n]+" do
        assert.is_true(#line <= 80, line)
      end
      for _, example in ipairs(each.examples) do
        assert.matches(example, help, 1, true)
        assert.equal(words_of(example)[1], parser.read(words_of(example)).name)
      end
      for name in each.flags:gmatch "%S+" do
        assert.matches("\n   --" .. name, help, 1, true)
      end
    end)
  end

  it("goes to standard output", function()
    local ran = command.run "help sim"
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.matches("^Usage: craps sim", ran.out)
    assert.equal("craps " .. require("craps").version .. "\n", command.run("--version").out)
  end)

  it("is matched by the manual", function()
    local manual = command.read_file "docs/command-line.md"
    for _, flag in ipairs(flags.ALL) do
      assert.matches("`" .. flag.name:gsub("%-", "%%-") .. "[ `]", manual)
    end
  end)

  it("comes with completion for three shells", function()
    for _, shell in ipairs { "zsh", "fish" } do
      assert.matches("win%-goal", select(2, parser.read { "completion", shell }))
    end
    local script = [[. /dev/stdin; COMP_WORDS=(craps sim --format j); COMP_CWORD=3; _craps
      echo "${COMPREPLY[@]}"]]
    assert.equal(
      "json\n",
      command.shell("craps completion bash | bash -c " .. command.quote(script)).out
    )
  end)
end)

describe("the command's file", function()
  it("finds its modules through a symbolic link, from any folder", function()
    local folder <close> = command.folder()
    local script = command.quote(command.ROOT .. "/lua/bin/craps")
    local ran = folder:shell(("ln -s %s link && %s link edge place6"):format(script, command.LUA))
    assert.matches("1/66", ran.out)
  end)

  it("says what to do when the module is not built", function()
    local ran = command.run("--version", { env = { CRAPS_BUILD = "nowhere", LUA_CPATH = "" } })
    assert.equal(1, ran.status)
    assert.matches("^craps: the Lua module 'craps.core' is missing: run 'make'[^\n]*\n$", ran.err)
  end)

  it("names a library that is missing", function()
    local ran = command.run("--version", { env = { LUA_PATH = "" } })
    assert.matches("'argparse' is missing: install the package lua%-argparse", ran.err)
  end)
end)
