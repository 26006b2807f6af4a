local bots = require "spec.support.bots"
local command = require "spec.support.command"
local craps = require "craps"

--- What an example prints.
local function output_of(name)
  local lines = {}
  local function print(line)
    lines[#lines + 1] = line
  end
  local globals = setmetatable({ print = print }, { __index = _G })
  assert(loadfile("lua/examples/" .. name .. ".lua", "t", globals))()
  return table.concat(lines, "\n")
end

describe("the example", function()
  it("classic_game wins its game, and about as often as it should", function()
    local output = output_of "classic_game"
    local game = "player rolled 6 + 3 = 9\npoint is 9\nplayer rolled 5 + 4 = 9\nplayer wins\n"
    assert.equal(game, output:sub(1, #game))
    assert.near(100 * 244 / 495, tonumber(output:match "won ([%d.]+)%%"), 0.2)
    assert.matches("the exact chance is 49.29%", output, 1, true)
  end)

  it("bot takes its parameters, and takes its place bets down", function()
    local strategy = assert(loadfile "lua/examples/bot.lua") { unit = 10, odds = 1, hits = 1 }
    bots.follow(strategy, {
      { "pass=10", 6 },
      { "pass=10 pass_odds=10 place8=12", 8 },
      { "pass=10 pass_odds=10", 7 },
      { "pass=10", 4 },
      { "pass=10 pass_odds=10 place6=12 place8=12", 7 },
    })
  end)

  it("bot compiles, and runs from the command line with no refusals", function()
    local folder <close> = command.folder()
    local result = folder:json("sim " .. command.quote(command.ROOT .. "/lua/examples/bot.lua"))
    assert.same({ "compiled", {} }, { result.engine, result.refused })
  end)

  it("side_bet prices a bet that wins one time in four", function()
    local output = output_of "side_bet"
    assert.matches("paying 3:2, 3, 4, 6    house edge 6.25%", output, 1, true)
    assert.matches("a bet of 10 wins 30", output, 1, true)
  end)

  it("variant has the edge that its line implies", function()
    -- 7, then the points 4 to 10, then 11; against 2 and 12, with 3 a push.
    local points = 2 * (3 * 3 / 9 + 4 * 4 / 10 + 5 * 5 / 11) + 2 * 2 / 8
    local edge = ((2 + 26 - points) - (6 + points)) / 36
    assert.near(
      edge,
      craps.edge("pass", { variant = dofile "lua/examples/variant.lua" }).edge,
      1e-12
    )
  end)

  it("variant works on the command line", function()
    local ran = command.run "sim three_point_molly --variant lua/examples/variant.lua --sessions 20"
    assert.equal(0, ran.status)
    assert.matches("yo_point", ran.out)
  end)

  it("experiment finds that a martingale costs more than flat betting", function()
    local output = output_of "experiment"
    assert.is_true(tonumber(output:match "flat less martingale: %S+ %((%S+) to") > 0)
    assert.matches("odds 0x  mean -8.48  sd 77", output, 1, true)
  end)
end)
