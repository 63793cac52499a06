// What the page and its worker say to each other. inside/page.py is the other end.

/** Places are in the Palm's units. */
export type Request =
  | ["down" | "move", x: number, y: number]
  | ["up" | "cancel" | "reboot" | "record" | "export"]
  | ["press", key: string]
  | ["type", character: string]
  | ["choose", command: string]
  | ["hidden", hidden: boolean]
  | ["link", query: string]
  | ["import", name: string, data: Uint8Array, agreed: boolean];

export type Bytes = Uint8Array<ArrayBuffer>;

/** The worker's first message is the stored saves, and all the others are requests. */
export type ToWorker = Bytes | Request;

export type Span = [hz: number, loudness: number, ms: number];

export interface Target {
  name: string;
  /** For a screen reader: the name, or the card that lies in the place of that name. */
  label: string;
  x: number;
  y: number;
  w: number;
  h: number;
}

/** Only what has changed is there. */
export interface Frame {
  progress?: number;
  failure?: "download" | "browser" | "fault";
  /** How many requests have been obeyed. */
  obeyed?: number;
  /** Red, green and blue of each pixel. */
  pixels?: Bytes;
  light?: number;
  sound?: Span[];
  saves?: Bytes;
  busy?: boolean;
  asleep?: boolean;
  halted?: boolean;
  takesText?: boolean;
  text?: string[];
  targets?: Target[];
  cursor?: string;
  link?: string;
  linkRefused?: boolean;
  notice?: string;
  /** To be asked before the import goes ahead. */
  question?: string;
  backup?: Bytes;
  /** A backup from just before an import that has replaced saves. */
  replaced?: Bytes;
  script?: Bytes;
}

interface PythonObject<T> {
  toJs(options: object): T;
  destroy(): void;
}

export interface Page {
  frame(requests: unknown): PythonObject<Frame>;
  rest(): number | undefined;
}

/** As much of Pyodide as the worker uses. */
export interface Pyodide {
  FS: { mkdirTree(path: string): void; writeFile(path: string, data: Bytes): void };
  runPython(code: string): void;
  pyimport(name: string): { start(stored: unknown): Page };
  toPy(value: unknown): PythonObject<unknown>;
}

declare global {
  // In index.html.
  function giveUp(why: string): void;
  const TOO_OLD: string;
  const NO_DOWNLOAD: string;
}
