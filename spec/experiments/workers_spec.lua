local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"

local fails, with = expect.error, lab.with

-- For scripts: a strategy that waits for ever in a worker, having first said where it is.
local PROCESSES = [[
  local function own_pid()
    local shell <close> = io.popen "echo $PPID"
    return shell:read "l"
  end
  local pids_file = os.tmpname()
  local function sign_in()
    local file <close> = io.open(pids_file, "a")
    file:write(own_pid(), "\n")
  end
  local function workers_left()
    local seen, left = 0, 0
    for pid in io.lines(pids_file) do
      seen, left = seen + 1, left + (os.execute("kill -0 " .. pid .. " 2>/dev/null") and 1 or 0)
    end
    os.remove(pids_file)
    return seen > 0 and left or "none had started"
  end
  local function after_signing_in(act)
    local signed
    return function(t)
      if not signed then
        signed = true
        sign_in()
      end
      act(t)
    end
  end
  local function report(options)
    options.workers, options.engine, options.rolls = 3, "direct", 5
    options.sessions = options.sessions or 1e12
    local ok, answer = pcall(craps.simulate, options)
    io.write(ok and "finished" or tostring(answer), "; left: ", workers_left())
  end
]]

local function outcome(code)
  local ran = lab.script(PROCESSES .. code)
  assert.same({ 0, "" }, { ran.status, ran.err })
  return ran.out
end

describe("workers", function()
  local options = { strategy = lab.mixed, sessions = 700, first = 40, rolls = 15, bankroll = 80 }

  for _, engine in ipairs { "auto", "direct" } do
    it("give the same result, bit for bit, on the engine " .. engine, function()
      local alone = with(options, { engine = engine })
      local expected = craps.simulate(alone)
      for _, workers in ipairs { 2, 3, 8 } do
        assert.same(expected, craps.simulate(with(alone, { workers = workers })))
      end
      alone.sessions = 3
      assert.same(craps.simulate(alone), craps.simulate(with(alone, { workers = 1024 })))
    end)

    it("report the error of the lowest session, on the engine " .. engine, function()
      local function lucky(t)
        lab.mixed(t, {})
        assert(t.worth < 200, "rich")
      end
      local failing = with(options, { strategy = lucky, engine = engine })
      local expected = fails("rich", craps.simulate, failing)
      assert.equal(expected, fails("rich", craps.simulate, with(failing, { workers = 3 })))
    end)
  end

  it("leave a strategy with side effects to one process, in order", function()
    local function run(workers)
      local seen = 0
      local function rare(t)
        seen = seen + (t.worth > 170 and 1 or 0)
        t:bet("field", 10 + seen % 3)
      end
      local r = craps.simulate(with(options, { strategy = rare, workers = workers }))
      return { r.tally, r.engine, r.why, seen }
    end
    local expected = run(1)
    assert.is_true(expected[4] > 0)
    assert.same(expected, run(3))
  end)

  it("stop with the first sessions when progress returns false", function()
    local function progress(done)
      return done < 100
    end
    local r = craps.simulate(with(options, { sessions = 1e12, workers = 3, progress = progress }))
    assert.same(craps.simulate(with(options, { sessions = r.sessions })), r)
  end)

  it("are all gone after a run, an error or a failed progress function", function()
    local code = "report { strategy = after_signing_in(field), sessions = 100 }"
    assert.equal("finished; left: 0", outcome(code))
    code = "report { strategy = after_signing_in(function() error 'no' end) }"
    assert.matches("^session 1, roll 1 .*: no; left: 0$", outcome(code))
    code = "report { strategy = after_signing_in(field), progress = function() error('no', 0) end }"
    assert.equal("no; left: 0", outcome(code))
  end)

  it("give an error, and no short result, if one exits or is killed", function()
    local exit = "report { strategy = after_signing_in(function() os.exit(0) end) }"
    assert.matches("^worker %d of 3 exited with status 0 .*no result; left: 0$", outcome(exit))
    local kill = [[
      local function progress()
        local file <close> = io.open(pids_file)
        os.execute("kill -KILL " .. file:read "l")
      end
      report { strategy = after_signing_in(field), progress = progress }
    ]]
    assert.matches("^worker %d of 3 was killed by signal 9 .*no result; left: 0$", outcome(kill))
  end)

  it("are all gone after Ctrl-C, even if none ever answers", function()
    local code = [[
      local parent, token = own_pid(), os.tmpname()
      local function hang()
        if os.remove(token) then -- only one may send it: a second Ctrl-C ends Lua outright
          os.execute("kill -INT " .. parent)
        end
        while true do end
      end
      report { strategy = after_signing_in(hang) }
    ]]
    assert.matches("interrupted!; left: 0$", outcome(code))
  end)

  it("are fewer, or none, where the system allows no more", function()
    local ran = lab.script(
      [[
        local function tally(workers)
          return craps.simulate({ strategy = field, sessions = 99, workers = workers }).tally
        end
        local expected, files = tally(2), {}
        repeat files[#files + 1] = io.open "/dev/null" or false until not files[#files]
        for spare = 1, 4 do
          io.write(tostring(tally(8) == expected), " ")
          files[spare]:close()
        end
      ]],
      "ulimit -n 32"
    )
    ran.err = ran.err:gsub("profiling:[^\n]*\n", "") -- gcov too is short of files
    assert.same({ status = 0, out = "true true true true ", err = "" }, ran)
  end)

  it("write no buffered output twice, and lose none of their own", function()
    local ran = lab.script [[
      local path = os.tmpname()
      local file = io.open(path, "w")
      file:write "once"
      io.write "before "
      local function noisy() io.write "." end
      craps.simulate { strategy = noisy, engine = "direct", sessions = 6, rolls = 2, workers = 3 }
      file:close()
      io.write(" ", io.open(path):read "a")
      os.remove(path)
    ]]
    assert.same({ status = 0, out = "before ............ once", err = "" }, ran)
  end)
end)
