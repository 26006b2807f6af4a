-- The style sheets of a page and of its charts. Series differ in their dashes as well as in colour.
local style = {}

style.COLOURS = [[
:root { color-scheme: light dark;
  --page: #f5f4f0; --card: #fff; --ink: #1c2321; --quiet: #59625e; --rule: #e2e2dc; --axis: #8b928e;
  --accent: #0b6b4f; --gain: #0b6b4f; --loss: #b3261e; --alert: #fdf3d7; --alert-rule: #b97f00;
  --s1: #12805f; --s2: #c9500c; --s3: #2563c9; --s4: #a23b9c; --s5: #8a6d00; --s6: #47525c;
  --behind: #8d9ba5; --broke: #c5372c; }
@media screen and (prefers-color-scheme: dark) { :root {
  --page: #111615; --card: #1a211f; --ink: #e8ece9; --quiet: #a2ada7; --rule: #2e3835;
  --axis: #6f7b75;
  --accent: #56cfa3; --gain: #56cfa3; --loss: #ff9187; --alert: #332a11; --alert-rule: #dba62e;
  --s1: #43bd92; --s2: #ff9f57; --s3: #78aefc; --s4: #e48fdd; --s5: #dfc858; --s6: #bcc7cf;
  --behind: #667783; --broke: #f2756a; } }
]]

style.CHARTS = [[
svg { overflow: visible; }
svg text { font: 12px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: var(--quiet); }
svg .middle { text-anchor: middle; }
svg .end { text-anchor: end; }
svg .name { font-weight: 600; }
svg .ink { fill: var(--ink); }
svg .narrow { display: none; }
@media (max-width: 699px) { svg .wide { display: none; } svg .narrow { display: inline; } }
.grid { stroke: var(--rule); }
.axis { stroke: var(--axis); }
.zero { stroke: var(--ink); }
.guide { stroke: var(--ink); stroke-dasharray: 2 3; }
.line { fill: none; stroke: var(--mark); stroke-width: 2; stroke-linejoin: round;
  stroke-dasharray: var(--dash, none); vector-effect: non-scaling-stroke; }
.interval { stroke: var(--mark); stroke-width: 3; stroke-linecap: round; opacity: .6; }
.dot { fill: var(--mark); stroke: var(--mark); stroke-width: 2; }
.hollow { fill: var(--card); }
.bar { fill: var(--mark); stroke: var(--card); stroke-width: .6; }
.wash { fill: var(--mark); opacity: .1; }
.band { fill: var(--s1); }
.outer .band { opacity: .15; }
.inner .band { opacity: .32; }
.s1 { --mark: var(--s1); }
.s2 { --mark: var(--s2); --dash: 7 3; }
.s3 { --mark: var(--s3); --dash: 2 2; }
.s4 { --mark: var(--s4); --dash: 9 2 2 2; }
.s5 { --mark: var(--s5); --dash: 4 5; }
.s6 { --mark: var(--s6); --dash: 14 4; }
.behind { --mark: var(--behind); }
.median { --mark: var(--ink); }
.median .line { stroke-width: 2.5; }
.sample { --mark: var(--quiet); }
.sample .line { stroke-width: .8; opacity: .8; }
.broke .bar { fill: url(#hatch); }
#hatch rect { fill: var(--broke); }
#hatch line { stroke: var(--card); stroke-width: 1.5; }
]]

style.HATCH = '<defs><pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" '
  .. 'patternTransform="rotate(45)"><rect width="6" height="6"></rect>'
  .. '<line x1="3" y1="0" x2="3" y2="6"></line></pattern></defs>'

style.PAGE = [[
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; text-size-adjust: 100%; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 16px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; }
body > svg { position: absolute; }
main { max-width: 880px; margin: 0 auto; padding: 36px 24px 48px; }
h1 { margin: 0; font-size: 32px; line-height: 1.2; letter-spacing: -.01em; }
h2 { margin: 0 0 12px; font-size: 18px; line-height: 1.3; }
p, dl, dd, ul, figure, pre { margin: 0; padding: 0; }
header p { color: var(--quiet); }
header .brand { color: var(--accent); font-size: 13px; font-weight: 700; letter-spacing: .12em;
  text-transform: uppercase; }
main > * + * { margin-top: 16px; }
section > * + * { margin-top: 14px; }
.lead { font-size: 18px; }
section, .figures > div { background: var(--card); border: 1px solid var(--rule);
  border-radius: 10px; padding: 18px 20px; }
.note, dt { color: var(--quiet); font-size: 14px; }
section > .note, figcaption { margin-top: 10px; }
.gain { color: var(--gain); }
.loss { color: var(--loss); }
.alert { background: var(--alert); border-left: 4px solid var(--alert-rule); border-radius: 4px;
  padding: 10px 14px; font-size: 14px; }
.partial { font-size: 16px; }
.figures { display: flex; flex-wrap: wrap; gap: 12px; }
.figures > div { display: flex; flex-direction: column; flex: 1 1 21%;
  min-width: min-content; padding: 14px 16px; }
.figures dt { color: var(--ink); line-height: 1.3; margin-bottom: auto; }
.figures .value { order: -1; font-size: 27px; font-weight: 700; white-space: nowrap; }
.figures .note { margin-top: 4px; font-size: 12px; line-height: 1.35; }
.strip { display: flex; flex-wrap: wrap; gap: 10px 24px; }
.strip > div { flex: 1 0 auto; }
.strip .value { font-size: 18px; font-weight: 600; }
.settings > div { display: flex; gap: 12px; padding: 3px 0; align-items: baseline; }
.settings dt { flex: 0 0 70px; }
pre { padding: 10px 12px; border-radius: 6px; background: var(--page); white-space: pre-wrap;
  font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; user-select: all; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px;
  font-variant-numeric: tabular-nums; }
th, td { padding: 6px 8px; text-align: right; vertical-align: top; white-space: nowrap;
  font-weight: inherit; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
thead { color: var(--quiet); font-size: 13px; font-weight: 600; }
tr + tr, thead + tbody { border-top: 1px solid var(--rule); }
.words { text-align: left; white-space: normal; overflow-wrap: normal; }
.long { overflow-wrap: anywhere; min-width: 8em; }
td[style] { background: color-mix(in srgb, var(--s1) calc(var(--shade) * .45%), transparent); }
tr > td[style]:last-child { padding-right: 8px; }
.remark { color: var(--quiet); font-style: italic; overflow-wrap: anywhere; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-bottom: 10px; font-size: 13px;
  list-style: none; }
.legend svg { margin-right: 6px; vertical-align: -1px; }
.plot > svg { display: block; }
@media (max-width: 699px) {
  main { padding: 20px 10px 32px; }
  header, .lead { padding: 0 4px; }
  h1 { font-size: 25px; }
  .lead { font-size: 16px; }
  section, .figures > div { padding: 14px 12px; }
  .figures { gap: 8px; }
  .figures > div { flex-basis: 40%; }
  .figures .value { font-size: 22px; }
  .figures dt, .note { font-size: 13px; }
  .strip > div { flex-grow: 0; }
  table, thead { font-size: 12px; }
  th, td { padding: 6px 4px; }
}
@media screen and (max-width: 559px) {
  .stacks, .stacks tbody { display: block; font-size: 13px; border: 0; }
  .stacks thead, .stacks td:empty { display: none; }
  .stacks tr { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 8px 0; }
  .stacks th, .stacks td { padding: 0; text-align: left; }
  .stacks th { font-weight: 700; }
  .stacks .words { flex-basis: 100%; }
  .stacks td.words { order: 1; }
  .stacks td[data-label]::before { content: attr(data-label) " ";
    color: var(--quiet); font-size: 12px; }
  .stacks th:not(.words)::before { content: attr(data-label) " "; }
}
@media print {
  :root { color-scheme: light; --page: #fff; print-color-adjust: exact; }
  main { max-width: none; padding: 0 10px; }
  section:not(:has(tr:nth-child(15))) { break-inside: avoid; }
  figure, dl, tr, pre, .alert { break-inside: avoid; }
  h2 { break-after: avoid; }
  section { border-width: 1px 0 0; border-radius: 0; padding: 12px 0 0; }
  .scroll { overflow: visible; }
}
]]

return style
