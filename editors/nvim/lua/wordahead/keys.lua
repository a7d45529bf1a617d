-- Insert-mode keys: borrowing them from whoever has mapped them, and typing.

local M = {}

--- What each borrowed key does. An action returns false to let the key have its usual effect.
--- @type table<string, fun(): boolean?>
local actions = {}

--- For each borrowed key, our mapping and the one that it covers.
--- @type table<string, { buffer: integer, callback: function, covered: table }>
local borrowed = {}

local function mapping_of(key)
  return vim.fn.maparg(key, 'i', false, true)
end

--- Types text next, ahead of any keys that are waiting, with no mappings applied.
function M.type(text)
  vim.api.nvim_feedkeys(text, 'in', true)
end

--- Likewise for keys in <> notation.
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'in', false)
end

--- Presses a key next as if the writer had, mappings included.
function M.replay(key)
  vim.api.nvim_feedkeys(vim.keycode(key), 'im', false)
end

local function give_back(key)
  local loan = borrowed[key]
  borrowed[key], actions[key] = nil, nil
  if not (loan and vim.api.nvim_buf_is_valid(loan.buffer)) then
    return
  end
  vim.api.nvim_buf_call(loan.buffer, function()
    if mapping_of(key).callback ~= loan.callback then
      return -- Someone has mapped it since.
    end
    vim.keymap.del('i', key, { buf = loan.buffer })
    if loan.covered.buffer == 1 then
      vim.fn.mapset(loan.covered)
    end
  end)
end

local function borrow(key)
  local function callback()
    if not actions[key] then
      M.press(key) -- A plugin has kept our mapping as the fallback of its own.
    elseif actions[key]() == false then
      give_back(key)
      M.replay(key)
    end
  end
  borrowed[key] = { buffer = vim.fn.bufnr(), callback = callback, covered = mapping_of(key) }
  vim.keymap.set('i', key, callback, { buf = 0, desc = 'Wordahead' })
end

--- Borrows just these keys in the current buffer, and gives back all others.
--- @param wanted table<string, fun(): boolean?>
function M.hold(wanted)
  for key in pairs(borrowed) do
    if not wanted[key] then
      give_back(key)
    end
  end
  for key in pairs(wanted) do
    if not borrowed[key] then
      borrow(key)
    end
  end
  actions = wanted
end

--- Whether the writer or another plugin has mapped the key.
function M.is_mapped(key)
  local mapping = borrowed[key] and borrowed[key].covered or mapping_of(key)
  local is_neovims_own = vim.startswith(mapping.desc or '', 'vim.snippet.jump')
  return next(mapping) ~= nil and not is_neovims_own
end

return M
