// The status bar item.

import { StatusBarAlignment, window } from "vscode";
import { PROSE_LANGUAGES } from "./prose";
import { setting } from "./settings";

const RESTART = "wordahead.restart";
const TOGGLE = "wordahead.toggle";

const STATES = {
  off: { icon: "circle-slash", command: TOGGLE, tooltip: "Turn Wordahead on" },
  starting: { icon: "loading~spin", command: undefined, tooltip: "The server is starting" },
  running: { icon: "edit", command: TOGGLE, tooltip: "Turn Wordahead off" },
  "not installed": { icon: "warning", command: RESTART, tooltip: "Install the server" },
  stopped: { icon: "error", command: RESTART, tooltip: "Start the server again" },
};

export type ServerState = keyof typeof STATES;

export class Status {
  private readonly item = window.createStatusBarItem("state", StatusBarAlignment.Right);
  private state: ServerState = "off";

  constructor() {
    this.item.name = "Wordahead";
  }

  update(state = this.state): void {
    this.state = state;
    const { icon, command, tooltip } = STATES[state];
    this.item.text = `$(${icon}) Wordahead: ${state === "running" ? setting("style") : state}`;
    this.item.command = command;
    this.item.tooltip = tooltip;
    const language = window.activeTextEditor?.document.languageId;
    if (language === undefined || PROSE_LANGUAGES.includes(language)) {
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}
