-- Usage: coverage.lua LISTING PERCENT
-- Sums up gcov's listing by file, and fails if less than PERCENT of all lines ran.
local listing, least = arg[1], tonumber(arg[2])

-- A header is listed again for each file that includes it: a line ran if it ran in any of them.
local function read_listing()
  local files, lines = {}, nil
  for text in io.lines(listing) do
    local source = text:match "^%s*%-:%s*0:Source:(.*)"
    local count, number = text:match "^%s*([%d#]+)%*?:%s*(%d+):"
    if source then
      local name = source:gsub("[^/]+/%.%./", "")
      files[name] = files[name] or {}
      lines = files[name]
    elseif count then
      lines[tonumber(number)] = lines[tonumber(number)] or count ~= "#####"
    end
  end
  return files
end

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local function print_row(name, ran, total, note)
  print(("%-24s %5.1f%% of %4d%s"):format(name, 100 * ran / total, total, note))
end

local files, all_ran, all = read_listing(), 0, 0
for _, name in ipairs(sorted_keys(files)) do
  local numbers, missed = sorted_keys(files[name]), {}
  for _, number in ipairs(numbers) do
    missed[#missed + 1] = not files[name][number] and number or nil
  end
  local note = #missed > 0 and "  not run: " .. table.concat(missed, " ") or ""
  print_row(name, #numbers - #missed, #numbers, note)
  all_ran, all = all_ran + #numbers - #missed, all + #numbers
end

print_row("total", all_ran, all, " lines")
if all == 0 or 100 * all_ran < least * all then
  io.stderr:write(("less than %s%% of the lines ran: see %s\n"):format(least, listing))
  os.exit(1)
end
