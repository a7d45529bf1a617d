// Shows the running server more documents, for a while.

import { Disposable } from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type DocumentSelector,
  type LanguageClient,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

const ID = "wordahead.attached";

/** Those that are open already are sent at once, and disposing closes them on the server. */
export function attach(client: LanguageClient, documentSelector: DocumentSelector): Disposable {
  const features = [
    client.getFeature(DidOpenTextDocumentNotification.method),
    client.getFeature(DidChangeTextDocumentNotification.method),
    client.getFeature(DidCloseTextDocumentNotification.method),
  ];
  const registerOptions = { documentSelector, syncKind: TextDocumentSyncKind.Incremental } as const;
  for (const feature of features) {
    feature.register({ id: ID, registerOptions });
  }
  return Disposable.from(...features.map((feature) => ({ dispose: () => feature.unregister(ID) })));
}
