local craps = require "craps"
local lab = require "spec.support.lab"
local model = require "spec.support.model"

local column, mixed = lab.column, lab.mixed

describe("craps.quantile", function()
  it("is the least net whose cumulative share reaches q", function()
    local options = { strategy = mixed, sessions = 100, rolls = 20, bankroll = 300 }
    local r, nets = craps.simulate(options), column(model(options), "net")
    table.sort(nets)
    assert.equal(nets[1], craps.quantile(r, 0))
    for i = 1, 100 do
      assert.equal(nets[i], craps.quantile(r, i / 100))
      assert.equal(nets[i], craps.quantile(r, (i - 0.999) / 100))
    end
  end)

  it("reads an exact result", function()
    local r = craps.exact { strategy = lab.flat("field", 1), rolls = 1 }
    local nets = { [0] = -1, [20 / 36] = -1, [0.56] = 1, [35 / 36] = 2, [0.98] = 3, [1] = 3 }
    for q, net in pairs(nets) do
      assert.equal(net, craps.quantile(r, q))
    end
  end)
end)
