-- What each kind of report holds as JSON: format 1, which docs/result-files.md describes.
local schema = { FORMAT = 1 }

--- By kind: the tables whose fields go at the top.
---@type table<string, fun(report: table): table, table?>
local CONTENTS = {}

function CONTENTS.result(report)
  return report.result,
    { long_run = report.long_run, shard = report.shard, part_of = report.part_of }
end

function CONTENTS.compare(report)
  return report.comparison, { names = report.names }
end

function CONTENTS.sweep(report)
  return { keys = report.keys, rows = report.rows }
end

-- The result's other figures would call the cash needed a net, which it is not.
function CONTENTS.bankroll(report)
  local r, distribution = report.result, {}
  for i, entry in ipairs(r.distribution) do
    distribution[i] = { needed = entry.net, share = entry.share }
  end
  return { confidence = report.confidence, needed = report.needed, distribution = distribution }, {
    sessions = r.sessions,
    engine = r.engine,
    why = r.why,
    refused = r.refused,
    settings = r.settings,
  }
end

function CONTENTS.edge(report)
  return report.edge, { bet = report.bet, settings = report.settings }
end

function CONTENTS.edges(report)
  return { edges = report.edges, settings = report.settings }
end

function CONTENTS.replay(report)
  return report.replay, { source = report.source }
end

function CONTENTS.rolls(report)
  return report.fairness, { source = report.source }
end

function CONTENTS.list(report)
  return { sections = report.sections }
end

---@param report table
---@return table
function schema.of(report)
  local top = { format = schema.FORMAT, kind = report.kind, partial = report.partial }
  for _, part in ipairs { CONTENTS[report.kind](report) } do
    for key, value in pairs(part) do
      top[key] = value
    end
  end
  return top
end

return schema
