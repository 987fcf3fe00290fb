// What view.go and the server send.

interface View {
  title: string;
  documents: ViewDocument[];
  lines: Line[];
  parts: Part[];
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
  when: string;
  summary: string;
  notes?: string[];
  section?: string;
  folded?: boolean;
  sources: { document: number; event: string; place: string }[];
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
  events: { id: string; confidence: number }[];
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
}

/** A record of the HTTP API. Fields that the page does not know pass through. */
interface InputRecord {
  id: string;
  text: string;
  date?: string;
  pins?: Pin[];
  [field: string]: unknown;
}

// What the page keeps.

/** Words in one of the documents. */
interface Words {
  doc: number;
  start: number;
  end: number;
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
  /** The events that a pin names. */
  pinned: Set<Item>;
}

/** A record and its corrections. It is never changed, so steps of undo share it. */
interface Paper {
  record: InputRecord;
  pins: Pin[];
}

/** All that a reload must keep. */
interface Work {
  id: string;
  saved: number;
  papers: Paper[];
  past: Paper[][];
  future: Paper[][];
}
