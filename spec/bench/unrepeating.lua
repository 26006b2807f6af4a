-- Pure strategies whose states seldom or never repeat, so that remembering them cannot pay.
local NUMBERS = { "place4", "place5", "place6", "place8", "place9", "place10" }

local strategies = {}

function strategies.press_across(t)
  for _, name in ipairs(NUMBERS) do
    if t.point and t:amount(name) == 0 then
      t:bet(name, 30)
    elseif t:won(name) then
      t:press(name, 30)
    end
  end
end

function strategies.share_of_worth(t)
  if not t.point then
    t:bet("pass", math.max(1, t.worth * 2 // 100))
  end
end

function strategies.counter(t, memory)
  memory.count = ((memory.count or 0) * 13 + (t.last and t.last.sum or 0)) % 1000000007
  if not t.point then
    t:bet("pass", 10)
  end
end

local function options(name, sessions)
  return { strategy = strategies[name], sessions = sessions, bankroll = 10000, rolls = 200 }
end

return { names = { "press_across", "share_of_worth", "counter" }, options = options }
