-- :checkhealth wordahead

local buffers = require('wordahead.buffers')
local config = require('wordahead.config')
local server = require('wordahead.server')

local M = {}

local function check_server()
  local program = config.options.cmd[1]
  if not server.is_installed() then
    return vim.health.error(('Cannot find `%s`'):format(program), server.install_advice())
  end
  local result = vim.system({ program, '--version' }, { text = true }):wait(10000)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('`%s` fails: %s'):format(program, result.stderr), server.install_advice())
  end
end

local function check_plugin()
  if vim.fn.exists(':Wordahead') ~= 2 then
    vim.health.error('The plugin is not set up', 'Call require("wordahead").setup()')
  elseif not buffers.is_enabled() then
    vim.health.warn('Suggestions are off', 'Run :Wordahead toggle')
  else
    vim.health.ok(('Suggestions are on, in the %s style'):format(config.options.style))
  end
  for _, client in ipairs(server.clients()) do
    vim.health.info('A server is running for ' .. (client.root_dir or 'files outside a project'))
  end
end

function M.check()
  vim.health.start('Wordahead')
  if vim.fn.has('nvim-0.12') == 0 then
    return vim.health.error('Wordahead needs Neovim 0.12 or later')
  end
  check_server()
  check_plugin()
end

return M
