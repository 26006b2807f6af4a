-- For a teacher of the classic game: the table of lengths, seeds that test a program, and the
-- marking of what a program printed.
local check = require "craps.base.check"
local core = require "craps.core"
local dice = require "craps.game.dice"
local edge = require "craps.experiments.edge"
local roll = require "craps.rolls.roll"
local text = require "craps.rolls.text"
local transcript = require "craps.rolls.transcript"
local variant = require "craps.game.variant"

local lesson = { wording = transcript }

---@class craps.Lesson
---@field variant craps.VariantChoice
---@field seed? integer
---@field generator? craps.Generator
---@field weights? craps.Weights

---@param settings craps.Lesson
---@param seed? integer
---@return craps.Game
---@return craps.Dice
function lesson.game(settings, seed)
  local own = dice.new { seed = seed, generator = settings.generator, weights = settings.weights }
  return core.game(variant.find(settings.variant, "variant").line.core, own), own
end

-- The game as a bet. A variant's own pass bet may be missing, or may not follow its line.
local GAME_AS_BET = {
  when = "come_out",
  on_roll = function(thrown)
    if thrown.outcome == "win" then
      return "win", 1
    end
    return thrown.outcome ~= "point" and thrown.outcome or nil
  end,
}

--- Plays games, and sets what came of them beside the exact figures.
---@param settings craps.Lesson
---@param games integer
---@param longest integer
---@return table summary `counts` is the tally; `observed` and `exact` have its shape, per game
function lesson.summary(settings, games, longest)
  local with_bet = variant.new { extends = settings.variant, bets = { classic_game = GAME_AS_BET } }
  local exact =
    edge("classic_game", { variant = with_bet, weights = settings.weights, lengths = longest })
  local counts = lesson.game(settings, settings.seed):tally(games, { lengths = longest })
  local function shares(of, divisor)
    return { win = of.win / divisor, lose = of.lose / divisor, push = of.push / divisor }
  end
  local summary = { counts = counts, observed = shares(counts, games), exact = shares(exact, 1) }
  summary.observed.rolls, summary.exact.rolls = counts.rolls / games, exact.rolls
  summary.observed.lengths, summary.exact.lengths = {}, exact.lengths
  for k, row in ipairs(counts.lengths) do
    summary.observed.lengths[k] = shares(row, games)
  end
  return summary
end

--- A branch of the game, in words: what one sum does with the point off, or on. Which number the
--- point is makes no branch, since a program keeps it in a variable.
---@param point integer? before the roll
---@param sum integer
---@param step string|integer|nil an outcome, a new point, or nil for no effect
---@return string
local function branch(point, sum, step)
  local thrown = not point and ("a first %d"):format(sum)
    or sum == point and "the point"
    or ("a later %d"):format(sum)
  local effect = ({ win = "wins", lose = "loses", push = "pushes" })[step]
    or step and step ~= point and "sets the point"
  return thrown .. " " .. (effect or "rolls on")
end

--- The first game of a seed, and the branches that it takes.
---@param settings craps.Lesson
---@param seed integer
---@return { seed: integer, sums: integer[], status: craps.GameStatus, branches: string[] }
local function first_game(settings, seed)
  local game, sums, branches, taken = lesson.game(settings, seed), {}, {}, {}
  repeat
    local point = game.point
    local status, sum = game:roll()
    local name = branch(point, sum, status ~= "playing" and status or game.point)
    sums[#sums + 1] = sum
    branches[#branches + 1] = not taken[name] and name or nil
    taken[name] = true
  until status ~= "playing" or #sums == core.limits.lengths
  return { seed = seed, sums = sums, status = game.status, branches = branches }
end

-- The rarest branch of a stock line comes once in 430 games.
local SEEDS_TRIED = 5000

--- Seeds whose first games between them take every branch. Each in turn is the one that adds the
--- most branches, or else the shortest game, or else the least seed.
---@param settings craps.Lesson
---@return table[] games as `first_game` gives them, by seed; `branches` are those that each adds
---@return string[] missed the branches that no seed was found for
function lesson.cover(settings)
  local wanted, games, chosen = {}, {}, {}
  for point, steps in pairs(variant.find(settings.variant, "variant").line.steps) do
    for way = 0, 35 do
      wanted[branch(point > 0 and point or nil, way // 6 + way % 6 + 2, steps[way])] = true
    end
  end
  for seed = 1, SEEDS_TRIED do
    local game = first_game(settings, seed)
    games[#games + 1] = game.status ~= "playing" and game or nil
  end
  repeat
    local best, most = nil, 0
    for _, game in ipairs(games) do
      local adds = 0
      for _, name in ipairs(game.branches) do
        adds = adds + (wanted[name] and 1 or 0)
      end
      if adds > most or best and adds == most and #game.sums < #best.sums then
        best, most = game, adds
      end
    end
    if best then
      local added = {}
      for _, name in ipairs(best.branches) do
        added[#added + 1] = wanted[name] and name or nil
        wanted[name] = nil
      end
      best.branches = added
      chosen[#chosen + 1] = best
    end
  until not best
  table.sort(chosen, function(a, b)
    return a.seed < b.seed
  end)
  return chosen, check.keys(wanted)
end

--- What is wrong with a roll's line, if anything.
---@param own craps.Dice? the dice that it should show
---@param a string
---@param b string
---@param sum string
---@return string?
local function judge_roll(own, a, b, sum)
  for _, face in ipairs { a, b } do
    if not face:find "^0*[1-6]$" then
      return ("a die shows 1 to 6, not %.20s"):format(face)
    end
  end
  if tonumber(sum) ~= a + b then
    return ("%d + %d is %d, not %.20s"):format(a, b, a + b, sum)
  elseif own then
    local _, first, second = own:roll()
    local is_other = first ~= tonumber(a) or second ~= tonumber(b)
    return is_other and ("this seed throws %d + %d here"):format(first, second) or nil
  end
  return nil
end

---@class craps.Mark
---@field games integer those played to their end before any fault
---@field rolls integer
---@field skipped integer lines that are not in the game's wording
---@field fault? string the first one
---@field line? integer where it is
---@field text? string that line
---@field file? string with `ok`, added by the command
---@field ok? boolean

--- Follows a game line by line. `owed` is the line that the last roll calls for, if any.
---@param settings craps.Lesson
---@param mark craps.Mark
---@return fun(kind?: string, a?: any, b?: any, sum?: any): string? judge gives the fault of a
---  statement; with none, that of ending here
local function follow(settings, mark)
  local game, own = lesson.game(settings, settings.seed)
  local owed, last
  return function(kind, a, b, sum)
    local said = kind == "point" and transcript.POINT:format(tonumber(a))
      or transcript.ENDINGS[kind]
    if owed and said ~= owed then
      return ("after %s, %s '%s'"):format(last, kind and "expected" or "it ends with no", owed)
    elseif owed then
      owed = nil
      if game.status ~= "playing" then
        mark.games = mark.games + 1
        game:reset()
      end
    elseif kind == "roll" then
      local fault, point = judge_roll(settings.seed and own, a, b, sum), game.point
      if fault then
        return fault
      end
      local status, total = game:roll(tonumber(a), tonumber(b))
      mark.rolls = mark.rolls + 1
      last = point and ("%d with a point of %d"):format(total, point) or "a first roll of " .. total
      owed = transcript.ENDINGS[status]
        or game.point ~= point and transcript.POINT:format(game.point)
    elseif game.rolls == 0 then
      return kind and "a game starts with a roll"
    elseif kind ~= "point" or tonumber(a) ~= game.point then -- to repeat the point breaks no rule
      return ("after %s, %s"):format(last, kind and "expected another roll" or "it ends undecided")
    end
    return nil
  end
end

local QUOTED_BYTES = 100 -- of a faulty line

--- Judges a transcript by the rules and, if the settings have a seed, by its dice.
---@param settings craps.Lesson
---@param bytes string
---@return craps.Mark
function lesson.mark(settings, bytes)
  local mark = { games = 0, rolls = 0, skipped = 0 }
  local body, unreadable = roll.attempt(text.decode, bytes)
  local judge = follow(settings, mark)
  for number, line in text.lines(body or "", 1) do
    local kind, a, b, sum = transcript.statement(line)
    if not kind then
      mark.skipped = mark.skipped + (line:find "%S" and 1 or 0)
    elseif kind ~= "prompt" and not mark.fault then
      mark.fault, mark.line, mark.text = judge(kind, a, b, sum), number, line
    end
  end
  mark.fault = mark.fault
    or unreadable and tostring(unreadable)
    or judge()
    or mark.games == 0 and "it holds no game"
    or nil
  mark.line = mark.fault and mark.line
  mark.text = mark.line and text.trim(mark.text):sub(1, QUOTED_BYTES)
  return mark
end

return lesson
