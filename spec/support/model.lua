-- The session rule, written a second time on a table of one's own, to check the engines against.
local craps = require "craps"

local STAYS_UP = { place = true, hard = true, buy = true }

--- A `t` that passes everything on to a real table, and notes refusals and leaving.
local function lend(real, session)
  return setmetatable({}, {
    __index = function(_, key)
      local value = real[key]
      if type(value) ~= "function" then
        return value
      end
      return function(_, ...)
        if key == "leave" then
          session.ended = "left"
          return true
        end
        local answer, message, code = value(real, ...)
        if answer == nil and code then
          session.refused[code] = session.refused[code] or message
          session.short = session.short or code == "funds"
        end
        session.need = math.max(session.need, session.start - real.bankroll)
        return answer, message, code
      end
    end,
  })
end

--- It knows no pushes, so strategies must keep off the don't.
local function roll(t, session)
  local stakes = {}
  for name, amount in t:bets() do
    stakes[name] = amount
  end
  t:roll()
  for name, amount in pairs(stakes) do
    session.wagered = session.wagered + ((t:won(name) or t:lost(name)) and amount or 0)
  end
  session.net, session.rolls = t.worth - session.start, t.rolls
  session.peak = math.max(session.peak, session.net)
  session.trough = math.min(session.trough, session.net)
end

local function ending(t, net, options)
  if net >= (options.win_goal or math.huge) then
    return "win_goal"
  elseif -net >= (options.stop_loss or math.huge) then
    return "stop_loss"
  end
  return (t.rolls == options.rolls or t.shooter - 1 == options.shooters) and "limit" or nil
end

local function run_out(t, session)
  for name in t:bets() do
    if STAYS_UP[name:match "%D+"] then
      assert(t:take_down(name))
    end
  end
  while t:count() > 0 do
    roll(t, session)
  end
end

local function play(options, number)
  local dice = craps.dice { seed = options.seed, session = number, weights = options.weights }
  local t = craps.table { bankroll = options.bankroll, rules = options.rules, dice = dice }
  local session = { net = 0, rolls = 0, wagered = 0, peak = 0, trough = 0, need = 0, refused = {} }
  local lent, memory = lend(t, session), {}
  session.start = t.bankroll
  while not session.ended do
    session.short = false
    options.strategy(lent, memory)
    if not session.ended and t:count() == 0 and (session.short or t.bankroll < t.rules.min) then
      session.ended = "bust"
    elseif not session.ended then
      roll(t, session)
      session.ended = ending(t, session.net, options)
    end
  end
  session.played = t.rolls
  if options.runout ~= false then
    run_out(t, session)
  end
  return session
end

--- For the options of craps.simulate, a list of what each session comes to.
return function(options)
  local sessions = {}
  for i = 1, options.sessions do
    sessions[i] = play(options, (options.first or 1) + i - 1)
  end
  return sessions
end
