-- craps play --summary and --cover. Without them it converses: see cli/play.lua.
local internal = require "craps.internal"
local options = require "craps.cli.options"

local lesson = internal.lesson

-- As in the textbooks' exercise.
local GAMES, LENGTHS = 1000, 20

return function(args)
  local seed = not args.cover and (args.seed or 1) or nil
  local settings, shown = options.lesson(args, seed, args.generator or "standard")
  if args.cover then
    options.exclude(args, { "summary", "seed", "games", "lengths", "weights", "srr" }, "cover")
    return function()
      local games, missed = lesson.cover(settings)
      return { kind = "cover", games = games, missed = missed, settings = shown }
    end
  end
  shown.games = args.games or GAMES
  local lengths = args.lengths or LENGTHS
  options.check(args, function()
    lesson.game(settings, seed)
    internal.check.integer(shown.games, "games", 1, internal.limits.sessions)
    internal.check.integer(lengths, "lengths", 1, internal.limits.lengths)
  end)
  return function()
    local summary = lesson.summary(settings, shown.games, lengths)
    return { kind = "games", summary = summary, settings = shown }
  end
end
