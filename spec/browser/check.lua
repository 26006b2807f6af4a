-- Opens HTML reports in headless Chromium, and checks what a reader would see.
-- From the top of the checkout: lua5.4 spec/browser/check.lua
package.path = "lua/?.lua;lua/?/init.lua;./?.lua;" .. package.path
package.cpath = (os.getenv "CRAPS_BUILD" or "build") .. "/?.so;" .. package.cpath

local command = require "spec.support.command"
local render = require("craps.report").render
local reports = require "spec.support.reports"

local quote, read, write = command.quote, command.read_file, command.write_file

local FLAGS = "--headless --disable-gpu --disable-quic --no-first-run "
  .. "--disable-background-networking --disable-component-update --disable-sync"

--- The name as it must appear: all of it text, but for the escape, the stray byte and the line end.
local SHOWN = '=1+1,"<img src=x>&amp;</svg>?[31m\u{FFFD} 骰子'

local function output_of(script)
  return command.shell(script).out
end

local function attribute(text)
  return (text:gsub("&", "&amp;"):gsub('"', "&quot;"))
end

--- Each page, with how many charts it must have and the name that it must show.
local function pages()
  local charts = { result = 3, compare = 3, sweep = 1, rolls = 2, list = 0 }
  local list = {}
  local function add(name, report, count, shown)
    list[#list + 1] = { name = name, html = render(report, "html"), charts = count, shown = shown }
  end
  for _, report in ipairs(reports.all(reports.AWKWARD)) do
    add(report.kind, report, charts[report.kind] or 1, SHOWN)
  end
  local long = ("a/long/path/with_no_space_in_it"):rep(5)
  local huge = { strategy = reports.flat("pass", 1e9), bankroll = 1e12, rules = { max = 1e9 } }
  local ruin =
    { strategy = reports.flat("pass", 10), bankroll = 100, win_goal = 100, rolls = false }
  ruin.engine = "exact"
  add(
    "long names",
    reports.compare { { long, reports.iron_cross }, { "b", function() end } },
    3,
    long
  )
  add("huge amounts", reports.result(huge), 2, "$1,000,000,000,000")
  add("huge ledger", reports.replay(huge), 1, "$1,000,000,000")
  add("one session", reports.result { sessions = 1 }, 2, "1 simulated session")
  add("exact", reports.result(ruin), 2, "42.98%")
  add("sweep of words", reports.sweep { style = { "slow", true } }, 4, "style=slow")
  add("uneven sweep", reports.sweep { bankroll = { 10, 100, 1000, 1e4 } }, 4, "log scale")
  add("details", reports.result { details = true, visits = 2, stop_loss = 50 }, 5, "Drawdown")
  add(
    "grid",
    reports.sweep({ unit = { 25, 50 } }, { vary_rules = { min = { 5, 10 } } }),
    1,
    "min=10"
  )
  return list
end

--- A report forbids scripts, so it is measured from a page around it. A frame can also be narrower
--- than Chromium's narrowest window, and takes its colour scheme from its element.
local function harness(list)
  local parts = { '<!DOCTYPE html><meta charset="utf-8"><body>' }
  for _, page in ipairs(list) do
    local frame = '<iframe data-name="%s" data-charts="%d" data-shown="%s" srcdoc="%s" '
      .. 'style="width: %dpx; height: 800px; border: 0; color-scheme: %s"></iframe>'
    for _, view in ipairs { { 360, "light" }, { 360, "dark" }, { 1000, "light" } } do
      local shown, html = attribute(page.shown), attribute(page.html)
      parts[#parts + 1] = frame:format(page.name, page.charts, shown, html, view[1], view[2])
    end
  end
  parts[#parts + 1] = "<script>" .. read "spec/browser/measure.js" .. "</script>"
  return table.concat(parts, "\n")
end

local function check(folder)
  local flags = FLAGS .. (output_of "id -u" == "0\n" and " --no-sandbox" or "")
  local function chromium(profile, action, file)
    local line = "timeout 120 chromium %s --user-data-dir=%s %s %s 2>%s"
    local url, log = quote("file://" .. folder .. "/" .. file), quote(folder .. "/log")
    return output_of(line:format(flags, quote(folder .. "/" .. profile), action, url, log))
  end
  local list, passed, failed = pages(), 0, 0
  local function note(ok, what)
    passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
    if not ok then
      print("FAIL " .. what)
    end
  end

  write(folder .. "/harness.html", harness(list))
  local dom = chromium("screen", "--dump-dom", "harness.html")
  local verdicts = dom:match '<pre id="verdicts">(.*)</pre>'
  note(verdicts, "Chromium gave no measurements:\n" .. read(folder .. "/log"))
  for verdict, what in (verdicts or ""):gmatch "(%S+) ([^\n]*)" do
    note(verdict == "ok", what)
  end

  write(folder .. "/paper.html", list[1].html)
  chromium("paper", "--print-to-pdf=" .. quote(folder .. "/paper.pdf"), "paper.html")
  local pdf = read(folder .. "/paper.pdf") or ""
  local sheets = select(2, pdf:gsub("/Type /Page%f[%A]", ""))
  note(sheets >= 2 and sheets <= 4, ("a result prints on 2 to 4 sheets, not %d"):format(sheets))

  print(("%d passed, %d failed"):format(passed, failed))
  return failed == 0
end

if output_of "command -v chromium" == "" then
  io.stderr:write "chromium is not on PATH\n"
  os.exit(1)
end
local folder = assert(output_of("mktemp -d"):match "^/[^\n]+")
local ran, passed = xpcall(check, debug.traceback, folder)
os.execute("rm -rf " .. quote(folder))
if not ran then
  io.stderr:write(passed, "\n")
end
os.exit(ran and passed and 0 or 1)
