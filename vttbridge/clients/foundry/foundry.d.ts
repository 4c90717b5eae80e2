// What the module adds to Foundry, for checking it against fvtt-types. docs/foundry.md says how.

import type { Request } from "./relay.js";

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    [inBrowser: `vttbridge.here-${string}`]: string;
    "vttbridge.hpPath": string;
    "vttbridge.followRounds": boolean;
    "vttbridge.macrosMade": boolean;
    /** From v14. */
    "core.messageMode": string;
  }

  interface FlagConfig {
    ChatMessage: { vttbridge: { request?: Request; again?: { id: string; label: string } } };
    User: { vttbridge: { relays?: boolean } };
  }
}
