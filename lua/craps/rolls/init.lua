-- Reads a file of rolls: decodes it, finds which form it has, and hands it to that form's reader.
local check = require "craps.base.check"
local columns = require "craps.rolls.columns"
local decode = require "craps.rolls.decode"
local freehand = require "craps.rolls.freehand"
local preamble = require "craps.rolls.preamble"
local problem = require "craps.rolls.problem"
local repeats = require "craps.rolls.repeats"
local roll = require "craps.rolls.roll"
local transcript = require "craps.rolls.transcript"

local MAX_MEBIBYTES = 64

---@alias craps.RollLayout "faces"|"totals"

---@class craps.ParseOptions
---@field layout? craps.RollLayout what bare numbers are, where no header says
---@field name? string the file's name, for messages

---@param bytes string
---@param layout craps.RollLayout?
---@return craps.Throw[]
local function read(bytes, layout)
  if #bytes > MAX_MEBIBYTES << 20 then
    problem.raise(nil, "the file is over the limit of %d MiB", MAX_MEBIBYTES)
  end
  local body = preamble.skip(decode(bytes))
  local function read_body(text)
    if body.is_transcript then
      return transcript.read(text, body.line)
    elseif body.header then
      return columns.read(text, body.line, body.header, layout)
    end
    return freehand.read(text, body.line, layout)
  end
  local list = repeats(body.text, read_body) or read_body(body.text)
  if #list == 0 then
    problem.raise(nil, "the file holds no rolls")
  end
  roll.hand_over(list)
  return list
end

--- The rolls in the text of a file, or nil and a message if any of it is wrong or doubtful.
---@param text string
---@param options? craps.ParseOptions
---@param ... nil
---@return craps.Throw[]? rolls
---@return string? message
local function parse(text, options, ...)
  check.type(text, "text", "string")
  check.no_more("parse_rolls", ...)
  local given = check.options(options, { "layout", "name" })
  if given.layout ~= nil then
    check.choice(given.layout, "layout", { "faces", "totals" })
  end
  if given.name ~= nil then
    check.type(given.name, "name", "string")
  end
  return problem.catch(given.name, read, text, given.layout)
end

return { parse = parse }
