-- Next-word prediction for prose: set-up, and the :Wordahead command. See :help wordahead.

local blocking = require('wordahead.blocking')
local buffers = require('wordahead.buffers')
local config = require('wordahead.config')
local typing = require('wordahead.typing')

local M = {}

--- Turns suggestions off, or on again. The server runs only while they are on.
function M.toggle()
  buffers.set_enabled(not buffers.is_enabled())
  typing.update()
  vim.notify('Wordahead is ' .. (buffers.is_enabled() and 'on' or 'off'))
end

local STATES = { 'off', 'on' }

--- Turns suggestions off or on in the current buffer, whatever its name or filetype.
--- @param state? 'off'|'on' The other one by default.
function M.buffer(state)
  local buffer = vim.fn.bufnr()
  state = state or (buffers.is_chosen(buffer) and 'off' or 'on')
  if not vim.list_contains(STATES, state) then
    error(('Wordahead: a buffer is "on" or "off", not %s'):format(vim.inspect(state)), 0)
  end
  vim.b.wordahead = state == 'on'
  buffers.update(buffer)
  typing.update()
  if buffers.is_enabled() then
    vim.notify(('Wordahead is %s in this buffer'):format(state))
  else
    vim.notify('Wordahead is off everywhere, until :Wordahead toggle', vim.log.levels.WARN)
  end
end

--- @param style? 'list'|'ghost' The other one by default.
function M.style(style)
  config.set_style(style or (config.options.style == 'list' and 'ghost' or 'list'))
  vim.notify('Wordahead style: ' .. config.options.style)
end

function M.restart()
  buffers.set_enabled(true)
end

M.block = blocking.block
M.unblock = blocking.unblock

local ACTIONS = { 'block', 'buffer', 'restart', 'style', 'toggle', 'unblock' }
local ARGUMENTS = { buffer = STATES, style = config.STYLES }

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
  local choices = not action and ACTIONS or ARGUMENTS[action] or {}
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
  local group = vim.api.nvim_create_augroup('wordahead', {})
  buffers.listen(group)
  typing.listen(group)
  buffers.set_enabled(true)
end

return M
