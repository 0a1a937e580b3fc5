// As much of Foundry as the macro uses.

interface FoundryUser {
  name: string;
  isGM: boolean;
  isSelf: boolean;
}

interface FoundryActor {
  name: string;
  testUserPermission(user: FoundryUser, level: "OWNER"): boolean;
}

interface FoundryCollection<T> {
  get(id: string | null): T | undefined;
}

interface FoundryMessage {
  id: string;
  author?: FoundryUser;
  speaker: Record<"scene" | "token" | "actor", string | null>;
  whisper: string[];
  blind: boolean;
  rolls: { toJSON(): object }[];
}

declare const game: {
  users: { activeGM: FoundryUser | null };
  actors: FoundryCollection<FoundryActor>;
  scenes: FoundryCollection<{ tokens: FoundryCollection<{ name: string; actor: FoundryActor | null }> }>;
  /** The macro's own: the id of its hook, while it is on. */
  fracasHook?: number;
};

declare const Hooks: {
  on(hook: "createChatMessage", listener: (message: FoundryMessage) => void): number;
  off(hook: "createChatMessage", id: number): void;
};

declare const ui: { notifications: Record<"info" | "warn", (html: string) => void> };

declare const foundry: { applications: { api: { DialogV2: { prompt(options: object): Promise<string | null> } } } };
