-- Draws the layout: the numbers with the puck and their bets, the other bets, and the money.
local Seat = require "craps.cli.table.seat"
local colour = require "craps.report.colour"
local format = require "craps.report.format"
local internal = require "craps.internal"
local strings = require "craps.report.strings"

-- The families that have a row under the numbers, in this order.
-- stylua: ignore
local ROWS = {
  "dont_come", "dont_come_odds", "lay", "place_lose", "come", "come_odds", "put", "put_odds",
  "place", "buy", "big", "hard",
}

-- These are printed on the felt, so they show even when bare. They come last, nearest the player.
local AREAS = { "dont_come", "come", "field", "dont_pass", "pass" }

-- Each rule is its left end, its stroke, its joint and its right end.
local FRAMES = {
  ascii = {
    side = "|",
    top = { "+", "-", "+", "+" },
    middle = { "+", "-", "+", "+" },
    bottom = { "+", "-", "-", "+" },
  },
  unicode = {
    side = "│",
    top = { "╭", "─", "┬", "╮" },
    middle = { "├", "─", "┴", "┤" },
    bottom = { "╰", "─", "─", "╯" },
  },
}

local CELL_WIDTH, NARROW_CELL_WIDTH, PLAIN_WIDTH = 7, 5, 38

---@param text string
---@return integer
local function width_of(text)
  return strings.width(strings.valid(colour.strip(text)))
end

---@param text string
---@param width integer
---@return string
local function centred(text, width)
  local spare = width - width_of(text)
  return (" "):rep((spare + 1) // 2) .. text .. (" "):rep(spare // 2)
end

--- A stake; in brackets if the bet is off.
---@param seat craps.cli.Seat
---@param name string
---@return string
local function chips(seat, name)
  local amount = format.money(seat.t:amount(name))
  return internal.is_off(seat.t, name) and seat:paint("quiet", "(" .. amount .. ")")
    or seat:paint("warning", amount)
end

--- A row of cells for the numbers, and one for each family with a bet on them; then the width of
--- a cell. It takes the bets that it shows out of `left`.
---@param seat craps.cli.Seat
---@param left table<string, number>
---@return table[], integer
local function number_rows(seat, left)
  local points = seat.house.variant.line.points
  local head = { label = "" }
  local rows = { head }
  local width = #points > 8 and NARROW_CELL_WIDTH or CELL_WIDTH
  for i, n in ipairs(points) do
    head[i] = n == seat.t.point and seat:paint("marked", "ON " .. n) or tostring(n)
  end
  for _, family in ipairs(ROWS) do
    local row = {}
    for i, n in ipairs(points) do
      local name = family .. n
      row[i] = left[name] and not seat.menu.layout[name].declared and chips(seat, name) or ""
      if row[i] ~= "" then
        row.label = " " .. seat.menu:label(family)
        left[name] = nil
        width = math.max(width, width_of(row[i]))
      end
    end
    rows[#rows + 1] = row.label and row or nil
  end
  return rows, width
end

--- A name and its stake for each bet in `left`, and for each area of the felt.
---@param seat craps.cli.Seat
---@param left table<string, number>
---@return string[][]
local function listed_rows(seat, left)
  local areas, rows = {}, {}
  for _, name in ipairs(AREAS) do
    if seat.menu.layout[name] then
      local odds = name .. "_odds"
      local stake = left[name] and chips(seat, name) or ""
      if left[name] and left[odds] and seat.menu.layout[odds].flat then
        stake = ("%s + %s odds"):format(stake, chips(seat, odds))
        left[odds] = nil
      end
      local label = name == "pass" and "pass line" or seat.menu:label(name)
      areas[#areas + 1] = { label:upper(), stake }
      left[name] = nil
    end
  end
  for _, name in ipairs(seat:bets()) do
    rows[#rows + 1] = left[name] and { seat:title(name), chips(seat, name) } or nil
  end
  return internal.data.concat(rows, areas)
end

--- The rows under the numbers and their cells' width, or none where they would not fit.
---@param seat craps.cli.Seat
---@return table[] numbers
---@return integer cell
---@return string[][] listed
local function arrange(seat)
  local left = seat:stakes()
  local numbers, cell = number_rows(seat, left)
  local count, label = #numbers[1], 0
  for _, row in ipairs(numbers) do
    label = math.max(label, #row.label)
  end
  if count == 0 or count * (cell + 1) + 1 + label > seat.width then
    return {}, 0, listed_rows(seat, seat:stakes())
  end
  return numbers, cell, listed_rows(seat, left)
end

---@param seat craps.cli.Seat
---@return string
local function status(seat)
  local t = seat.t
  local staked = Seat.difference(t.worth, t.bankroll)
  return ("%s. Cash %s%s; you are %s."):format(
    t.point and "Point " .. t.point or "Point off",
    format.money(t.bankroll),
    staked > 0 and (", %s on the table"):format(format.money(staked)) or "",
    seat:standing()
  )
end

---@param seat craps.cli.Seat
---@return string
return function(seat)
  local frame = seat.context.unicode and FRAMES.unicode or FRAMES.ascii
  local numbers, cell, listed = arrange(seat)
  local count = numbers[1] and #numbers[1] or 1
  local inner = numbers[1] and count * (cell + 1) - 1 or PLAIN_WIDTH
  for _, row in ipairs(listed) do
    inner = math.max(inner, width_of(row[1]) + width_of(row[2]) + 3)
  end
  cell = (inner + count) // count - 1 -- widened until the listed rows fit
  inner = count * (cell + 1) - 1

  local out = {}
  local side = seat:paint("gain", frame.side)
  local function rule(parts)
    local strokes = parts[2]:rep(cell):rep(count, parts[3])
    out[#out + 1] = seat:paint("gain", parts[1] .. strokes .. parts[4])
  end
  rule(frame.top)
  for _, row in ipairs(numbers) do
    local cells = {}
    for i, text in ipairs(row) do
      cells[i] = centred(text, cell)
    end
    out[#out + 1] = side .. table.concat(cells, side) .. side .. row.label
  end
  if numbers[1] then
    rule(frame.middle)
  end
  for _, row in ipairs(listed) do
    local gap = (" "):rep(inner - 2 - width_of(row[1]) - width_of(row[2]))
    out[#out + 1] = ("%s %s%s%s %s"):format(side, row[1], gap, row[2], side)
  end
  rule(frame.bottom)
  out[#out + 1] = status(seat)
  return table.concat(out, "\n")
end
