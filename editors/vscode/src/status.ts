// The status bar item.

import { StatusBarAlignment, type TextDocument, window } from "vscode";
import { isServed } from "./prose";
import { setting } from "./settings";

const RESTART = "wordahead.restart";
const TOGGLE = "wordahead.toggle";
const TOGGLE_HERE = "wordahead.toggleHere";

const STATES = {
  off: { icon: "circle-slash", command: TOGGLE, tooltip: "Turn Wordahead on" },
  "off here": { icon: "circle-slash", command: TOGGLE_HERE, tooltip: "Turn on for this document" },
  starting: { icon: "loading~spin", command: RESTART, tooltip: "The server is starting" },
  running: { icon: "edit", command: TOGGLE, tooltip: "Turn Wordahead off" },
  stopped: { icon: "error", command: RESTART, tooltip: "Start the server again" },
};

type State = keyof typeof STATES;
export type ServerState = Exclude<State, "off here">;

export class Status {
  private readonly item = window.createStatusBarItem("state", StatusBarAlignment.Right);

  constructor() {
    this.item.name = "Wordahead";
  }

  update(state: State, document: TextDocument | undefined): void {
    const { icon, command, tooltip } = STATES[state];
    this.item.text = `$(${icon}) Wordahead: ${state === "running" ? setting("style") : state}`;
    this.item.command = command;
    this.item.tooltip = tooltip;
    if (!document || isServed(document)) {
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}
