-- Snippets and other completion menus, which come before suggestions that nobody asked for.

local config = require('wordahead.config')
local keys = require('wordahead.keys')
local list = require('wordahead.list')

local M = {}

local function snippet_needs_tab()
  local luasnip, mini = package.loaded['luasnip'], package.loaded['mini.snippets']
  return vim.snippet.active({ direction = 1 })
    or (luasnip and luasnip.expand_or_locally_jumpable())
    or (mini and mini.session.get() ~= nil)
end

--- Each of these describes its engine's menu while that is open. `is_busy` means that the menu
--- would answer to our accept key, or shows a word of its own in the text.
--- @type (fun(accept_key: string): { is_busy: any }?)[]
local MENUS = {
  -- Neovim's own, which mini.completion and 'autocomplete' use too.
  function(accept_key)
    local menu = vim.fn.complete_info({ 'mode', 'pum_visible', 'selected' })
    if menu.mode ~= '' and not list.is_open() then
      return { is_busy = menu.selected >= 0 or menu.pum_visible == 1 and keys.is_mapped(accept_key) }
    end
  end,

  function(accept_key)
    local cmp = package.loaded['cmp']
    if cmp and cmp.core.view:visible() then
      return { is_busy = keys.is_mapped(accept_key) or cmp.get_config().experimental.ghost_text }
    end
  end,

  -- blink.cmp always maps Tab, but most of its presets use it for snippets alone.
  function(accept_key)
    local blink = package.loaded['blink.cmp']
    if blink and blink.is_visible() then
      local keymap = require('blink.cmp.config').keymap
      return {
        is_busy = keymap[accept_key]
          or keymap.preset == 'super-tab'
          or blink.is_ghost_text_visible(),
      }
    end
  end,
}

--- Ghost text can stand beside a menu that is not busy. A second menu cannot.
--- @param style 'list'|'ghost'
function M.leave_room_for(style)
  for _, describe in ipairs(MENUS) do
    local menu = describe(config.options.keys.accept)
    if menu and (menu.is_busy or style == 'list') then
      return false
    end
  end
  return not snippet_needs_tab()
end

--- The buffer whose 'autocomplete' we have turned off, and its own value, if it had one.
--- @type { buffer: integer, value: boolean? }?
local suspended

--- With 'autocomplete', Neovim is always completing, so the list would never have room.
--- @param buffer? integer The current buffer, or nil to restore the option.
function M.suspend_autocomplete(buffer)
  if buffer and vim.o.autocomplete then
    suspended = { buffer = buffer, value = vim.bo.autocomplete }
    vim.bo.autocomplete = false
  elseif not buffer and suspended then
    if vim.api.nvim_buf_is_valid(suspended.buffer) then
      vim.api.nvim_buf_call(suspended.buffer, function()
        vim.cmd(suspended.value and 'setlocal autocomplete' or 'set autocomplete<')
      end)
    end
    suspended = nil
  end
end

--- Whether CTRL-X CTRL-O has nothing better to do than Markdown's stock HTML completion.
function M.omni_completion_is_free()
  return vim.bo.omnifunc == '' or vim.bo.omnifunc == 'htmlcomplete#CompleteTags'
end

return M
