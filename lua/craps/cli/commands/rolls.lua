-- craps rolls
local craps = require "craps"
local files = require "craps.cli.files"
local roll_file = require "craps.cli.roll_file"

return function(args)
  local throws = roll_file.read(args)
  return function()
    return { kind = "rolls", source = files.name(args.file), fairness = craps.fairness(throws) }
  end
end
