local command = require "spec.support.command"

it("the manual's weekend prints what the page shows", function()
  local page, commands = command.read_file "docs/weekend.md", 0
  local folder <close> = command.folder()
  for code, name in page:gmatch "```lua\n(%-%- (%S+).-)```" do
    folder:write(name, code)
  end
  for line, shown in page:gmatch "```console\n%$ (.-[^\\])\n(.-)```" do
    assert.matches(shown, folder:shell(line).out, 1, true)
    commands = commands + 1
  end
  assert.equal(3, commands)
end)
