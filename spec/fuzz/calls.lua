-- Fuzzes sequences of calls, right and wrong, and checks what must hold after each.
local Input = require "spec.fuzz.input"
local attempt = require "spec.fuzz.attempt"
local craps = require "craps"
local data = require "craps.base.data"
local new_strategy = require "spec.fuzz.strategy"
local with = require("craps.base.data").with

--- A step ends early when the module rightly refuses its input, so a find is marked.
local function insist(condition, message)
  if not condition then
    error("broken: " .. message, 0)
  end
end

local function cents(amount)
  return math.floor((amount or 0) * 100 + 0.5)
end

local function layout_of(t)
  local layout, staked = { bankroll = t.bankroll, rolls = t.rolls }, 0
  for name, amount in t:bets() do
    layout[name], staked = amount, staked + cents(amount)
  end
  insist(t.bankroll >= 0, "the player is in debt")
  insist(t.worth > 1e12 or cents(t.bankroll) + staked == cents(t.worth), "worth does not add up")
  return layout
end

local function check_roll(t, before, worth, bets)
  for _, name in ipairs(bets) do
    worth = worth + (before[name] and (t:won(name) or 0) - (t:lost(name) or 0) or 0)
  end
  insist(math.abs(t.worth - worth) <= 0.001 + 1e-14 * worth, "a roll made or lost money")
end

local function play_table(input)
  local options, bets = input:house()
  options.bankroll, options.dice = input:spoil(input:pick { 1000, 40, 1e12 }), craps.dice()
  local t = craps.table(options)
  for _ = 1, input:number(40) do
    local before, worth = layout_of(t), t.worth
    local call = input:one_in(2) and input:move(bets)
      or { "roll", input:spoil(input:number(6)), input:number(6) }
    local ok, done = attempt(t[call[1]], t, call[2], call[3])
    if not (ok and done) then
      insist(data.canonical(layout_of(t)) == data.canonical(before), "a failure changed the table")
    elseif call[1] == "roll" then
      check_roll(t, before, worth, bets)
    else
      insist(t.worth == worth or t.rules.commission == "bet" and t.worth < worth, "a move paid")
    end
  end
end

local function play_game(input)
  local dice = craps.dice(input:pick {
    { seed = input:spoil(input:number(9)), generator = input:pick { "glibc", "msvc", "macos" } },
    { weights = input:weights() },
    { throws = { { 2, 2 }, { sum = 8 }, { input:spoil(3), 4 } } },
  })
  local game = craps.game { variant = input:house().variant, dice = input:spoil(dice) }
  for _ = 1, input:number(8) do
    local method, rolls = input:pick { "roll", "play", "reset", "tally" }, game.rolls
    local ok, answer = attempt(game[method], game, method == "tally" and 20 or input:spoil(nil))
    insist(ok or game.rolls == rolls, "a failure changed the game")
    if ok and method == "tally" then
      insist(answer.win + answer.lose + answer.push == 20, "games were lost")
    end
  end
end

local function find_edge(input)
  local options, bets = input:house()
  local bet = input:pick(bets)
  options.amount = input:one_in(2) and input:amount() or nil
  options.odds = input:one_in(4) and input:spoil(2) or nil
  options.weights = input:one_in(4) and input:weights() or nil
  if bet ~= "replay" and bet ~= "hot_roller" and bet ~= "all" then -- too slow to repeat
    local edge = craps.edge(bet, options)
    insist(math.abs(edge.win + edge.lose + edge.push - 1) < 1e-9, "chances do not add up")
  end
end

--- The options of one short session, and the maker of its strategy.
local function read_session(input)
  local options, bets = input:house()
  for i = #bets, 1, -1 do
    if bets[i] == "replay" or bets[i] == "hot_roller" then
      table.remove(bets, i)
    end
  end
  options.bankroll, options.rolls = input:pick { 100, 30, 1000, 1e12 }, input:number(20)
  options.win_goal = input:one_in(3) and input:amount() or nil
  options.stop_loss = input:one_in(3) and input:amount() or nil
  options.shooters = input:one_in(4) and input:number(2) or nil
  options.runout, options.seed = input:one_in(2), input:number(256)
  options.weights = input:one_in(8) and input:weights() or nil
  options.strict = not input:one_in(8) and {} or nil
  return options, new_strategy(input, bets)
end

local function compare_engines(input)
  local options, make = read_session(input)
  options.sessions, options.max_memory = input:number(40), input:pick { 1e8, 1e8, 3e4, 1 }
  local experiment = input:one_in(4) and craps.bankroll_needed or craps.simulate
  options.bankroll = experiment == craps.simulate and options.bankroll or nil
  local function outcome(engine)
    local strategy, outside = make()
    local ok, r = attempt(experiment, with(options, { strategy = strategy, engine = engine }))
    if not ok then -- reading its money is a second fault, and either may be reported
      return experiment == craps.simulate and r or "an error"
    end
    return (type(r) == "table" and r.tally or r) .. " " .. outside.calls
  end
  local auto, direct = outcome "auto", outcome "direct"
  insist(auto == direct, "the engines differ:\n" .. auto .. "\n" .. direct)
end

local function replay_session(input)
  local options, make = read_session(input)
  local session = input:number(9)
  local played = craps.replay(with(options, { strategy = make(), session = session }))
  local r = craps.simulate(with(options, { strategy = make(), first = session, sessions = 1 }))
  insist(r.totals.net == played.net and r.totals.rolls == #played.ledger, "the replay differs")
  insist(r.ended[played.ended] == 1, "the replay ends for another reason")
end

local function analyse(input)
  local options, make = read_session(input)
  options.rolls, options.runout, options.strategy = input:number(3), false, make()
  local exact, possible, total = craps.exact(with(options, { max_memory = 1e6 })), {}, 0
  for _, entry in ipairs(exact.distribution) do
    possible[entry.net], total = true, total + entry.share
  end
  insist(math.abs(total - 1) < 1e-9, "the exact chances do not add up")
  for _, entry in ipairs(craps.simulate(with(options, { sessions = 20 })).distribution) do
    insist(possible[entry.net], "a sampled result has no exact chance")
  end
end

local STEPS = { play_table, compare_engines, replay_session, analyse, play_game, find_edge }

return function(bytes)
  local input = Input.new(bytes)
  for _ = 1, 3 do
    local ok, problem = attempt(input:pick(STEPS), input)
    if not ok and problem:find "^broken: " then
      error(problem, 0)
    elseif input:is_spent() then
      break
    end
  end
end
