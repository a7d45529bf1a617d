-- Starting the language server, and asking it for words.

local config = require('wordahead.config')

local M = {}

M.NAME = 'wordahead'

--- How to get the server. The plugin comes in a clone of the project, which pipx can install.
function M.install_advice()
  local this_file = vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))
  local project = vim.fs.normalize(vim.fs.dirname(this_file) .. '/../../../..')
  return ('Install it with `pipx install %s` (Python 3.11 or later), then :Wordahead restart'):format(
    vim.fn.shellescape(project)
  )
end

function M.is_installed()
  return vim.fn.executable(config.options.cmd[1]) == 1
end

--- Starts a server for each project in which a prose buffer is opened.
--- @param on_attach fun(client: vim.lsp.Client, buffer: integer)
function M.enable(on_attach)
  local options = config.options
  vim.api.nvim_create_autocmd('FileType', {
    group = vim.api.nvim_create_augroup('wordahead.server', {}),
    pattern = options.filetypes,
    once = true,
    callback = vim.schedule_wrap(function()
      if not M.is_installed() then
        local problem = ('Wordahead cannot find `%s`. '):format(options.cmd[1])
        vim.notify_once(problem .. M.install_advice(), vim.log.levels.WARN)
      end
    end),
  })
  vim.lsp.config(M.NAME, {
    cmd = options.cmd,
    filetypes = options.filetypes,
    root_markers = { { '.git', '.obsidian' } },
    init_options = options.settings,
    on_attach = on_attach,
  })
  vim.lsp.enable(M.NAME)
end

--- @return vim.lsp.Client? client The one that serves the current buffer.
function M.client()
  return vim.iter(vim.lsp.get_clients({ name = M.NAME, bufnr = 0 })):find(function(client)
    return not client:is_stopped()
  end)
end

--- @class wordahead.Suggestion
--- @field text string Replaces everything from `start` to the cursor.
--- @field start integer A byte offset in the cursor's line.

local METHODS = { list = 'textDocument/completion', ghost = 'textDocument/inlineCompletion' }

--- Asks what to show at the cursor. `on_answer` gets the suggestions, best first.
--- @param style 'list'|'ghost'
--- @param on_answer fun(suggestions: wordahead.Suggestion[])
function M.suggest(style, on_answer)
  local client = M.client()
  if not client then
    return on_answer({})
  end
  local line, encoding = vim.api.nvim_get_current_line(), client.offset_encoding
  local params = vim.lsp.util.make_position_params(0, encoding)
  if style == 'ghost' then
    params.context = { triggerKind = vim.lsp.protocol.InlineCompletionTriggerKind.Automatic }
  end
  client:request(METHODS[style], params, function(_, result)
    on_answer(vim.tbl_map(function(item)
      local edit = item.textEdit or { newText = item.insertText, range = item.range }
      local start = vim.str_byteindex(line, encoding, edit.range.start.character, false)
      return { text = edit.newText, start = start }
    end, result and result.items or {}))
  end, vim.fn.bufnr()) -- Given 0 for the buffer, Neovim would not send its latest edits first.
end

return M
