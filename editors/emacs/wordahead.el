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

(defvar wordahead-comment-modes nil
  "Programming modes to predict words in the comments of, like `wordahead-modes'.
Eglot runs one server for a buffer, so name only modes in which you use no other.")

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

(defun wordahead--in-code-p ()
  "Whether point is in source code of ours, outside comments and triple quotes."
  (and wordahead--predicting
       (assq major-mode wordahead-comment-modes)
       (let ((state (syntax-ppss)))
         (not (or (nth 4 state) (eq (nth 3 state) t))))))

(defun wordahead--may-complete-p ()
  "Whether Eglot may complete at point, and so hide the mode's own completion."
  (not (wordahead--in-code-p)))

(defun wordahead--preview (update &rest arguments)
  "Call UPDATE with ARGUMENTS, noting that it is the preview that asks.
In code there is no preview, which would take TAB."
  (let ((wordahead--previewing t)
        (completion-at-point-functions
         (unless (wordahead--in-code-p) completion-at-point-functions)))
    (apply update arguments)))

;; Eglot has no public way to add to a request.
(advice-add 'eglot--CompletionParams :filter-return #'wordahead--say-who-asks)
(advice-add 'eglot-completion-at-point :before-while #'wordahead--may-complete-p)
(advice-add 'completion-preview--update :around #'wordahead--preview)

(defun wordahead-start ()
  "Predict words in this buffer if it holds prose, or comments that we serve.
Modes for HTML and YAML derive from `text-mode' too, so the match is exact."
  (when (assq major-mode wordahead-comment-modes)
    (setq-local eglot-stay-out-of '(company eldoc flymake imenu xref yasnippet)))
  (when (or (assq major-mode wordahead-modes) (assq major-mode wordahead-comment-modes))
    (setq-local eglot-server-programs
                `((,(append wordahead-modes wordahead-comment-modes) "wordahead" "serve"
                   :initializationOptions (:comments ,(if wordahead-comment-modes t :json-false)))))
    (setq wordahead--predicting t)
    (eglot-ensure)
    ;; Preview after a space too, and no words from the spelling dictionary.
    (setq-local completion-preview-minimum-symbol-length nil)
    (remove-hook 'completion-at-point-functions #'ispell-completion-at-point t)
    (completion-preview-mode)))

(dolist (hook '(text-mode-hook prog-mode-hook conf-mode-hook))
  (add-hook hook #'wordahead-start))

(provide 'wordahead)
;;; wordahead.el ends here
