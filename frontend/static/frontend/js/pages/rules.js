// The loose cards on a rules page wear the same pack as its diagrams.

import { find } from "../dom.js";
import { colourPack } from "../table/settings.js";

colourPack(find(document, ".rules"), JSON.parse(find(document, ".diagram").dataset.variant ?? ""));
