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

(defvar-local wordahead--predicting nil
  "Whether Wordahead serves this buffer.")

(defvar wordahead--previewing nil
  "Whether the preview is asking for words just now.")

(defun wordahead--say-who-asks (params)
  "Tell in the completion PARAMS whether the writer asked, or only the preview.
The server gives the preview nothing where TAB has to indent, or after a
finished word."
  (if wordahead--predicting
      (plist-put (copy-sequence params) :context
                 `(:explicit ,(if wordahead--previewing :json-false t)
                             ,@(plist-get params :context)))
    params))

(defun wordahead--preview (update &rest arguments)
  "Call UPDATE with ARGUMENTS, noting that it is the preview that asks."
  (let ((wordahead--previewing t))
    (apply update arguments)))

;; Eglot has no public way to add to a request.
(advice-add 'eglot--CompletionParams :filter-return #'wordahead--say-who-asks)
(advice-add 'completion-preview--update :around #'wordahead--preview)

(defun wordahead-start ()
  "Predict words in this buffer if it holds prose.
Modes for HTML and YAML derive from `text-mode' too, so the match is exact."
  (when (assq major-mode wordahead-modes)
    (setq-local eglot-server-programs `((,wordahead-modes "wordahead" "serve")))
    (setq wordahead--predicting t)
    (eglot-ensure)
    ;; Preview after a space too, and no words from the spelling dictionary.
    (setq-local completion-preview-minimum-symbol-length nil)
    (remove-hook 'completion-at-point-functions #'ispell-completion-at-point t)
    (completion-preview-mode)))

(add-hook 'text-mode-hook #'wordahead-start)

(provide 'wordahead)
;;; wordahead.el ends here
