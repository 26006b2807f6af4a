-- craps replay
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local internal = require "craps.internal"
local options = require "craps.cli.options"
local roll_file = require "craps.cli.roll_file"

local replay = internal.replay

--- The dice are a file's or a simulation's, and never both.
---@param args table
local function check_dice(args)
  if args.file then
    local sampling = { "seed", "session", "weights", "srr" }
    return options.refuse(args, sampling, "cannot be given together with a file of rolls")
  end
  options.refuse(args, { "layout", "columns" }, "has no effect without a file of rolls")
  if not (args.seed or args.session) then
    errors.usage "give a file of rolls (- for standard input), or --seed and --session"
  end
end

return function(args)
  check_dice(args)
  local source = Source.from_args(args)
  local given = options.session(args)
  given.strategy = source:make()
  given.session = args.session
  given.throws = args.file and roll_file.read(args)
  given.stop_after = args.stop_after
  local plan = source:named(options.check(args, replay.plan, given))
  source:warn_of_unused(args, { plan })

  return function()
    local from = args.file and files.name(args.file)
    local played = errors.playing({ plan }, replay.run, plan)
    return { kind = "replay", name = source.name, source = from, replay = played }
  end
end
