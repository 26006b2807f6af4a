-- The manual's Lua examples run, and print what their "-->" comments say. Its links lead somewhere.
local command = require "spec.support.command"
local run_lua = require "spec.support.run_lua"

local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

--- A page in pieces: { text, language }, where prose has no language and fences are blank lines.
local function pieces_of(page)
  local pieces = { { text = "" } }
  for line in (page .. "\n"):gmatch "(.-)\n" do
    local piece, language = pieces[#pieces], line:match "^%s*```(%S*)"
    if language then
      pieces[#pieces + 1] = { text = "\n", language = not piece.language and language or nil }
    else
      piece.text = piece.text .. line .. "\n"
    end
  end
  return pieces
end

--- The Lua blocks as one program with the page's line numbers. A block that returns is a whole
--- strategy or variant file, so it runs as a function, with an empty table of parameters.
local function program_of(page)
  local parts = {}
  for i, piece in ipairs(pieces_of(page)) do
    if piece.language ~= "lua" then
      parts[i] = piece.text:gsub("[^\n]+", "")
    elseif piece.text:find "\nreturn%f[%W]" then
      parts[i] = (";(function(...)%send) {};"):format(piece.text)
    else
      parts[i] = piece.text .. ";"
    end
  end
  return table.concat(parts)
end

local function squeezed(text)
  return (text:gsub("[ \t]+", " "):gsub(" ?\n ?", "\n"))
end

--- The first "--> text" that is not, in its turn, a line of the output. It may end in "...".
local function first_unprinted(program, output)
  local lines, at = squeezed("\n" .. output .. "\n"), 1
  for promise in squeezed(program):gmatch "%-%-> ([^\n]+)" do
    local start = promise:match "^(.-) ?%.%.%.$"
    local found = lines:find("\n" .. (start or promise .. "\n"), at, true)
    if not found then
      return promise
    end
    at = found + 1
  end
  return nil
end

--- What is wrong with a page's examples, if anything. They get an interpreter of their own.
local function example_fault(path, page)
  local program = program_of(page)
  if not program:find "%S" then
    return nil
  end
  local ran = run_lua('craps = require "craps" ' .. program, path)
  local missing = first_unprinted(program, ran.out)
  if ran.status ~= 0 then
    return ran.err
  end
  return missing and ("%s promises '%s', but prints:\n%s"):format(path, missing, ran.out)
end

local function prose_of(page)
  local prose = {}
  for _, piece in ipairs(pieces_of(page)) do
    prose[#prose + 1] = not piece.language and piece.text or nil
  end
  return table.concat(prose)
end

local function has_heading(page, anchor)
  for heading in ("\n" .. prose_of(page)):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

local function broken_links(path, page)
  local broken, prose = {}, prose_of(page):gsub("`[^`\n]*`", "")
  for target in prose:gsub('src="(.-)"', "](%1)"):gmatch "%]%(([^%s)]+)" do
    local file, anchor = target:match "^([^#]*)#?(.*)$"
    local place = file == "" and path or (path:match "^.*/" or "") .. file
    local opened <close> = io.open(place)
    if
      not target:find "^%a+:"
      and not (opened and (anchor == "" or has_heading(read(place), anchor)))
    then
      broken[#broken + 1] = target
    end
  end
  return broken
end

describe("the manual", function()
  for path in command.shell("ls README.md docs/*.md").out:gmatch "[^\n]+" do
    it(path .. " has examples that run, and links that lead somewhere", function()
      local page = read(path)
      local fault = example_fault(path, page)
      assert(not fault, fault)
      assert.same({}, broken_links(path, page))
    end)
  end

  it("would be caught with a failing example, a wrong output or a dead link", function()
    local first = "Text.\n```lua\nlocal n = 2\nreturn n\n```\n```lua\nlocal m = 3\n```\n"
    assert.is_nil(example_fault("a.md", first .. "```lua\nprint(m, 4) --> 3  4\n```"))
    assert.matches("a.md:10: no", example_fault("a.md", first .. "```lua\nerror 'no'\n```"))
    assert.matches("promises '3'", example_fault("a.md", "```lua\nprint(34) --> 3\n```"))
    local links = "[1](gone.md) [2](#commands) [3](../LICENSE) [4](api.md#gone)"
    assert.same({ "gone.md", "api.md#gone" }, broken_links("docs/table.md", links))
  end)
end)
