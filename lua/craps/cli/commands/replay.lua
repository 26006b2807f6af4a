-- craps replay
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local options = require "craps.cli.options"
local replay = require "craps.experiments.replay"

--- The dice are a file's or a simulation's, and never both.
---@param args table
local function check_dice(args)
  if args.file then
    for _, key in ipairs { "seed", "session", "weights", "srr" } do
      if args[key] then
        errors.usage("--%s cannot be given together with a file of rolls", key)
      end
    end
  elseif args.layout then
    errors.usage "--layout has no effect without a file of rolls"
  elseif not (args.seed or args.session) then
    errors.usage "give a file of rolls (- for standard input), or --seed and --session"
  end
end

return function(args)
  check_dice(args)
  local source, given = Source.from_args(args), options.session(args)
  given.strategy, given.session = source:make(), args.session
  given.throws = args.file and files.read_rolls(args.file, args.layout)
  local plan = options.check(args, replay.plan, given)
  plan.settings.strategy = source:describe()
  source:warn_of_unused(args)

  return function()
    local from = args.file and files.name(args.file)
    local played = errors.playing({ plan }, replay.run, plan)
    return { kind = "replay", name = source.name, source = from, replay = played }
  end
end
