-- Run by allocator.c. Whichever allocation fails, a task gives its usual answer or says that memory
-- ran out; and afterwards it works as before, and nothing is left allocated.
local starve, bytes_outside_lua, wanted = ...
local data = require "craps.base.data"
local tasks = require "spec.hosts.tasks"

-- Lua collects garbage and tries once more, so it takes two failures in a row to raise an error.
local BRIEFLY, FOR_GOOD = 2, math.maxinteger

local function load_core()
  return assert(
    package.loadlib(package.searchpath("craps.core", package.cpath), "luaopen_craps_core")
  )
end

local function with_workers()
  local function field(t)
    t:bet("field", 5)
  end
  return require("craps").simulate({ strategy = field, sessions = 2, rolls = 1, workers = 2 }).tally
end

--- Lua calls it an overflow when it has no memory for a larger stack.
local function is_about_memory(problem)
  return problem:find "not enough memory"
    or problem:find "stack overflow"
    or problem:find "^worker %d of 2 exited"
end

local function heap_size()
  collectgarbage()
  collectgarbage() -- what has a finalizer takes two cycles
  return collectgarbage "count"
end

--- Returns whether the task made as many as n allocations.
local function try(task, expected, n, failures)
  local failed, ok, answer = starve(n, failures, task.run)
  local function insist(condition, what)
    if not condition then
      error(("%s, failing from allocation %d: %s"):format(task.name, n, what), 0)
    end
  end
  insist(ok or is_about_memory(answer), answer)
  insist(not ok or data.canonical(answer) == expected, "the answer is wrong")
  collectgarbage()
  insist(bytes_outside_lua() == 0, "memory has leaked")
  return failed
end

local open_core = load_core()
tasks = data.concat(tasks, {
  { name = "workers", run = with_workers },
  {
    name = "opening",
    run = function()
      return open_core().money(150)
    end,
  },
})

for _, task in ipairs(tasks) do
  if task.name:find(wanted, 1, true) then
    local expected, n = data.canonical(task.run()), 1
    local kibibytes = heap_size()
    while try(task, expected, n, BRIEFLY) and try(task, expected, n, FOR_GOOD) do
      assert(not try(task, expected, n, 0))
      n = n + 1
    end
    assert(heap_size() < kibibytes + 32, task.name .. ": Lua's own heap has grown")
    print(("%s: each of %d allocations failed in turn"):format(task.name, n - 1))
  end
end
