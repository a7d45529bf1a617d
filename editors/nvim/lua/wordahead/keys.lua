-- Insert-mode keys: borrowing one from whoever has mapped it, and pressing them.

local M = {}

--- Types keys next, ahead of any that are waiting, with no mappings applied.
function M.feed(keys)
  vim.api.nvim_feedkeys(keys, 'in', true)
end

--- Presses a key next, as if the user had, mappings included.
function M.press(key)
  vim.api.nvim_feedkeys(vim.keycode(key), 'im', false)
end

--- Maps a key in the current buffer.
--- @return fun() give_back Restores the mapping that the buffer had.
function M.borrow(key, action, description)
  local buffer = vim.api.nvim_get_current_buf()
  local previous = vim.fn.maparg(key, 'i', false, true)
  vim.keymap.set('i', key, action, { buf = buffer, desc = description })
  return function()
    vim.api.nvim_buf_call(buffer, function()
      if vim.fn.maparg(key, 'i', false, true).callback ~= action then
        return -- Someone has mapped it since.
      end
      vim.keymap.del('i', key, { buf = buffer })
      if previous.buffer == 1 then
        vim.fn.mapset(previous)
      end
    end)
  end
end

return M
