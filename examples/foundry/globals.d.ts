// As much of Foundry as the macro uses.

interface FoundryUser {
  name: string;
  isGM: boolean;
  isSelf: boolean;
}

interface FoundryMessage {
  id: string;
  author?: FoundryUser;
  speaker: { actor?: string };
  rolls: { toJSON(): object }[];
}

declare const game: {
  users: { activeGM: FoundryUser | null };
  actors: {
    get(id?: string): { name: string; testUserPermission(user: FoundryUser, level: "OWNER"): boolean } | undefined;
  };
  /** The macro's own: the id of its hook, while it is on. */
  fracasHook?: number;
};

declare const Hooks: {
  on(hook: "createChatMessage", listener: (message: FoundryMessage) => void): number;
  off(hook: "createChatMessage", id: number): void;
};

declare const ui: { notifications: Record<"info" | "warn", (html: string) => void> };

declare const foundry: { applications: { api: { DialogV2: { prompt(options: object): Promise<string | null> } } } };
