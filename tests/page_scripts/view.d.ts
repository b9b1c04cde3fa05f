// What startPage in page.js gives a script. docs/pages.md says what each part is for.
// The types under Box, and under each game's name, are made from the Python by `make scripts`.

type View<Play extends Box.Play | null = Box.Play | null> = {
  role: "table" | "seat" | "scoreboard";
  /** The whole message that brought the board. */
  sent: Record<string, any>;
  board: Box.Board;
  play: Play;
  /** The game's own script. */
  game: Record<string, any> | null;
  me: number | null;
  holding: boolean;
  readonly local: Record<string, any>;
  readonly refusal: string | null;
  update(): void;
  name(seat: number): string;
  colour(seat: number): string | number;
  mine(seat: number): boolean;
  onDevice(seat: number): boolean;
  move(seat: number, text: string | number, draft?: string): void;
  buzz(seat: number): Promise<string | null>;
  say(key: string, seat?: number | null): Promise<string | null>;
  press(...presses: unknown[]): void;
  ask(name: string, fields?: object): Promise<string | null>;
  /** The same for a request that has a result. Null if it was refused. */
  query(name: string, fields?: object): Promise<any>;
  refuse(why?: string | null): void;
  open(title: string, draw: (view: View<Play>) => unknown, how?: { lasts?: boolean; holds?: boolean }): void;
  close(): void;
  confirm(question: string, yes: string, act: () => unknown, more?: string): void;
};
