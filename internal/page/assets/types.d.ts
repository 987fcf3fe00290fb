// What view.go and the server send.

interface View {
  title: string;
  documents: ViewDocument[];
  lines: Line[];
  parts: Part[];
  /** Those of the lines' names that are no bodies or places. */
  people?: string[];
}

interface Part {
  start: number;
  end: number;
  axis?: Axis;
}

interface ViewDocument {
  name: string;
  date: string;
  text: string;
  mentions: Mention[];
  warnings: string[];
}

/** An event or a time. Its offsets count UTF-16 code units. */
interface Mention {
  id: string;
  start: number;
  end: number;
  /** The index of an event's line, or -1 for a time. */
  line: number;
  /** The line cites another mention of its happening. */
  again?: boolean;
  reasons?: Reason[];
  kind?: string;
  value?: string;
}

interface Reason {
  basis: string;
  text: string;
  confidence: number;
  mentions: string[];
}

interface Line {
  status: string;
  worth: string;
  attributedTo?: string;
  names?: string[];
  /** The first and the last day on which it may start. */
  first?: string;
  last?: string;
  /** The id of the time that dates it, if its event has a line for each of several. */
  time?: string;
  group?: string;
  pinned?: boolean;
  when: string;
  summary: string;
  notes?: string[];
  section?: string;
  folded?: boolean;
  sources: { document: number; event: string; place: string; key: string }[];
  mark?: { shape: "within" | "before" | "after" | "between"; from: number; to: number; at: number; until?: number };
}

interface Axis {
  ticks: { at: number; label: string; context: string }[];
  breaks: number[];
  written?: number;
}

interface Format {
  name: string;
  ext: string;
  /** One file can hold all the documents. */
  joins: boolean;
  standoff: boolean;
}

interface Example {
  title: string;
  about: string;
  date: string;
  question: string;
  text: string;
}

interface Answer {
  kind: string;
  answer: string;
  events: { document?: number; id: string; confidence: number }[];
}

/** A place as a pins file spells it. Its offsets count code points. */
interface Place {
  start?: number;
  end?: number;
  quote?: string;
  occurrence?: number;
}

interface Pin {
  from?: Place;
  to?: Place;
  type?: string;
  event?: Place;
  date?: string;
  add?: Place;
  remove?: Place;
  summary?: string;
  status?: string;
  worth?: string;
  attributed_to?: string;
  group?: string;
  time?: Place;
  value?: string;
  /** The page's own: the pins of one step are one correction, which may be a parting. */
  step?: string;
  parted?: boolean;
}

/** A record of the HTTP API. Fields that the page does not know pass through. */
interface InputRecord {
  id: string;
  text: string;
  date?: string;
  pins?: Pin[];
  blocks?: { start: number; end: number }[];
  source?: { pages?: number[] };
  [field: string]: unknown;
}

// What the page keeps.

/** Words in one of the documents. */
interface Words {
  doc: number;
  start: number;
  end: number;
  /** Counts the document's lines that no text has, if this is one. */
  own?: number;
  /** As its line has it. */
  time?: string;
}

/** A mention that knows its document, and its index among all mentions. */
interface Item extends Mention, Words {
  index: number;
  words: string;
}

/** What stands out in both panes. */
interface Emphasis {
  selected: Item | undefined;
  /** What the reasons of the selected item name. */
  related: Set<Item>;
  /** The events of an answer, with their confidence. */
  lit: Map<Item, number>;
  /** The indexes of the lines that are checked, and of those whose pins clash. */
  checked: Set<number>;
  clashing: Set<number>;
}

interface Remedy {
  label: string;
  run: () => unknown;
}

/** A record and the work on it. It is never changed, so steps of undo share it. */
interface Paper {
  /** It stays the same through every change. */
  key: string;
  record: InputRecord;
  pins: Pin[];
  /** The pins whose words an edit took away. */
  lost: Pin[];
  checked: Check[];
}

/** An event whose line is checked. One that no text has is known by its quote alone. */
interface Check extends Place {
  /** The date of the line, if the event has several. */
  on?: string;
}

/** What a correction is of: words in a paper's text as it was, or a line that no text has. */
interface Target {
  key: string;
  text: string;
  place: Place;
  own?: Pin;
}

/** A pin that was set aside, and the others that it cannot hold with. */
interface Refused {
  pin: Pin;
  against: Pin[];
  why: string;
}

/** What the server made of a paper. */
interface Outcome {
  solution: Blob;
  applied: Pin[];
  refused: Refused[];
  failure?: string;
}

/** A file that is yet to be read, and the date of writing for it if it has none. */
interface Waiting {
  name: string;
  file: File;
  date?: string;
}

/** A file that could not be read. It is kept if another try may do better. */
interface LeftOut {
  name: string;
  why: string;
  file?: File;
}

/** A case: all that a reload must keep. */
interface Work {
  id: string;
  name: string;
  saved: number;
  papers: Paper[];
  past: Paper[][];
  future: Paper[][];
  waiting: Waiting[];
  leftOut: LeftOut[];
}
