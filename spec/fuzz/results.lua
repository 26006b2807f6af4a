-- Fuzzes the readers of stored results. The input is a tally, or a result as JSON.
local attempt = require "spec.fuzz.attempt"
local craps = require "craps"
local json = require "dkjson"
local sign = require "spec.support.sign_tally"

local function field(t)
  t:bet("field", 5)
end

local good = craps.simulate { strategy = field, first = 1000, sessions = 3, rolls = 3 }

local function check_sense(r)
  local shares, endings = 0, 0
  for _, entry in ipairs(r.distribution) do
    shares = shares + entry.share
  end
  for _, share in pairs(r.ended) do
    endings = endings + share
  end
  assert(math.abs(shares - 1) < 1e-9 and math.abs(endings - 1) < 1e-9, "shares do not add up")
  assert(r.net.sd >= 0 and r.edge.mean == r.edge.mean, "a figure is not a number")
  assert(r.net.min <= r.net.median and r.net.median <= r.net.max, "the nets are out of order")
  assert(craps.merge({ r }).tally == r.tally, "the tally changes when it is read again")
end

local function try(result)
  local ok, alone = attempt(craps.merge, { result })
  if ok then
    check_sense(alone)
  end
  local joined, both = attempt(craps.merge, { result, good })
  if joined then
    assert(both.sessions == alone.sessions + good.sessions, "sessions were lost")
    assert(craps.merge({ good, result }).tally == both.tally, "the order matters")
  end
end

return function(text)
  if text:find "^%s*{" then
    local ok, result = pcall(json.decode, text)
    try(ok and result or text)
  else -- with the right checksum too, or hardly any input would get past it
    try { tally = text, settings = good.settings }
    try { tally = sign(text), settings = good.settings }
  end
end
