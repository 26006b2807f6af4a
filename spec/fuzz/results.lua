-- Fuzzes the readers of stored results. The input is a tally, or a result as JSON.
local attempt = require "spec.fuzz.attempt"
local craps = require "craps"
local files = require "craps.cli.files"
local report = require "craps.report"
local result_file = require "craps.cli.result_file"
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
  return ok
end

--- Reads the text as the command line reads a file. Returns nil if it is refused.
local function read_as_file(text)
  local read = files.read
  files.read = function()
    return text
  end
  local ok, result = attempt(result_file.read, "shard.json")
  files.read = read
  return ok and result or nil
end

local function try_file(text)
  local result = read_as_file(text)
  if result and try(result) then
    for _, format in ipairs { "text", "csv", "html" } do
      local merged = { kind = "result", command = "craps merge", result = craps.merge { result } }
      assert(#report.render(merged, format, { width = 80 }) > 0, "the report is empty")
    end
  end
end

return function(text)
  if text:find "^%s*{" then
    try_file(text)
  else -- with the right checksum too, or hardly any input would get past it
    try { tally = text, settings = good.settings }
    try { tally = sign(text), settings = good.settings }
  end
end
