-- craps rolls
local craps = require "craps"
local files = require "craps.cli.files"

return function(args)
  local throws = files.read_rolls(args.file, args.layout)
  return function()
    return { kind = "rolls", source = files.name(args.file), fairness = craps.fairness(throws) }
  end
end
