// What the module keeps in a world, and what it tells Foundry's typings about that.

/** The API's own shapes are checked by the service. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Json = Record<string, any>;

/** A question for one combatant or, with no `token` and no `actor`, for the GM. */
export interface Card {
  fight: string;
  actor?: string;
  token?: string;
  title: string;
  lines: string[];
  /** Whether the table may see this combatant's dice. */
  open: boolean;
  takesModifier: boolean;
  /** Fields that the player may change, with their values. */
  asks: Record<string, string[]>;
  options: Option[];
}

export interface Option {
  label: string;
  odds?: string;
  post: Post;
  /** Which of the card's `asks` apply. */
  asks?: string[];
  roll?: { purpose: string; formula: string };
}

/** A write, under the encounter's path. */
export interface Post {
  path: string;
  body: Json;
  /** In place of the body's `actor`, from a GM's browser that does not know the fight's ids. */
  token?: string;
}

/** What someone wants of Fracas. It waits in a chat message until the GM's browser has an answer. */
export interface Request {
  fight: string;
  posts: Post[];
  /** The id of the card that it answers. */
  card?: string;
  /** The last record that its author had been told. If the log loses that, the request is not sent. */
  seen?: { seq: number; hash: string };
  /** What the roll is for. The roll is `dice`, or else the message's own. */
  purpose?: string;
  dice?: Json;
}

export interface Connection {
  url: string;
  token: string;
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "fracas.connections": Record<string, Connection>;
    "fracas.combat": string;
    "fracas.tracks": string;
    "fracas.rollForGM": boolean;
  }

  // Foundry splits a key at its dots, and an action's keys have some, so a card and a request are kept as JSON text.
  interface FlagConfig {
    ChatMessage: {
      fracas: { card?: string; request?: string; settled?: boolean; trouble?: string; undone?: boolean; hash?: string };
    };
    Combat: { fracas: { fight?: string; told?: number; hash?: string; closed?: string } };
    ActiveEffect: { fracas: { condition?: string } };
  }
}
