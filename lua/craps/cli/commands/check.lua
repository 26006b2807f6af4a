-- craps check
local files = require "craps.cli.files"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local lesson = internal.lesson

local DEEPEST = 8 -- folders within folders, so that a link to a parent cannot lead on for ever

--- Adds a file's path to `paths`, or those of all in a folder that is not hidden. An empty folder
--- stands for itself, so that a student who handed in nothing is not passed over.
---@param paths string[]
---@param path string
---@param depth integer
local function gather(paths, path, depth)
  local before = #paths
  local names = depth < DEEPEST and path ~= "-" and internal.system.list(path) or {}
  table.sort(names, internal.precedes)
  for _, name in ipairs(names) do
    if not name:find "^%." then
      gather(paths, (path:gsub("/$", "")) .. "/" .. name, depth + 1)
    end
  end
  paths[#paths + 1] = #paths == before and path or nil
end

return function(args)
  local generator = args.seed and (args.generator or "standard")
  local settings, shown = options.lesson(args, args.seed, generator)
  if not args.seed then
    options.refuse(args, { "generator", "weights", "srr" }, "has no effect without --seed")
  end
  options.check(args, lesson.game, settings, args.seed)
  local paths = {}
  for _, path in ipairs(args.files) do
    gather(paths, path, 0)
  end
  local report = { kind = "check", files = {}, settings = shown }
  for i, path in ipairs(paths) do
    local text, problem = files.try_read(path, internal.rolls.MEBIBYTES)
    local mark = lesson.mark(settings, text or "")
    if problem then
      mark.fault = files.is_folder(path) and "this folder holds no game" or tostring(problem)
    end
    mark.file = files.name(path)
    mark.ok = not mark.fault
    report.files[i] = mark
    report.failed = report.failed or not mark.ok
  end
  return function()
    return report
  end
end
