local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local close, with = lab.close, lab.with

local SESSIONS = 60

--- Has a bet that travels, a push, odds that are off, commission and a pay along the way.
local function busy(t, memory)
  memory.wins = (memory.wins or 0) + (t:won "pass" and 1 or 0)
  if t.point then
    t:odds("pass", 1)
    t:bet("buy4", 20)
    t:bet("hard8", 1)
    if t:count "come" < 1 then
      t:bet("come", 5)
    end
    t:odds("come", 1)
  else
    t:bet("pass", memory.wins > 1 and 10 or 5)
    t:bet("dont_pass", 5)
  end
end

--- What the ledgers of a run's sessions add up to.
local function read_ledgers(options)
  local nets, falls, hands = {}, {}, { count = 0 }
  for session = 1, SESSIONS do
    local peak, start, length, visit = options.bankroll, options.bankroll, 0, nil
    local worth = peak
    falls[session] = 0
    for _, entry in ipairs(craps.replay(with(options, { seed = 1, session = session })).ledger) do
      if entry.visit ~= visit then
        visit, start, length = entry.visit, worth, 0
      end
      for sign, amounts in pairs { [1] = entry.won, [-1] = entry.lost } do
        for name, amount in pairs(amounts) do
          nets[name] = (nets[name] or 0) + sign * amount
        end
      end
      worth, length = entry.worth, length + 1
      peak = math.max(peak, worth)
      falls[session] = math.max(falls[session], peak - worth)
      if entry.point and entry.sum == 7 then
        local hand = hands[length] or { count = 0, net = 0 }
        hands[length] = { count = hand.count + 1, net = hand.net + worth - start }
        hands.count, start, length = hands.count + 1, worth, 0
      end
    end
  end
  table.sort(falls)
  return nets, falls, hands
end

local function assert_adds_up(r)
  local wagered, net = 0, 0
  for _, bet in pairs(r.bets) do
    wagered, net = wagered + bet.wagered, net + bet.net
  end
  close(r.wagered, wagered)
  assert.near(r.net.mean, net, 1e-9)
end

describe("details", function()
  local base = { strategy = busy, bankroll = 150, rolls = 25 }

  for name, changes in pairs {
    ["one visit"] = {},
    ["a trip"] = { visits = 3, rolls = 10, stop_loss = 40 },
    ["sessions with no run-out"] = { runout = false, win_goal = 50 },
  } do
    for _, engine in ipairs { "direct", "compiled" } do
      it(("of %s agree with the ledgers, on the %s engine"):format(name, engine), function()
        local options = with(base, changes)
        local nets, falls, hands = read_ledgers(options)
        local r =
          craps.simulate(with(options, { details = true, sessions = SESSIONS, engine = engine }))
        assert_adds_up(r)
        for bet, net in pairs(nets) do
          close(net / SESSIONS, r.bets[bet].net)
        end
        close(lab.statistics(falls), r.drawdown.mean)
        assert.equal(falls[SESSIONS // 2], r.drawdown.median)
        assert.equal(falls[SESSIONS], r.drawdown.distribution[#r.drawdown.distribution].fall)
        local shares = 0
        for length, found in ipairs(r.hands) do
          local hand = hands[length] or { count = 0, net = 0 }
          close(hand.count / hands.count, found.share)
          close(hand.net / math.max(hand.count, 1), found.net)
          shares = shares + found.share
        end
        close(1, shares)
      end)
    end
  end

  it("count commission on the spot that paid it", function()
    local options = { rules = { commission = "bet" }, rolls = 1, runout = false, details = true }
    local r = craps.exact(with(options, { strategy = lab.flat("lay4", 40) }))
    close(1 + 40 * 9 / 36, r.bets.lay4.wagered)
    close(-1, r.bets.lay4.net)
  end)

  local detailed = with(base, { details = true, rules = { commission = "bet" }, sessions = 1500 })

  it("are the same on both engines, with workers, and merged", function()
    local whole = craps.simulate(detailed)
    assert.equal("compiled", whole.engine)
    assert_adds_up(whole)
    assert.equal(whole.tally, craps.simulate(with(detailed, { engine = "direct" })).tally)
    assert.same(whole, craps.simulate(with(detailed, { workers = 2 })))
    local late = craps.simulate(with(detailed, { first = 8, sessions = 1493 }))
    assert.same(whole, craps.merge { late, craps.simulate(with(detailed, { sessions = 7 })) })
  end)

  it("change no other figure, and come only when asked for", function()
    local r, plain = craps.simulate(detailed), craps.simulate(with(detailed, { details = false }))
    r.bets, r.drawdown, r.hands, r.settings.details, r.tally = nil, nil, nil, nil, plain.tally
    assert.same(plain, r)
  end)

  it("do not merge with a result that has none", function()
    local plain = craps.simulate(with(detailed, { details = false, first = 2000, sessions = 1 }))
    local parts = { craps.simulate(with(detailed, { sessions = 1 })), plain }
    expect.error("details is nil, not true", craps.merge, parts)
  end)

  it("of an exact result are its bets alone, each at its own edge", function()
    local rules = { commission = "bet", chip = 0.5 }
    local r = craps.exact(with(detailed, { rolls = 4, visits = 2, rules = rules }))
    assert_adds_up(r)
    assert.same({}, { r.drawdown, r.hands })
    close(-7 / 495, r.bets.pass.net / r.bets.pass.wagered)
    close(-1 / 11, r.bets.hard8.net / r.bets.hard8.wagered)
    assert.near(0, r.bets.pass_odds.net, 1e-12)
  end)

  it("are empty for a strategy that never bets", function()
    local r = craps.simulate { strategy = function() end, rolls = 1, sessions = 3, details = true }
    assert.same({ {}, {}, 0 }, { r.bets, r.hands, r.drawdown.mean })
  end)
end)
