-- A suggestion as grey text after the cursor.
--
-- vim.lsp.inline_completion does not suit prose: it waits 200 ms before it asks, and it accepts
-- text that was meant for an earlier key.

local keys = require('wordahead.keys')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('wordahead')

--- @param suggestion wordahead.Suggestion
local function untyped_part(suggestion)
  return suggestion.text:sub(vim.fn.col('.') - suggestion.start)
end

--- @param suggestions wordahead.Suggestion[]
function M.show(suggestions)
  vim.api.nvim_buf_set_extmark(0, NAMESPACE, vim.fn.line('.') - 1, vim.fn.col('.') - 1, {
    id = 1,
    virt_text = { { untyped_part(suggestions[1]), 'WordaheadGhost' } },
    virt_text_pos = 'inline',
    hl_mode = 'combine',
  })
end

function M.hide()
  vim.api.nvim_buf_clear_namespace(0, NAMESPACE, 0, -1)
end

--- Types the text, so that 'textwidth', undo and `.` treat it like any other.
--- @param suggestions wordahead.Suggestion[]
function M.accept(suggestions)
  M.hide()
  keys.feed(untyped_part(suggestions[1]))
end

return M
