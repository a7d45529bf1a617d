-- The plugin's options.

local M = {}

M.STYLES = { 'ghost', 'list' }

--- @class wordahead.Options
--- @field style? 'list'|'ghost'
--- @field cmd? string[] The command that starts the server.
--- @field filetypes? string[]
--- @field keys? { accept?: string, list?: string|false }
--- @field settings? table The server's settings.
local DEFAULTS = {
  style = 'list',
  cmd = { 'wordahead', 'serve' },
  filetypes = {
    'asciidoc',
    'gitcommit',
    'mail',
    'markdown',
    'mdx',
    'org',
    'plaintex',
    'quarto',
    'rst',
    'tex',
    'text',
    'typst',
  },
  keys = { accept = '<Tab>', list = '<C-Space>' },
  settings = vim.empty_dict(),
}

M.options = vim.deepcopy(DEFAULTS)

local function fail(problem, ...)
  error('Wordahead: ' .. problem:format(...), 0)
end

function M.set_style(style)
  if not vim.list_contains(M.STYLES, style) then
    fail('the style is "list" or "ghost", not %s', vim.inspect(style))
  end
  M.options.style = style
end

--- @param options wordahead.Options
function M.set(options)
  for name, value in pairs(options) do
    if DEFAULTS[name] == nil then
      fail('there is no option "%s" (the server\'s own go in `settings`)', name)
    elseif type(value) ~= type(DEFAULTS[name]) then
      fail('the option "%s" takes a %s', name, type(DEFAULTS[name]))
    end
  end
  M.options = vim.tbl_deep_extend('force', vim.deepcopy(DEFAULTS), options)
  M.set_style(M.options.style)
end

return M
