// What the console reads from the API. /api/openapi.json describes all of it.

declare const ace: typeof import("ace-builds");

type UserRole = "viewer" | "analyst" | "approver";

interface Overview {
  user: { name: string; role: UserRole };
  analysts: string[];
  fourEyes: boolean;
  revision: number;
  rulesRevision: string;
  proposedActions: number;
  submittedDrafts: number;
  problems: string[];
  service: {
    started: number;
    eventTime: number;
    late: number;
    faults: number;
    rulesRefused: string;
    evictions: Record<string, number>;
    inputs: { name: string; source: string; events: number; perSecond: number; rejected: number; dropped: number; lastEvent: number; lagSeconds: number; trouble: string }[];
    outputs: { name: string; kind: string; delivered: number; waiting: number; refused: number; lastDelivery: number; trouble: string; warning: string }[];
  };
}

interface Incident extends Omit<Judgement, "severity"> {
  id: string;
  case: string;
  level: Severity;
  status: string;
  resolution?: string;
  assignee?: string;
  opened: string;
  updated: string;
}

interface ApiVerdict extends Omit<Verdict, "time" | "model"> {
  incident: string;
  time: string;
  quiet: boolean;
  model?: { name: string; version: string };
}

interface PlaybookAction {
  id: string;
  incident: string;
  playbook: string;
  kind: string;
  target: string;
  effect: string;
  responder?: string;
  status: string;
  reason?: string;
  until: string;
  pending: boolean;
  trouble?: string;
  reference?: string;
  history: { status: string; who?: string; when: string }[];
}

interface IncidentStory extends Story {
  incident: Incident;
  history: { kind: string; text: string; who: string; when: string; reason: string }[];
  actions: PlaybookAction[];
  samples: { time: string; kind: string; sensor: string; place: string; fields: Record<string, Json> }[];
  query: string;
}

interface HostFacts {
  home: boolean;
  cell: string;
  asset?: { name: string; missionPorts: number[]; criticality: string; role?: string; owner: string; tags: string[] };
  points: { series: string; time: string; values: Record<string, number> }[];
}

interface RuleList {
  version: string;
  total: number;
  rules: { name: string; analysis: string; place: string; own: boolean; on: boolean; hits: number; stopped: string; text: string }[];
}

interface RuleVocabulary {
  facts: Record<string, { name: string; type: string }[]>;
  verdictCalls: { name: string; type: string }[];
  thresholds: string[];
}

interface RuleMistake {
  file: string;
  line: number;
  message: string;
}

interface Review {
  id: string;
  time: string;
  mistakes: RuleMistake[];
  tests: number;
  replayed: number;
  added: number;
  removed: number;
  changed: number;
  unchanged: number;
  actions: string[];
  losses: string[];
}

interface Draft {
  author: string;
  updated: string;
  reason: string;
  files: FileDiff[];
  conflicts: string[];
  review?: Review;
}

interface FileText {
  name: string;
  text: string;
  hash: string;
  rows?: { line: number; cells: string[] }[];
}

interface ThresholdValue {
  key: string;
  about: string;
  range: string;
  min?: number;
  max?: number;
  shipped?: number;
  value?: string;
  inForce?: number;
  fixed: boolean;
}

interface Version {
  number: number;
  time: string;
  author: string;
  approver: string;
  reason: string;
  changed: string[];
}
