// The page of rooms: the one that the address names, or else the host's list of them.

import { byId } from "shared/dom.js";
import { setUpButtons } from "../live/page.js";
import { setUpSettings } from "../live/settings.js";
import { showLobby } from "./lobby.js";
import { visit } from "./visit.js";

setUpSettings();
setUpButtons();
byId("rooms").onclick = () => location.assign("/rooms");
byId("study").onclick = () => location.assign("/");
addEventListener("hashchange", () => location.reload());

// Chat programs add punctuation to a link's end.
const id = /^#(?!key=)([\w-]+)/.exec(location.hash)?.[1];
if (id) visit(id);
else showLobby();
