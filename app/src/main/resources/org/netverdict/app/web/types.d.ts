// The types that the report, the evaluation page and the console share. Times are epoch milliseconds.

declare const uPlot: typeof import("uplot");

/** Whatever lit-html can draw. Text is always drawn as text. */
type View = unknown;

type Severity = "quiet" | "low" | "medium" | "high" | "critical";
type Json = string | number | boolean | null | Json[] | { [name: string]: Json };

/** Its fields differ by analysis, and a site's rule may add any. */
type Evidence = Record<string, any>;

interface Judgement {
  subject: string;
  analysis: string;
  outcome: string;
  severity: Severity;
  message: string;
  /** In a comparison of rules: "added", "removed" or "changed". */
  change?: string;
  differences?: string[];
}

interface Verdict extends Judgement {
  id: string;
  time: number;
  closing: boolean;
  rule: string;
  advice?: string;
  rulesVersion?: string;
  tactic?: string;
  model?: string;
  related: string[];
  evidence: Evidence;
  /** In a comparison of rules, whether the old ones gave it. */
  old?: boolean;
  /** Where the old rules' form of a changed verdict is found. */
  before?: { open: string; verdict: string };
}

/** One line of a list: an incident or, in a comparison of rules, a change. */
interface Row extends Judgement {
  id: string;
  opened: number;
  updated: number;
  /** The verdict to show first; without it, the worst. */
  verdict?: string;
  /** Its verdicts' places in time, where the list knows them. */
  marks?: { time: number; severity: Severity }[];
  status?: string;
  resolution?: string;
  assignee?: string;
}

/** Counts by severity, in equal steps of time. */
interface Timeline {
  from: number;
  step: number;
  counts: Partial<Record<Severity, number[]>>;
}

interface Listing {
  rows: Row[];
  total: number;
  /** How many rows each analysis has under the other filters. */
  analyses: Record<string, number>;
  outcomes: string[];
  timeline: Timeline;
}

interface Story {
  /** In the order of time; never empty. */
  verdicts: Verdict[];
}

/** A subject's chart points by series, each in the order of time. */
type Curves = Record<string, [number, Record<string, number>][]>;

/** Where the pages get their data: the report's own file, or the service. */
interface Source<S extends Story = Story> {
  /** The path of its list in the page's address. */
  path: string;
  /** What a row is, and what the timeline counts. */
  noun: string;
  timelineCaption: string;
  list(filter: URLSearchParams): Promise<Listing>;
  story(id: string): Promise<S>;
  curves(subject: string, old?: boolean): Promise<Curves>;
  /** Resolves to what one scan found of each terminal in the verdict's cell. */
  terminals(verdict: Verdict): Promise<{ subject: string; evidence: Evidence }[]>;
}

/** What the console adds to the list and the open verdict. */
interface Additions<S extends Story> {
  filters?: View;
  card?: View;
  toolbar?(listing: Listing): View;
  beforeRow?(row: Row): View;
  afterAdvice?(story: S): View;
  afterPictures?(story: S, verdict: Verdict): View;
  ruleText?(verdict: Verdict): View;
}

interface ChartSeries {
  label: string;
  tone: string;
  /** Steps and bars hold their value from one x until the next; dots and lines join points. */
  kind: "steps" | "bars" | "dots" | "line";
  points: { from: number; until: number; value: number; top?: number }[];
  dashed?: boolean;
  thin?: boolean;
  /** Stands in the key in place of the value. */
  word?: string;
  /** Where the key leads, for a series that can be hidden. */
  toggle?: string;
  hidden?: boolean;
}

interface Chart {
  caption: string;
  height: number;
  range: [number, number];
  /** Without one, x is time. Names stand at 0, 1, 2 and so on. */
  x?: { names: string[]; ticks: string[] } | { label: string };
  series: ChartSeries[];
  wholeNumbers?: boolean;
  mark?: number;
  shade?: [number, number];
  onSelect?(from: number, until: number): void;
}

interface FileDiff {
  name: string;
  /** In the unified format. */
  lines: string[];
}

interface ReportData {
  title: string;
  leftOut: number;
  /** What was read, assumed and rejected, under headings. */
  notes: Record<string, string[]>;
  comparison?: { unchanged: number; settings: string[]; files: FileDiff[] };
  rows: [string, number, Severity, string, string, string, string, boolean, string, string, string, string, string, boolean, string, string[]][];
  blockSize: number;
  /** Each is JSON lines, compressed with gzip and written in Base64. */
  details: string[];
  curves: string;
}
