local command = require "spec.support.command"
local dkjson = require "dkjson"

local SMALL = "sim pass --sessions 20 --rolls 5 "

-- Only a run that has started leaves this mark.
local MARKS = 'return function() io.open("started", "w"):close() end'

-- io.popen, since os.execute would ignore the signal while it waits.
local SIGNALS = [[
local params, calls = ..., 0
local parent = io.popen("echo $PPID"):read "l"
return function(t)
  calls = calls + 1
  if calls == params.at then
    io.popen("echo $PPID >> pids; " .. params.run:gsub("PARENT", parent)):close()
  end
  t:bet("field", 1)
end
]]

describe("the command's", function()
  local folder

  before_each(function()
    folder = command.folder()
  end)

  after_each(function()
    folder:remove()
  end)

  describe("--output", function()
    it("takes the format from the extension, and prints nothing", function()
      local ran =
        folder:shell(("for f in r.JSON r.csv r.html r.txt; do craps %s -o $f; done"):format(SMALL))
      assert.same({ 0, "", "" }, { ran.status, ran.out, ran.err })
      assert.equal("r.JSON r.csv r.html r.txt", folder:names())
      assert.equal(20, dkjson.decode(folder:read "r.JSON").sessions)
      assert.matches("^[%w_]+,[%w_]+,", folder:read "r.csv")
      assert.matches("^<!", folder:read "r.html")
      assert.equal(folder:run(SMALL).out, folder:read "r.txt")
    end)

    it("finds a place that cannot be written before the run", function()
      folder:write("marks.lua", MARKS)
      folder:shell "ln -s loop loop"
      for path, reason in pairs {
        ["absent/r.json"] = "No such file",
        ["."] = "Is a directory",
        ["/dev/full"] = "No space left",
        ["loop"] = "Too many levels",
        [("x"):rep(300)] = "File name too long",
      } do
        local ran = folder:run("sim marks.lua --output " .. path)
        assert.equal(1, ran.status)
        assert.matches(("cannot write %s: %s"):format(path, reason), ran.err, 1, true)
      end
      assert.equal("loop marks.lua", folder:names())
    end)

    it("leaves the old file as it was when the run or the write fails", function()
      folder:write("r.html", "old")
      folder:write("fails.lua", 'return function() error "no" end')
      assert.equal(1, folder:run("sim fails.lua -o r.html").status)
      local ran = folder:shell("ulimit -f 2; craps " .. SMALL .. "-o r.html")
      assert.matches("cannot write r.html: File too large", ran.err)
      assert.same(
        { 1, "old", "fails.lua r.html" },
        { ran.status, folder:read "r.html", folder:names() }
      )
    end)

    it("keeps a finished result that cannot be put in its place", function()
      local reasons = { ["mkdir d/r.json"] = "Is a directory", ["rmdir d"] = "No such" }
      for mischief, reason in pairs(reasons) do
        folder:write("mine.lua", ("return function() os.execute %q end"):format(mischief))
        local line = "craps sim mine.lua --sessions 1 --rolls 1 -o d/r.json"
        local ran = folder:shell("rm -rf d; mkdir d; " .. line)
        local kept =
          ran.err:match("cannot write d/r.json: " .. reason .. ".*; it is kept in (.*)\n")
        assert.same({ 1, 1 }, { ran.status, dkjson.decode(command.read_file(kept)).sessions })
        os.remove(kept)
      end
    end)

    it("never overwrites a file that a parameter names", function()
      folder:write("marks.lua", MARKS)
      folder:write("a,b.csv", "mine")
      folder:shell "ln a,b.csv stakes.csv"
      for _, line in ipairs {
        "sim marks.lua --set data=./stakes.csv",
        "sim marks.lua --set 'data=\"a,b.csv\"'",
        "sim marks.lua:unit=5,data=stakes.csv",
        "compare pass marks.lua:files=[x,stakes.csv]",
        "sweep marks.lua --vary data=x,stakes.csv",
      } do
        local ran = folder:run(line .. " -o stakes.csv")
        assert.matches("would overwrite a file that a parameter names", ran.err)
        assert.same({ 2, "mine" }, { ran.status, folder:read "stakes.csv" })
      end
      assert.equal(2, folder:run("sim marks.lua --set log=new.csv -o new.csv").status)
      assert.equal("a,b.csv marks.lua stakes.csv", folder:names())
    end)

    it("makes the file that a link points to, with the usual permissions", function()
      local script =
        "umask 027; ln -s new r.json; craps %s -o r.json; test -L r.json && stat -c %%a new"
      assert.equal("640\n", folder:shell(script:format(SMALL)).out)
    end)

    it("keeps a link, and the file's permissions", function()
      local script = "mkdir d; : > d/real; chmod 640 d/real; ln -s real d/r.json; "
        .. "craps %s -o d/r.json; readlink d/r.json; stat -c %%a d/real"
      assert.equal("real\n640\n", folder:shell(script:format(SMALL)).out)
      assert.equal(1, dkjson.decode(folder:read "d/real").format)
    end)

    it("writes into a pipe or an open file, without replacing it", function()
      local script = "mkfifo p; timeout 60 cat p > got & craps %s -o p; wait; "
        .. "test -p p && echo first > log; craps %s -o /dev/stdout >> log"
      folder:shell(script:format(SMALL, SMALL))
      assert.matches("20 simulated sessions", folder:read "got")
      assert.equal("first\n" .. folder:read "got", folder:read "log")
    end)

    it("never overwrites an input, by any name", function()
      folder:write("rolls.csv", "3,4\n")
      folder:shell "ln -s rolls.csv link.csv"
      for _, line in ipairs {
        "rolls rolls.csv -o link.csv",
        "replay pass - -o rolls.csv < rolls.csv",
      } do
        local ran = folder:run(line)
        assert.matches("would overwrite a file that this command reads", ran.err)
        assert.same({ 2, "3,4\n" }, { ran.status, folder:read "rolls.csv" })
      end
    end)
  end)

  describe("standard output", function()
    it("is an error when it is full or closed", function()
      for _, line in ipairs { SMALL .. "> /dev/full", "--help > /dev/full", "list >&-" } do
        local ran = folder:run(line)
        assert.equal(1, ran.status)
        assert.matches("^craps: cannot write standard output: [^\n]+\n$", ran.err)
      end
    end)

    it("ends quietly when its reader leaves", function()
      for _, line in ipairs {
        "craps replay pass --seed 1 --rolls 3e3",
        "craps play --seed 1 --games 1e9",
        "yes '' 2>&- | craps table",
      } do
        local ran = folder:shell(("{ %s; echo $? >&2; } | head -c 1"):format(line))
        assert.same({ 1, "0\n" }, { #ran.out, ran.err })
      end
    end)
  end)

  describe("Ctrl-C", function()
    local function signal(line, at, script)
      folder:write("signals.lua", SIGNALS)
      local flags = " --rolls 1 --sessions 1e9 --set at=%d --set run=%s"
      local workers = line:find "workers" and "" or " --workers 1"
      return folder:run(line .. workers .. flags:format(at, command.quote(script)))
    end

    local function assert_all_gone()
      local ran =
        folder:shell "test -s pids && for p in $(cat pids); do ! kill -0 $p || exit 1; done"
      assert.equal(0, ran.status)
    end

    it("gives the sessions done so far, which merge knows to be partial", function()
      local ran = signal("sim signals.lua --format json", 100, "kill -INT PARENT")
      local found = dkjson.decode(ran.out)
      assert.same(
        { 130, true, found.sessions },
        { ran.status, found.partial, found.totals.wagered }
      )
      assert.is_true(found.sessions < 100)
      folder:write("part.json", ran.out)
      local merged, merging = folder:json "merge part.json"
      assert.is_true(merged.partial)
      assert.matches("part.json is partial", merging.err)
    end)

    it("marks a report as partial", function()
      for _, line in ipairs { "sim", "bankroll", "compare pass", "sweep --vary bankroll=5,6" } do
        local ran = signal(line .. " signals.lua", 2000, "kill -INT PARENT")
        assert.equal(130, ran.status)
        assert.matches("partial", ran.out:lower())
      end
    end)

    it("counts once when it is passed on, but a later one ends the command", function()
      local echoed =
        signal("sim signals.lua", 100, "kill -INT PARENT; sleep 0.05; kill -INT PARENT")
      assert.same({ 130, "PARTIAL" }, { echoed.status, echoed.out:match "PARTIAL" })
      -- The first must find the strategy waiting for the script, or the command ends by itself.
      local script = "sleep 0.5; while kill -INT PARENT; do sleep 0.1; done"
      local repeated = signal("sim signals.lua", 100, script)
      assert.same({ 130, "" }, { repeated.status, repeated.out })
    end)

    it("ends the command by the signal, once the result is written", function()
      folder:write("signals.lua", SIGNALS)
      local script = "cd %s; exec %s sim signals.lua --rolls 1 --sessions 1e9 --workers 1 "
        .. "-o r.json --set at=100 --set 'run=kill -INT PARENT' 2>&-"
      local pipe = assert(io.popen(script:format(folder.path, command.CRAPS)))
      assert.same({ nil, "signal", 2 }, { pipe:close() })
      assert.is_true(dkjson.decode(folder:read "r.json").partial)
    end)

    it("writes no file if no session has finished", function()
      local ran = signal("sim signals.lua -o r.json", 1, "kill -INT PARENT")
      assert.same({ 130, "pids signals.lua" }, { ran.status, folder:names() })
      assert.matches("^craps: interrupted[^\n]*\n$", ran.err)
    end)

    it("stops the workers", function()
      local second_kills = "mkdir first 2>&- || kill -INT PARENT"
      local ran = signal("sim signals.lua --engine direct --workers 2 -o r.json", 500, second_kills)
      assert.same({ 130, true }, { ran.status, dkjson.decode(folder:read "r.json").partial })
      assert_all_gone()
    end)

    it("is not what a killed worker gives", function()
      local second_dies = "mkdir first 2>&- || kill -KILL $PPID"
      local ran = signal("sim signals.lua --engine direct --workers 2", 500, second_dies)
      assert.same({ 1, "" }, { ran.status, ran.out })
      assert.matches("^craps: worker %d of 2 was killed by signal 9", ran.err)
      assert_all_gone()
    end)
  end)

  describe("terminal", function()
    local function on_terminal(line, env)
      local script = ("script -qec %s /dev/null"):format(
        command.quote(command.CRAPS .. " " .. line)
      )
      return folder:shell(("env SHELL=/bin/sh TERM=xterm %s %s"):format(env or "", script)).out
    end

    it("has colour unless NO_COLOR is set", function()
      assert.matches("\27%[%d", on_terminal(SMALL))
      assert.not_matches("\27%[%d", on_terminal(SMALL, "NO_COLOR=1"))
      assert.not_matches("\27", folder:run(SMALL).out)
    end)

    it("alone has a progress bar, which is wiped", function()
      folder:write("slow.lua", 'return function() os.execute "sleep 0.5" end')
      local line = "sim slow.lua --sessions 1 --rolls 1 -o r.json"
      assert.matches("100%%.* sessions/s .* left\r\27%[Kcraps: wrote r.json", on_terminal(line))
      assert.equal("", folder:run(line).err)
    end)
  end)
end)
