-- The fuzzers' seeds, and every input on which one of them has found a fault.
describe("the fuzz target", function()
  for _, target in ipairs { "rolls", "results", "tables", "calls" } do
    it(target .. " finds no fault with its kept inputs", function()
      local check, folder, count = require("spec.fuzz." .. target), "spec/fuzz/seeds/" .. target, 0
      for name in require("lfs").dir(folder) do
        if not name:find "^%." then
          local file <close> = assert(io.open(folder .. "/" .. name, "rb"))
          local ok, problem = pcall(check, file:read "a")
          assert(ok, ("%s: %s"):format(name, problem))
          count = count + 1
        end
      end
      assert.is_true(count > 0)
    end)
  end
end)
