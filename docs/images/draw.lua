-- Reads the HTML report of one result on standard input, and writes its first chart as an SVG file.
-- docs/reports.md has the command.
package.path = "lua/?.lua;" .. package.path

local markup = require "craps.report.markup"
local style = require "craps.report.style"

local WIDTH, MARGIN, HEAD = 760, 24, 104

local page = io.read "a"
local title, subtitle = page:match "<h1>(.-)</h1>%s*<p>(.-)</p>"
local session = page:match "<dt>Session</dt><dd.->(.-)</dd>"
local legend = page:match '<ul class="legend">(.-)</ul>'
local right, left = page:match 'padding: 0 (%d+)px 0 (%d+)px"'
local height, chart = page:match '<svg height="(%d+)" role="img".->(.-)</svg></div>'
assert(chart, "standard input is not the HTML report of a result")

local parts, x = {}, MARGIN
for swatch, label in legend:gmatch "<li><svg (.-</svg>)(.-)</li>" do
  parts[#parts + 1] = ('<svg x="%d" y="78" %s'):format(x, swatch)
  parts[#parts + 1] = markup.element("text", { class = "ink", x = x + 30, y = 88 }, label)
  x = x + 56 + 7 * #label
end

-- It has a background of its own, since the page around it may not follow the system's scheme.
local CARD = [[
.card { fill: var(--card); stroke: var(--rule); }
svg text.heading { font-size: 19px; font-weight: 700; fill: var(--ink); }
svg .wide { display: inline; }
]]

local total = HEAD + height + MARGIN - 6
local plot =
  { x = MARGIN + left, y = HEAD, width = WIDTH - 2 * MARGIN - left - right, height = height }
local image = {
  xmlns = "http://www.w3.org/2000/svg",
  width = WIDTH,
  height = total,
  viewBox = ("0 0 %d %d"):format(WIDTH, total),
  role = "img",
}
print(markup.element("svg", image, {
  markup.element("title", nil, "The results of " .. title),
  markup.element("style", nil, style.COLOURS .. style.CHARTS .. CARD),
  style.HATCH,
  markup.element(
    "rect",
    { class = "card", x = 1, y = 1, width = WIDTH - 2, height = total - 2, rx = 10 }
  ),
  markup.element("text", { class = "heading", x = MARGIN, y = 38 }, title),
  markup.element("text", { x = MARGIN, y = 59 }, subtitle .. ": " .. session),
  table.concat(parts, "\n"),
  markup.element("svg", plot, chart),
}))
