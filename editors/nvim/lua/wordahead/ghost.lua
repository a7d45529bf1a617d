-- A suggestion as grey text after the cursor.
--
-- vim.lsp.inline_completion does not suit prose: it waits 200 ms before it asks, and it accepts
-- text that was meant for an earlier key.

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('wordahead')

--- The buffer that shows ghost text.
--- @type integer?
local buffer

--- @param text string
function M.show(text)
  buffer = vim.fn.bufnr()
  vim.api.nvim_buf_set_extmark(buffer, NAMESPACE, vim.fn.line('.') - 1, vim.fn.col('.') - 1, {
    id = 1,
    virt_text = { { text, 'WordaheadGhost' } },
    virt_text_pos = 'inline',
    hl_mode = 'combine',
  })
end

function M.hide()
  if buffer and vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_del_extmark(buffer, NAMESPACE, 1)
  end
  buffer = nil
end

return M
