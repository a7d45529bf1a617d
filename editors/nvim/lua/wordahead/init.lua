-- Next-word prediction for prose: set-up, and the :Wordahead command. See :help wordahead.

local buffer = require('wordahead.buffer')
local config = require('wordahead.config')
local server = require('wordahead.server')

local M = {}

--- Turns suggestions off, or on again. The server runs only while they are on.
function M.toggle()
  local enable = not vim.lsp.is_enabled(server.NAME)
  vim.lsp.enable(server.NAME, enable)
  vim.notify('Wordahead is ' .. (enable and 'on' or 'off'))
end

--- @param style? 'list'|'ghost' The other one by default.
function M.style(style)
  config.set_style(style or (config.options.style == 'list' and 'ghost' or 'list'))
  vim.notify('Wordahead style: ' .. config.options.style)
end

function M.restart()
  vim.lsp.enable(server.NAME, false)
  vim.lsp.enable(server.NAME)
end

--- The word that touches the cursor. Unlike <cword>, it runs through apostrophes.
local function word_at_cursor()
  local word = [[\v\k+%(['’]\k+)*]]
  local line, column = vim.api.nvim_get_current_line(), vim.fn.col('.') - 1
  for _, match in ipairs(vim.fn.matchstrlist({ line }, word)) do
    if match.byteidx <= column and column <= match.byteidx + #match.text then
      return vim.fn.trim(match.text, '_') -- Markdown's emphasis
    end
  end
end

local function change_block_list(verb, word)
  local client = server.client()
  word = word or word_at_cursor()
  if not client then
    vim.notify('Wordahead is not running in this buffer', vim.log.levels.WARN)
  elseif not word then
    vim.notify('Wordahead: there is no word at the cursor', vim.log.levels.WARN)
  else
    local command = { title = verb, command = 'wordahead.' .. verb, arguments = { word } }
    client:exec_cmd(command, nil, function(err)
      if err then
        vim.notify('Wordahead: ' .. err.message, vim.log.levels.ERROR)
      else
        vim.notify(('Wordahead %sed "%s"'):format(verb, word))
      end
    end)
  end
end

--- @param word? string The word at the cursor by default.
function M.block(word)
  change_block_list('block', word)
end

--- @param word? string The word at the cursor by default.
function M.unblock(word)
  change_block_list('unblock', word)
end

local ACTIONS = { 'block', 'restart', 'style', 'toggle', 'unblock' }

local function run(command)
  local action, argument = unpack(command.fargs)
  if not vim.list_contains(ACTIONS, action) then
    vim.notify('Wordahead: expected one of ' .. table.concat(ACTIONS, ', '), vim.log.levels.ERROR)
    return
  end
  local ok, problem = pcall(M[action], argument)
  if not ok then
    vim.notify(problem, vim.log.levels.ERROR)
  end
end

local function complete(lead, line)
  local action = line:match('^%S+%s+(%S+)%s')
  local choices = not action and ACTIONS or action == 'style' and config.STYLES or {}
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices)
end

--- @param options? wordahead.Options
function M.setup(options)
  if vim.fn.has('nvim-0.12') == 0 then
    vim.notify('Wordahead needs Neovim 0.12 or later', vim.log.levels.ERROR)
    return
  end
  config.set(options or {})
  vim.api.nvim_set_hl(0, 'WordaheadGhost', { link = 'ComplHint', default = true })
  vim.api.nvim_create_user_command('Wordahead', run, {
    nargs = '+',
    complete = complete,
    desc = 'Control word prediction',
  })
  server.enable(buffer.attach)
end

return M
