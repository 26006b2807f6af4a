-- craps play: the classic program, line for line.
local console = require "craps.cli.console"
local craps = require "craps"
local errors = require "craps.cli.errors"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local check, wording = internal.check, internal.lesson.wording

-- Loaded dice can keep a game undecided for ever.
local ROLL_LIMIT = internal.limits.unlimited_rolls

---@param line string? nil at the end of the input
---@param generator craps.Generator
---@return integer? seed
---@return string? problem
local function read_seed(line, generator)
  if not line then
    return nil, "the input ended with no unsigned integer: type one, or give --seed"
  end
  local digits = line:match "^%+?(%d+)$"
  if not digits then
    local given = line == "" and "an empty line" or check.show(line)
    return nil, ("the seed must be an unsigned integer, such as 23, not %s"):format(given)
  end
  local seed = math.tointeger(tonumber(digits))
  local largest = internal.largest_seeds[generator]
  if not seed or seed > largest then
    local problem = "%s is too large: the %s generator takes an unsigned integer up to %d"
    return nil, problem:format(check.show(line), generator, largest)
  end
  return seed
end

--- A person is asked again after a slip; a pipe is not.
---@param generator craps.Generator
---@param interactive boolean
---@return integer
local function ask_for_seed(generator, interactive)
  while true do
    local line, too_long = console.ask(wording.PROMPT, not interactive)
    local seed, problem = read_seed(too_long and line .. "..." or line, generator)
    if seed then
      return seed
    elseif not (line and interactive) then
      console.say ""
      console.flush()
      errors.usage("%s", problem)
    end
    errors.say("%s", problem)
  end
end

---@param game craps.Game
---@return craps.GameStatus
local function play_aloud(game)
  game:reset()
  for _ = 1, ROLL_LIMIT do
    local point = game.point
    local status, sum, a, b = game:roll()
    console.say(wording.ROLL:format(a, b, sum))
    if status ~= "playing" then
      console.say(wording.ENDINGS[status])
      return status
    elseif game.point ~= point then
      console.say(wording.POINT:format(game.point))
    end
  end
  return errors.fail("the game is still undecided after %d rolls of these dice", ROLL_LIMIT)
end

--- The score goes to standard error, so that standard output stays the classic program's.
---@param score table<craps.GameStatus, integer>
local function tell_score(score)
  local pushes = score.push > 0 and (", %d pushed"):format(score.push) or ""
  io.stderr:write(("%d won, %d lost%s\n"):format(score.win, score.lose, pushes))
end

---@param args table
---@param context { variant: craps.VariantChoice, weights: craps.Weights?, interactive: boolean }
---@return integer status
return function(args, context)
  options.refuse(args, { "lengths" }, "needs --summary")
  options.refuse(args, { "format", "output" }, "needs --summary or --cover")
  local generator = args.generator or "standard"
  local games = args.games or 1
  local function new_game(seed)
    local dice = craps.dice { seed = seed, generator = generator, weights = context.weights }
    return craps.game { variant = context.variant, dice = dice }
  end
  -- Wrong flags are reported before anybody is asked for a seed.
  local game = options.check(args, new_game, args.seed or 1)
  if not args.seed then
    game = new_game(ask_for_seed(generator, context.interactive))
  end
  local score = { win = 0, lose = 0, push = 0 }
  for _ = 1, games do
    local status = play_aloud(game)
    score[status] = score[status] + 1
  end
  console.flush()
  if games > 1 and context.interactive then
    tell_score(score)
  end
  return 0
end
