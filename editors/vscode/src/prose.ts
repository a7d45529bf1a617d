// Which documents the extension serves.

import manifest from "../package.json";

/** The languages that activate the extension are the ones it serves. */
export const PROSE_LANGUAGES = manifest.activationEvents.map((event) =>
  event.replace("onLanguage:", ""),
);

/** The language of the Source Control box. */
export const COMMIT_BOX = "scminput";
