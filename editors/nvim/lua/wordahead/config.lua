-- The plugin's options.

local M = {}

M.STYLES = { 'ghost', 'list' }

--- @class wordahead.Options
--- @field style? 'list'|'ghost'
--- @field cmd? string[] The command that starts the server.
--- @field filetypes? string[]
--- @field keys? table<string, string|false>
--- @field row_keys? boolean|string[] A key for each row of the list.
--- @field auto_space? boolean A space after each word that is taken.
--- @field settings? table The server's settings.
local DEFAULTS = {
  style = 'ghost',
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
  keys = {
    accept = '<Tab>',
    accept_word = '<M-Right>',
    dismiss = '<M-Left>',
    block = '<M-Del>',
    list = '<C-Space>',
    omni = '<C-x><C-o>',
  },
  row_keys = false,
  auto_space = false,
  settings = vim.empty_dict(),
}

--- The filetypes whose comments the server can find.
local SOURCE_FILETYPES = {
  'bash',
  'c',
  'cpp',
  'cs',
  'cuda',
  'go',
  'java',
  'javascript',
  'javascriptreact',
  'lua',
  'python',
  'ruby',
  'rust',
  'sh',
  'sql',
  'toml',
  'typescript',
  'typescriptreact',
  'yaml',
  'zsh',
}

local ROW_KEYS = { '<M-1>', '<M-2>', '<M-3>', '<M-4>', '<M-5>', '<M-6>', '<M-7>', '<M-8>', '<M-9>' }

M.options = vim.deepcopy(DEFAULTS)

--- The keys that were given to setup().
local named_keys = {}

local function fail(problem, ...)
  error('Wordahead: ' .. problem:format(...), 0)
end

function M.set_style(style)
  if not vim.list_contains(M.STYLES, style) then
    fail('the style is "list" or "ghost", not %s', vim.inspect(style))
  end
  M.options.style = style
end

local function is_key(value)
  return type(value) == 'string' and value ~= ''
end

local function check_keys(keys)
  for name, key in pairs(keys) do
    if DEFAULTS.keys[name] == nil then
      fail('there is no key "%s"', name)
    elseif not (is_key(key) or key == false and name ~= 'accept') then
      fail('keys.%s takes a key such as "%s"', name, DEFAULTS.keys[name])
    end
  end
end

local function check(name, value)
  if DEFAULTS[name] == nil then
    fail('there is no option "%s" (the server\'s own go in `settings`)', name)
  elseif name == 'row_keys' then
    if not (type(value) == 'boolean' or vim.islist(value) and vim.iter(value):all(is_key)) then
      fail('the option "row_keys" takes a boolean or a list of keys')
    end
  elseif type(value) ~= type(DEFAULTS[name]) then
    fail('the option "%s" takes a %s', name, type(DEFAULTS[name]))
  elseif name == 'keys' then
    check_keys(value)
  end
end

--- @param options wordahead.Options
function M.set(options)
  for name, value in pairs(options) do
    check(name, value)
  end
  M.options = vim.tbl_deep_extend('force', vim.deepcopy(DEFAULTS), options)
  named_keys = options.keys or {}
  M.set_style(options.style or options.row_keys and 'list' or DEFAULTS.style)
end

function M.is_prose(filetype)
  return vim.list_contains(M.options.filetypes, filetype)
end

--- Whether we serve the comments of this filetype, which may be a compound such as yaml.ansible.
function M.is_source(filetype)
  return M.options.settings.comments == true
    and vim.list_contains(SOURCE_FILETYPES, filetype:match('^[^.]*'))
end

function M.is_served(filetype)
  return M.is_prose(filetype) or M.is_source(filetype)
end

function M.is_default_key(name)
  return named_keys[name] == nil
end

--- @return string[] keys From the first row down.
function M.row_keys()
  return M.options.row_keys == true and ROW_KEYS or M.options.row_keys or {}
end

return M
