-- busted's plain output, closed by the line "N passed, N failed". An error counts as a failure.
return function(options)
  local handler = require "busted.outputHandlers.plainTerminal"(options)
  require("busted").subscribe({ "exit" }, function()
    local failed = handler.failuresCount + handler.errorsCount
    local skipped = handler.pendingsCount > 0 and (", %d skipped"):format(handler.pendingsCount)
    print(("\n%d passed, %d failed%s"):format(handler.successesCount, failed, skipped or ""))
    return nil, true
  end)
  return handler
end
