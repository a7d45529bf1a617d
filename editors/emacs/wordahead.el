;;; wordahead.el --- Next-word prediction through Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Load this file from your init file.  It needs Emacs 30, and `wordahead' on
;; the PATH.  The likeliest word shows as a preview, which TAB accepts; C-M-i
;; lists the others.

;;; Code:

(require 'completion-preview)
(require 'eglot)

(defvar wordahead-modes
  '((markdown-mode :language-id "markdown")
    (latex-mode :language-id "latex")
    (rst-mode :language-id "restructuredtext")
    (org-mode :language-id "org")
    (text-mode :language-id "plaintext"))
  "The major modes to predict words in, with the format that the server reads each as.")

(defun wordahead-indenting-p ()
  "Whether point follows only indentation or a list marker, where TAB has to indent."
  (looking-back (rx bol (* (in " \t>"))
                    (? (or (in "-*+") (seq (+ digit) (in ".)")) "\\item")
                       (* blank)
                       (? "[" (in " xX") "]" (* blank))))
                (line-beginning-position)))

(defun wordahead-hide-preview-in-indentation ()
  "Leave TAB its usual meaning before a line's first word."
  (when (wordahead-indenting-p)
    (completion-preview-active-mode -1)))

(defun wordahead-start ()
  "Predict words in this buffer if it holds prose.
Modes for HTML and YAML derive from `text-mode' too, so the match is exact."
  (when (assq major-mode wordahead-modes)
    (setq-local eglot-server-programs `((,wordahead-modes "wordahead" "serve")))
    (eglot-ensure)
    ;; Preview after a space too, and no words from the spelling dictionary.
    (setq-local completion-preview-minimum-symbol-length nil)
    (remove-hook 'completion-at-point-functions #'ispell-completion-at-point t)
    (completion-preview-mode)
    (add-hook 'post-command-hook #'wordahead-hide-preview-in-indentation 90 t)))

(add-hook 'text-mode-hook #'wordahead-start)

(provide 'wordahead)
;;; wordahead.el ends here
